// What the CUDA peers share.
#pragma once

#include "libraries.h"

#include <climits>
#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <numeric>
#include <stdexcept>

inline void require(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline void require(cusparseStatus_t status) {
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

inline Array<int> offsets_of(const Tuples &A) {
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

    Tuples sums_of_filled_rows(const DeviceArray<Value> &y) const {
        const Array<Value> sums = y.download();
        Tuples tuples{true, 1, y.size(), {}, filled_rows(), {}};
        tuples.values = array_of<double>(tuples.size(), [&](size_t k) { return sums[tuples.cols[k]]; });
        return tuples;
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

// y = A * x, preprocessed. With the entries' rows, A is taken as COO.
template <class Value> class Spmv {
  public:
    Spmv(cusparseHandle_t library, const Csr<Value> &A, uint64_t nrows, uint64_t ncols, const DeviceArray<Value> &x,
         const DeviceArray<Value> &y, cusparseSpMVAlg_t chosen = CUSPARSE_SPMV_CSR_ALG1, int *rows = nullptr)
        : handle(library), algorithm(chosen) {
        if (rows)
            require(cusparseCreateCoo(&matrix, int64_t(nrows), int64_t(ncols), A.count, rows, A.cols.data(),
                                      A.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type));
        else
            matrix = describe(A, nrows, ncols);
        require(cudaMemset(y.data(), 0, nrows * sizeof(Value)));
        require(cusparseCreateDnVec(&input, int64_t(ncols), x.data(), type));
        require(cusparseCreateDnVec(&output, int64_t(nrows), y.data(), type));
        size_t bytes = 0;
        call(cusparseSpMV_bufferSize, &bytes);
        scratch = DeviceArray<char>(bytes);
        call(cusparseSpMV_preprocess, scratch.data());
    }
    Spmv(const Spmv &) = delete;
    Spmv &operator=(const Spmv &) = delete;
    ~Spmv() {
        cusparseDestroySpMat(matrix);
        cusparseDestroyDnVec(input);
        cusparseDestroyDnVec(output);
    }

    void queue() { call(cusparseSpMV, scratch.data()); }

  private:
    static constexpr cudaDataType type = cuda_type<Value>;
    const Value one = 1, zero = 0;
    const cusparseHandle_t handle;
    const cusparseSpMVAlg_t algorithm;
    DeviceArray<char> scratch;
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t input = nullptr, output = nullptr;

    template <class Function, class Last> void call(Function function, Last last) {
        require(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output, type, algorithm,
                         last));
    }
};

std::unique_ptr<Library> cuda_loop_library();
