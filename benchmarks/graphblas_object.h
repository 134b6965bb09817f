// clGraphBLAS and SuiteSparse:GraphBLAS run the very same calls, looked up by name in one library or the other.
#pragma once

#include "libraries.h"

#include <dlfcn.h>
#include <stdexcept>

struct Api {
    void *handle;
    bool is_ours;

    template <class Symbol> Symbol *find(const std::string &name) const {
        void *symbol = dlsym(handle, name.c_str());
        if (!symbol) throw std::runtime_error("the library lacks " + name);
        return reinterpret_cast<Symbol *>(symbol);
    }

    void check(GrB_Info info) const {
        if (is_ours) ::check(info);
        if (info < GrB_SUCCESS) throw std::runtime_error("SuiteSparse:GraphBLAS returned " + std::to_string(info));
    }
};

#define FUNCTION(name) api.find<decltype(name)>(#name)
#define CALL(name, ...) api.check(FUNCTION(name)(__VA_ARGS__))

template <class Value> const std::string suffix = sizeof(Value) == sizeof(double) ? "FP64" : "FP32";

// A vector or a matrix.
template <class Value> class Object {
  public:
    GrB_Vector vector = nullptr;
    GrB_Matrix matrix = nullptr;

    Object(const Api &library, bool is_vector, uint64_t nrows, uint64_t ncols,
           const std::string &type_name = suffix<Value>)
        : api(library), shape{is_vector, nrows, ncols, {}, {}, {}} {
        GrB_Type type = *api.find<GrB_Type>("GrB_" + type_name);
        if (is_vector)
            CALL(GrB_Vector_new, &vector, type, ncols);
        else
            CALL(GrB_Matrix_new, &matrix, type, nrows, ncols);
    }
    Object(const Object &) = delete;
    Object &operator=(const Object &) = delete;
    ~Object() { vector ? free_vector(&vector) : free_matrix(&matrix); }

    void wait() { api.check(vector ? wait_vector(vector, GrB_MATERIALIZE) : wait_matrix(matrix, GrB_MATERIALIZE)); }

    void build(const Tuples &tuples, const Array<Value> &values) {
        using VectorBuild = GrB_Info(GrB_Vector, const GrB_Index *, const Value *, GrB_Index, GrB_BinaryOp);
        using MatrixBuild =
            GrB_Info(GrB_Matrix, const GrB_Index *, const GrB_Index *, const Value *, GrB_Index, GrB_BinaryOp);
        if (values.empty()) return;
        api.check(vector ? api.find<VectorBuild>("GrB_Vector_build_" + suffix<Value>)(
                               vector, tuples.cols.data(), values.data(), values.size(), nullptr)
                         : api.find<MatrixBuild>("GrB_Matrix_build_" + suffix<Value>)(
                               matrix, tuples.rows.data(), tuples.cols.data(), values.data(), values.size(), nullptr));
        wait();
    }

    // A matrix whose entries are all 1.
    void build_pattern(const Tuples &tuples) {
        if (tuples.size() == 0) return;
        GrB_Scalar one;
        CALL(GrB_Scalar_new, &one, *api.find<GrB_Type>("GrB_FP32"));
        CALL(GrB_Scalar_setElement_FP32, one, 1);
        CALL(GxB_Matrix_build_Scalar, matrix, tuples.rows.data(), tuples.cols.data(), one, tuples.size());
        CALL(GrB_Scalar_free, &one);
        wait();
    }

    template <class Wanted> void extract(Tuples &tuples, Array<Wanted> &values) {
        using VectorExtract = GrB_Info(GrB_Index *, Wanted *, GrB_Index *, GrB_Vector);
        using MatrixExtract = GrB_Info(GrB_Index *, GrB_Index *, Wanted *, GrB_Index *, GrB_Matrix);
        GrB_Index count;
        api.check(vector ? FUNCTION(GrB_Vector_nvals)(&count, vector) : FUNCTION(GrB_Matrix_nvals)(&count, matrix));
        tuples.rows.resize(vector ? 0 : count);
        tuples.cols.resize(count);
        values.resize(count);
        api.check(vector ? api.find<VectorExtract>("GrB_Vector_extractTuples_" +
                                                   suffix<Wanted>)(tuples.cols.data(), values.data(), &count, vector)
                         : api.find<MatrixExtract>("GrB_Matrix_extractTuples_" + suffix<Wanted>)(
                               tuples.rows.data(), tuples.cols.data(), values.data(), &count, matrix));
    }

    Tuples tuples() {
        Tuples result = shape;
        extract(result, result.values);
        return result;
    }

  private:
    const Api api;
    const Tuples shape;
    decltype(GrB_Vector_wait) *const wait_vector = FUNCTION(GrB_Vector_wait);
    decltype(GrB_Matrix_wait) *const wait_matrix = FUNCTION(GrB_Matrix_wait);
    decltype(GrB_Vector_free) *const free_vector = FUNCTION(GrB_Vector_free);
    decltype(GrB_Matrix_free) *const free_matrix = FUNCTION(GrB_Matrix_free);
};

template <class Value> Array<Value> values_of(const Tuples &tuples) { return converted<Value>(tuples.values); }

// Setting the format drops what has been derived from the matrix.
inline void forget_caches(GrB_Matrix A) { check(clgb_Matrix_set_format(A, CLGB_AUTO)); }

std::unique_ptr<Job> binary_job(const Api &api, const Problem &problem);
std::unique_ptr<Job> unary_job(const Api &api, const Problem &problem);
std::unique_ptr<Job> extension_job(const Api &api, const Problem &problem);
std::unique_ptr<Job> loop_job(const Api &api, const Problem &problem);
std::unique_ptr<Job> transfer_job(const Api &api, const Problem &problem);
