// cuSPARSE at its best: 32-bit indices, preprocessing done, and every buffer allocated before the clock starts.
#include "libraries.h"

#include <climits>
#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <numeric>
#include <stdexcept>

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
    template <class Source> explicit DeviceArray(const std::vector<Source> &source) : DeviceArray(source.size()) {
        const std::vector<Item> items(source.begin(), source.end());
        require(cudaMemcpy(data(), items.data(), count * sizeof(Item), cudaMemcpyHostToDevice));
    }

    Item *data() const { return static_cast<Item *>(memory.get()); }

    std::vector<Item> download() const {
        std::vector<Item> items(count);
        require(cudaMemcpy(items.data(), data(), count * sizeof(Item), cudaMemcpyDeviceToHost));
        return items;
    }

  private:
    size_t count;
    std::unique_ptr<void, cudaError_t (*)(void *)> memory{nullptr, cudaFree};
};

std::vector<int> offsets_of(const Tuples &A) {
    if (A.size() > INT_MAX / 2 || A.nrows > INT_MAX || A.ncols > INT_MAX)
        throw std::runtime_error("too large for 32-bit indices");
    std::vector<int> offsets(A.nrows + 1);
    for (const uint64_t row : A.rows) offsets[row + 1]++;
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
}

template <class Value> struct Csr {
    int count = 0;
    DeviceArray<int> offsets, cols;
    DeviceArray<Value> values;

    Csr() = default;
    explicit Csr(const Tuples &A) : count(int(A.size())), offsets(offsets_of(A)), cols(A.cols), values(A.values) {}
};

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
        : algorithm(chosen), host(problem.left), A(*host), x(problem.right->values),
          y(std::vector<Value>(host->nrows)) {
        require(cusparseCreateCsr(&matrix, int64_t(host->nrows), int64_t(host->ncols), A.count, A.offsets.data(),
                                  A.cols.data(), A.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                  CUSPARSE_INDEX_BASE_ZERO, type));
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

    void run() override {
        call(cusparseSpMV, scratch.data());
        require(cudaStreamSynchronize(nullptr));
    }

    // An empty row has a zero here, and no entry in GraphBLAS.
    Tuples result() override {
        const std::vector<Value> values = y.download();
        Tuples tuples{true, 1, host->nrows, {}, {}, {}};
        for (const uint64_t row : host->rows) {
            if (!tuples.cols.empty() && tuples.cols.back() == row) continue;
            tuples.cols.push_back(row);
            tuples.values.push_back(values[row]);
        }
        return tuples;
    }

  private:
    static constexpr cudaDataType type = sizeof(Value) == sizeof(double) ? CUDA_R_64F : CUDA_R_32F;
    const Value one = 1, zero = 0;
    const cusparseSpMVAlg_t algorithm;
    const Operand host;
    const Csr<Value> A;
    const DeviceArray<Value> x, y;
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t input = nullptr, output = nullptr;

    template <class Function, class Last> void call(Function function, Last last) {
        require(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output, type, algorithm,
                         last));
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

    Tuples result() override {
        const std::vector<int> offsets = C.offsets.download();
        const std::vector<int> cols = C.cols.download();
        const std::vector<float> values = C.values.download();
        Tuples tuples{
            false, uint64_t(nrows), uint64_t(ncols), {}, {cols.begin(), cols.end()}, {values.begin(), values.end()}};
        for (uint64_t row = 0; row < tuples.nrows; row++) tuples.rows.resize(size_t(offsets[row + 1]), row);
        return tuples;
    }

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

class SpmvLibrary : public Library {
  public:
    explicit SpmvLibrary(cusparseSpMVAlg_t chosen) : algorithm(chosen) {}
    std::string name() const override {
        return algorithm == CUSPARSE_SPMV_CSR_ALG1 ? "cuSPARSE(CSR_ALG1)" : "cuSPARSE(CSR_ALG2)";
    }
    bool offers(Operation operation, bool plain) const override { return plain && operation == Operation::Mxv; }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (problem.fp64) return std::make_unique<SpmvJob<double>>(problem, algorithm);
        return std::make_unique<SpmvJob<float>>(problem, algorithm);
    }

  private:
    const cusparseSpMVAlg_t algorithm;
};

class AddLibrary : public Library {
  public:
    std::string name() const override { return "cuSPARSE(csrgeam2)"; }
    bool offers(Operation operation, bool plain) const override {
        return plain && (operation == Operation::Add || operation == Operation::Map2);
    }
    std::unique_ptr<Job> prepare(const Problem &problem) override { return std::make_unique<AddJob>(problem); }
};

} // namespace

std::vector<std::unique_ptr<Library>> cusparse_libraries() {
    std::vector<std::unique_ptr<Library>> libraries;
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return libraries;
    libraries.push_back(std::make_unique<SpmvLibrary>(CUSPARSE_SPMV_CSR_ALG1));
    libraries.push_back(std::make_unique<SpmvLibrary>(CUSPARSE_SPMV_CSR_ALG2));
    libraries.push_back(std::make_unique<AddLibrary>());
    return libraries;
}
