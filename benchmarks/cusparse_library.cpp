// cuSPARSE at its best: 32-bit indices, preprocessing done, and every buffer allocated before the clock starts.
#include "cuda_objects.h"

#include <utility>

namespace {

template <class Value> class SpmvJob : public HandleJob {
  public:
    SpmvJob(const Problem &problem, cusparseSpMVAlg_t algorithm)
        : A(*problem.left), x(problem.right->values), y(problem.left->nrows),
          rows(problem.coo ? DeviceArray<int>(problem.left->rows) : DeviceArray<int>()),
          product(handle, A, y.size(), x.size(), x, y, algorithm, problem.coo ? rows.data() : nullptr) {}

    void run() override { run_queued(1); }

    void run_queued(unsigned calls) override {
        while (calls-- > 0) product.queue();
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override { return A.sums_of_filled_rows(y); }

  private:
    const Csr<Value> A;
    const DeviceArray<Value> x, y;
    const DeviceArray<int> rows;
    Spmv<Value> product;
};

// The full operand and the result are row-major, as ours are.
class SpmmJob : public HandleJob {
  public:
    SpmmJob(const Problem &problem, cusparseSpMMAlg_t chosen)
        : algorithm(chosen), host(problem.left), ncols(problem.right->ncols), A(*host), B(problem.right->values),
          C(host->nrows * ncols) {
        require(cudaMemset(C.data(), 0, C.size() * sizeof(float)));
        const auto width = int64_t(ncols);
        matrix = describe(A, host->nrows, host->ncols);
        require(
            cusparseCreateDnMat(&input, int64_t(host->ncols), width, width, B.data(), CUDA_R_32F, CUSPARSE_ORDER_ROW));
        require(
            cusparseCreateDnMat(&output, int64_t(host->nrows), width, width, C.data(), CUDA_R_32F, CUSPARSE_ORDER_ROW));
        size_t bytes = 0;
        call(cusparseSpMM_bufferSize, &bytes);
        scratch = DeviceArray<char>(bytes);
        call(cusparseSpMM_preprocess, scratch.data());
    }
    ~SpmmJob() override {
        cusparseDestroySpMat(matrix);
        cusparseDestroyDnMat(input);
        cusparseDestroyDnMat(output);
    }

    void run() override {
        call(cusparseSpMM, scratch.data());
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override {
        const Array<float> values = C.download();
        const Array<uint64_t> rows = A.filled_rows();
        const size_t count = rows.size() * ncols;
        return {false,
                host->nrows,
                ncols,
                array_of<uint64_t>(count, [&](size_t k) { return rows[k / ncols]; }),
                array_of<uint64_t>(count, [&](size_t k) { return k % ncols; }),
                array_of<double>(count, [&](size_t k) { return values[rows[k / ncols] * ncols + k % ncols]; })};
    }

  private:
    const float one = 1, zero = 0;
    const cusparseSpMMAlg_t algorithm;
    const Operand host;
    const uint64_t ncols;
    const Csr<float> A;
    const DeviceArray<float> B, C;
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnMatDescr_t input = nullptr, output = nullptr;

    template <class Function, class Last> void call(Function function, Last last) {
        const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
        require(function(handle, plain, plain, &one, matrix, input, &zero, output, CUDA_R_32F, algorithm, last));
    }
};

// The first run finds the sizes of the scratch and the result, and later runs reuse them.
template <class Value> class SpgemmJob : public HandleJob {
  public:
    explicit SpgemmJob(const Problem &problem)
        : nrows(problem.left->nrows), ncols(problem.right->ncols), A(*problem.left), B(*problem.right) {
        C.offsets = DeviceArray<int>(nrows + 1);
        left = describe(A, nrows, problem.left->ncols);
        right = describe(B, problem.right->nrows, ncols);
    }
    ~SpgemmJob() override {
        cusparseDestroySpMat(left);
        cusparseDestroySpMat(right);
    }

    void run() override {
        cusparseSpGEMMDescr_t plan = nullptr;
        require(cusparseSpGEMM_createDescr(&plan));
        const std::unique_ptr<cusparseSpGEMMDescr, decltype(&cusparseSpGEMM_destroyDescr)> owner(
            plan, cusparseSpGEMM_destroyDescr);
        const int known_count = std::exchange(C.count, 0);
        const std::unique_ptr<cusparseSpMatDescr, decltype(&cusparseDestroySpMat)> product(describe(C, nrows, ncols),
                                                                                           cusparseDestroySpMat);
        const auto call = [&](auto function, auto... rest) {
            const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
            require(function(handle, plain, plain, &one, left, right, &zero, product.get(), type,
                             CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
        };
        const auto step = [&](auto function, DeviceArray<char> &room) {
            size_t bytes = 0;
            call(function, &bytes, nullptr);
            if (bytes > room.size()) room = DeviceArray<char>(bytes);
            call(function, &bytes, room.data());
        };
        step(cusparseSpGEMM_workEstimation, scratch);
        step(cusparseSpGEMM_compute, more_scratch);
        int64_t size[3];
        require(cusparseSpMatGetSize(product.get(), &size[0], &size[1], &size[2]));
        C.count = int(size[2]);
        if (C.count != known_count) {
            C.cols = DeviceArray<int>(size_t(C.count));
            C.values = DeviceArray<Value>(size_t(C.count));
        }
        require(cusparseCsrSetPointers(product.get(), C.offsets.data(), C.cols.data(), C.values.data()));
        call(cusparseSpGEMM_copy);
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override { return C.download(nrows, ncols); }

  private:
    static constexpr cudaDataType type = cuda_type<Value>;
    const Value one = 1, zero = 0;
    const uint64_t nrows, ncols;
    const Csr<Value> A, B;
    Csr<Value> C;
    DeviceArray<char> more_scratch;
    cusparseSpMatDescr_t left = nullptr, right = nullptr;
};

class TransposeJob : public HandleJob {
  public:
    explicit TransposeJob(const Tuples &given) : nrows(given.nrows), ncols(given.ncols), A(given) {
        T.offsets = DeviceArray<int>(ncols + 1);
        T.cols = DeviceArray<int>(given.size());
        T.values = DeviceArray<float>(given.size());
        size_t bytes = 0;
        call(cusparseCsr2cscEx2_bufferSize, &bytes);
        scratch = DeviceArray<char>(bytes);
    }

    void run() override {
        call(cusparseCsr2cscEx2, scratch.data());
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override { return T.download(ncols, nrows); }

  private:
    const uint64_t nrows, ncols;
    const Csr<float> A;
    Csr<float> T;

    template <class Function, class Last> void call(Function function, Last last) {
        require(function(handle, int(nrows), int(ncols), A.count, A.values.data(), A.offsets.data(), A.cols.data(),
                         T.values.data(), T.offsets.data(), T.cols.data(), CUDA_R_32F, CUSPARSE_ACTION_NUMERIC,
                         CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1, last));
    }
};

class AddJob : public HandleJob {
  public:
    explicit AddJob(const Problem &problem)
        : nrows(int(problem.left->nrows)), ncols(int(problem.left->ncols)), A(*problem.left), B(*problem.right) {
        require(cusparseCreateMatDescr(&general));
        C.offsets = DeviceArray<int>(size_t(nrows) + 1);
        size_t bytes = 0;
        call(cusparseScsrgeam2_bufferSizeExt, &bytes);
        scratch = DeviceArray<char>(bytes);
        count();
        C.cols = DeviceArray<int>(size_t(C.count));
        C.values = DeviceArray<float>(size_t(C.count));
    }
    ~AddJob() override { cusparseDestroyMatDescr(general); }

    void run() override {
        count();
        call(cusparseScsrgeam2, scratch.data());
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override { return C.download(uint64_t(nrows), uint64_t(ncols)); }

  private:
    const float one = 1;
    const int nrows, ncols;
    const Csr<float> A, B;
    Csr<float> C;
    cusparseMatDescr_t general = nullptr;

    void count() {
        require(cusparseXcsrgeam2Nnz(handle, nrows, ncols, general, A.count, A.offsets.data(), A.cols.data(), general,
                                     B.count, B.offsets.data(), B.cols.data(), general, C.offsets.data(), &C.count,
                                     scratch.data()));
    }

    template <class Function, class Last> void call(Function function, Last last) {
        require(function(handle, nrows, ncols, &one, general, A.count, A.values.data(), A.offsets.data(), A.cols.data(),
                         &one, general, B.count, B.values.data(), B.offsets.data(), B.cols.data(), general,
                         C.values.data(), C.offsets.data(), C.cols.data(), last));
    }
};

// One algorithm for one form of a product.
class ProductLibrary : public Library {
  public:
    ProductLibrary(Form wanted, std::string title, int chosen)
        : form(wanted), label(std::move(title)), algorithm(chosen) {}
    std::string name() const override { return "cuSPARSE(" + label + ")"; }
    bool offers(Operation operation, Form wanted) const override {
        return wanted == form && (form == Form::FullOperand || operation == Operation::Mxv);
    }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (form == Form::FullOperand) return std::make_unique<SpmmJob>(problem, cusparseSpMMAlg_t(algorithm));
        if (problem.fp64) return std::make_unique<SpmvJob<double>>(problem, cusparseSpMVAlg_t(algorithm));
        return std::make_unique<SpmvJob<float>>(problem, cusparseSpMVAlg_t(algorithm));
    }

  private:
    const Form form;
    const std::string label;
    const int algorithm;
};

// The operations that have one algorithm to time.
class MatrixLibrary : public Library {
  public:
    std::string name() const override { return "cuSPARSE"; }
    bool offers(Operation operation, Form form) const override {
        return form == Form::Plain && (operation == Operation::Add || operation == Operation::Map2 ||
                                       operation == Operation::Mxm || operation == Operation::Transpose);
    }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (problem.operation == Operation::Transpose) return std::make_unique<TransposeJob>(*problem.left);
        if (problem.operation != Operation::Mxm) return std::make_unique<AddJob>(problem);
        if (problem.fp64) return std::make_unique<SpgemmJob<double>>(problem);
        return std::make_unique<SpgemmJob<float>>(problem);
    }
};

} // namespace

std::vector<std::unique_ptr<Library>> cusparse_libraries() {
    std::vector<std::unique_ptr<Library>> libraries;
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return libraries;
    const auto add = [&](Form form, const char *name, int algorithm) {
        libraries.push_back(std::make_unique<ProductLibrary>(form, name, algorithm));
    };
    add(Form::Plain, "CSR_ALG1", CUSPARSE_SPMV_CSR_ALG1);
    add(Form::Plain, "CSR_ALG2", CUSPARSE_SPMV_CSR_ALG2);
    add(Form::Coo, "COO_ALG1", CUSPARSE_SPMV_COO_ALG1);
    add(Form::Coo, "COO_ALG2", CUSPARSE_SPMV_COO_ALG2);
    add(Form::FullOperand, "SPMM_CSR_ALG1", CUSPARSE_SPMM_CSR_ALG1);
    add(Form::FullOperand, "SPMM_CSR_ALG2", CUSPARSE_SPMM_CSR_ALG2);
    add(Form::FullOperand, "SPMM_CSR_ALG3", CUSPARSE_SPMM_CSR_ALG3);
    libraries.push_back(std::make_unique<MatrixLibrary>());
    libraries.push_back(cuda_loop_library());
    return libraries;
}
