// cuSPARSE at its best: 32-bit indices, preprocessing done, and every buffer allocated before the clock starts.
#include "libraries.h"

#include <climits>
#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace {

void require(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

void require(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cuSPARSE: ") + cusparseGetErrorString(status));
}

template <class Item> class DeviceArray {
  public:
    explicit DeviceArray(size_t length = 0) : count(length) {
        void *address = nullptr;
        require(cudaMalloc(&address, (count + 1) * sizeof(Item)));
        memory.reset(address);
    }
    template <class Source> explicit DeviceArray(const Array<Source> &source) : DeviceArray(source.size()) {
        const Array<Item> items = converted<Item>(source);
        require(cudaMemcpy(data(), items.data(), count * sizeof(Item), cudaMemcpyHostToDevice));
    }

    size_t size() const { return count; }
    Item *data() const { return static_cast<Item *>(memory.get()); }

    Array<Item> download() const {
        Array<Item> items(count);
        require(cudaMemcpy(items.data(), data(), count * sizeof(Item), cudaMemcpyDeviceToHost));
        return items;
    }

  private:
    size_t count;
    std::unique_ptr<void, cudaError_t (*)(void *)> memory{nullptr, cudaFree};
};

Array<int> offsets_of(const Tuples &A) {
    if (A.size() > INT_MAX / 2 || A.nrows > INT_MAX || A.ncols > INT_MAX)
        throw std::runtime_error("too large for 32-bit indices");
    Array<int> offsets(A.nrows + 1, 0);
    for_keys(A.rows, true, A.nrows, [&](size_t k) { offsets[A.rows[k] + 1]++; });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
}

template <class Value> struct Csr {
    int count = 0;
    DeviceArray<int> offsets, cols;
    DeviceArray<Value> values;

    Csr() = default;
    explicit Csr(const Tuples &A) : count(int(A.size())), offsets(offsets_of(A)), cols(A.cols), values(A.values) {}

    Tuples download(uint64_t nrows, uint64_t ncols) const {
        return {false,
                nrows,
                ncols,
                rows_from(offsets.download().data(), nrows),
                converted<uint64_t>(cols.download()),
                converted<double>(values.download())};
    }

    // An empty row has zeros in a dense product, and no entries in GraphBLAS.
    Array<uint64_t> filled_rows() const {
        const Array<int> starts = offsets.download();
        Array<uint64_t> rows;
        for (uint64_t row = 0; row + 1 < starts.size(); row++)
            if (starts[row] < starts[row + 1]) rows.push_back(row);
        return rows;
    }
};

template <class Value> constexpr cudaDataType cuda_type = sizeof(Value) == sizeof(double) ? CUDA_R_64F : CUDA_R_32F;

template <class Value> cusparseSpMatDescr_t describe(const Csr<Value> &A, uint64_t nrows, uint64_t ncols) {
    cusparseSpMatDescr_t matrix = nullptr;
    require(cusparseCreateCsr(&matrix, int64_t(nrows), int64_t(ncols), A.count, A.offsets.data(), A.cols.data(),
                              A.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                              cuda_type<Value>));
    return matrix;
}

class HandleJob : public Job {
  public:
    HandleJob() { require(cusparseCreate(&handle)); }
    HandleJob(const HandleJob &) = delete;
    HandleJob &operator=(const HandleJob &) = delete;
    ~HandleJob() override { cusparseDestroy(handle); }

  protected:
    cusparseHandle_t handle = nullptr;
    DeviceArray<char> scratch;
};

template <class Value> class SpmvJob : public HandleJob {
  public:
    SpmvJob(const Problem &problem, cusparseSpMVAlg_t chosen)
        : algorithm(chosen), host(problem.left), A(*host), x(problem.right->values), y(Array<Value>(host->nrows, 0)),
          rows(problem.coo ? DeviceArray<int>(host->rows) : DeviceArray<int>()) {
        if (problem.coo)
            require(cusparseCreateCoo(&matrix, int64_t(host->nrows), int64_t(host->ncols), A.count, rows.data(),
                                      A.cols.data(), A.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                      type));
        else
            matrix = describe(A, host->nrows, host->ncols);
        require(cusparseCreateDnVec(&input, int64_t(host->ncols), x.data(), type));
        require(cusparseCreateDnVec(&output, int64_t(host->nrows), y.data(), type));
        size_t bytes = 0;
        call(cusparseSpMV_bufferSize, &bytes);
        scratch = DeviceArray<char>(bytes);
        call(cusparseSpMV_preprocess, scratch.data());
    }
    ~SpmvJob() override {
        cusparseDestroySpMat(matrix);
        cusparseDestroyDnVec(input);
        cusparseDestroyDnVec(output);
    }

    void run() override { run_queued(1); }

    void run_queued(unsigned calls) override {
        while (calls-- > 0) call(cusparseSpMV, scratch.data());
        require(cudaStreamSynchronize(nullptr));
    }

    Tuples result() override {
        const Array<Value> values = y.download();
        Tuples tuples{true, 1, host->nrows, {}, A.filled_rows(), {}};
        tuples.values = array_of<double>(tuples.size(), [&](size_t k) { return values[tuples.cols[k]]; });
        return tuples;
    }

  private:
    static constexpr cudaDataType type = cuda_type<Value>;
    const Value one = 1, zero = 0;
    const cusparseSpMVAlg_t algorithm;
    const Operand host;
    const Csr<Value> A;
    const DeviceArray<Value> x, y;
    const DeviceArray<int> rows;
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t input = nullptr, output = nullptr;

    template <class Function, class Last> void call(Function function, Last last) {
        require(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output, type, algorithm,
                         last));
    }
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
    return libraries;
}
