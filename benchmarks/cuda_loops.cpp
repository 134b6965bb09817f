// The steps of graphblas_loops.cpp that cuBLAS and cuSPARSE have calls for.
#include "cuda_objects.h"

#include <cublas_v2.h>
#include <random>
#include <utility>

namespace {

void require_blas(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
}

template <class Value> DeviceArray<Value> counting(uint64_t size) {
    return DeviceArray<Value>(array_of<double>(size, [](size_t k) { return double(k + 1); }));
}

class BlasJob : public HandleJob {
  public:
    BlasJob() { require_blas(cublasCreate(&blas)); }
    ~BlasJob() override { cublasDestroy(blas); }

  protected:
    cublasHandle_t blas = nullptr;
};

// The values are scaled in place, which moves as many bytes as a copy does.
class ValuesJob : public BlasJob {
  public:
    explicit ValuesJob(const Problem &problem)
        : multiplies(problem.loop == Loop::ApplyAndProduct), host(problem.left), A(*host), original(host->values),
          x(counting<float>(host->ncols)), y(host->nrows), product(handle, A, host->nrows, host->ncols, x, y) {}

    void run() override {
        const float sign = -1;
        require_blas(cublasSscal(blas, A.count, &sign, A.values.data(), 1));
        if (multiplies) product.queue();
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override {
        const float two = 2;
        require_blas(cublasScopy(blas, A.count, original.data(), 1, A.values.data(), 1));
        require_blas(cublasSscal(blas, A.count, &two, A.values.data(), 1));
        product.queue();
        return A.sums_of_filled_rows(y);
    }

  private:
    const bool multiplies;
    const Operand host;
    const Csr<float> A;
    const DeviceArray<float> original, x, y;
    Spmv<float> product;
};

// cuBLAS is column-major, so it sees the transpose.
class DenseJob : public BlasJob {
  public:
    explicit DenseJob(const Problem &given)
        : problem(given), nrows(int(problem.tall ? problem.length : basis_lines)),
          ncols(int(problem.tall ? basis_lines : problem.length)), A(filled(1)),
          x(counting<double>(problem.loop == Loop::Line ? problem.length
                                                        : uint64_t(problem.from_the_left ? nrows : ncols))),
          y(problem.loop == Loop::Line ? problem.length : uint64_t(problem.from_the_left ? ncols : nrows)) {
        if (problem.loop == Loop::Add) C = filled(2);
    }

    void run() override {
        if (problem.loop == Loop::Add) {
            require_blas(cublasDaxpy(blas, int(A.size()), &one, A.data(), 1, C.data(), 1));
        } else if (problem.loop == Loop::Line) {
            double *line = A.data() + random() % basis_lines * (problem.tall ? 1 : problem.length);
            const int step = problem.tall ? ncols : 1;
            require_blas(cublasDcopy(blas, int(problem.length), x.data(), 1, line, step));
            require_blas(cublasDcopy(blas, int(problem.length), line, step, y.data(), 1));
        } else {
            multiply(A);
        }
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override {
        if (problem.loop == Loop::Add) { // it adds in place, so it starts again
            C = filled(2);
            run();
            multiply(C);
        }
        return {true, 1, y.size(), {}, array_of<uint64_t>(y.size(), [](size_t k) { return k; }), y.download()};
    }

  private:
    const Problem problem;
    const int nrows, ncols;
    const double one = 1, zero = 0;
    DeviceArray<double> A, C, x, y;
    std::mt19937_64 random{1};

    DeviceArray<double> filled(double factor) const {
        return DeviceArray<double>(array_of<double>(problem.length * basis_lines,
                                                    [&](size_t k) { return factor * double(k % size_t(ncols) + 1); }));
    }

    void multiply(const DeviceArray<double> &M) {
        require_blas(cublasDgemv(blas, problem.from_the_left ? CUBLAS_OP_N : CUBLAS_OP_T, ncols, nrows, &one, M.data(),
                                 ncols, x.data(), 1, &zero, y.data(), 1));
    }
};

class SolverJob : public BlasJob {
  public:
    explicit SolverJob(const Tuples &matrix)
        : n(int(matrix.nrows)), A(matrix), b(counting<double>(matrix.nrows)), x(b.size()), r(b.size()), p(b.size()),
          q(b.size()), product(handle, A, b.size(), b.size(), p, q) {}

    void run() override {
        const double one = 1;
        require(cudaMemsetAsync(x.data(), 0, b.size() * sizeof(double)));
        for (const auto *v : {&r, &p}) require_blas(cublasDcopy(blas, n, b.data(), 1, v->data(), 1));
        double square = dot(r, r);
        for (int iteration = 0; iteration < solver_iterations && square > 0; iteration++) {
            product.queue();
            const double length = square / dot(p, q), back = -length;
            require_blas(cublasDaxpy(blas, n, &length, p.data(), 1, x.data(), 1));
            require_blas(cublasDaxpy(blas, n, &back, q.data(), 1, r.data(), 1));
            const double before = std::exchange(square, dot(r, r)), ratio = square / before;
            require_blas(cublasDscal(blas, n, &ratio, p.data(), 1));
            require_blas(cublasDaxpy(blas, n, &one, r.data(), 1, p.data(), 1));
        }
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override { return A.sums_of_filled_rows(x); }

  private:
    const int n;
    const Csr<double> A;
    const DeviceArray<double> b, x, r, p, q;
    Spmv<double> product;

    double dot(const DeviceArray<double> &u, const DeviceArray<double> &v) {
        double sum = 0;
        require_blas(cublasDdot(blas, n, u.data(), 1, v.data(), 1, &sum));
        return sum;
    }
};

class LoopLibrary : public Library {
  public:
    std::string name() const override { return "cuBLAS and cuSPARSE"; }
    bool offers(Operation operation, Form form) const override {
        return operation == Operation::Loop && form == Form::Plain;
    }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (problem.loop == Loop::ConjugateGradients) return std::make_unique<SolverJob>(*problem.left);
        if (problem.left) return std::make_unique<ValuesJob>(problem);
        return std::make_unique<DenseJob>(problem);
    }
};

} // namespace

std::unique_ptr<Library> cuda_loop_library() { return std::make_unique<LoopLibrary>(); }
