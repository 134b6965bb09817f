#include "workspace.h"

GrB_Info workspace_open(Workspace *w, const char *call, GrB_Matrix A) {
    GrB_Index ncols;
    clgb_DeviceInfo device;
    *w = (Workspace){.call = call, .A = A};
    if (!A) return clgb_fail(GrB_NULL_POINTER, "%s: the matrix is NULL", call);
    TRY(GrB_Matrix_nrows(&w->n, A));
    TRY(GrB_Matrix_ncols(&ncols, A));
    if (ncols != w->n)
        return clgb_fail(GrB_DIMENSION_MISMATCH,
                         "%s: a graph's matrix is square, and this one is %" PRIu64 " x %" PRIu64, call, w->n, ncols);
    if (w->n > INT32_MAX)
        return clgb_fail(
            GrB_INVALID_VALUE,
            "%s: %" PRIu64
            " vertices are over the limit of 2^31 - 1; number those in use from 0, or give them as an edge list",
            call, w->n);
    TRY(clgb_Context_describe(NULL, &device, NULL, NULL));
    w->has_fp64 = device.has_fp64;
    return GrB_SUCCESS;
}

GrB_Info workspace_close(Workspace *w, GrB_Info info) {
    for (size_t i = 0; i < w->vector_count; i++) GrB_free(&w->vectors[i]);
    for (size_t i = 0; i < w->matrix_count; i++) GrB_free(&w->matrices[i]);
    GrB_free(&w->scalar);
    GrB_free(&w->semiring);
    GrB_free(&w->desc);
    GrB_free(&w->op);
    clgb_Map2Op_free(&w->map2);
    return info;
}

GrB_Info new_vector_of_size(Workspace *w, GrB_Type type, GrB_Index size, GrB_Vector *v) {
    TRY(GrB_Vector_new(v, type, size));
    w->vectors[w->vector_count++] = *v;
    return GrB_SUCCESS;
}

GrB_Info new_vector(Workspace *w, GrB_Type type, GrB_Vector *v) { return new_vector_of_size(w, type, w->n, v); }

GrB_Info new_matrix(Workspace *w, GrB_Type type, GrB_Index ncols, GrB_Matrix *M) {
    TRY(GrB_Matrix_new(M, type, w->n, ncols));
    w->matrices[w->matrix_count++] = *M;
    return GrB_SUCCESS;
}

GrB_Info new_tuples(Workspace *w, GrB_Matrix M, GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values) {
    TRY(clgb_Matrix_to_vectors(rows, cols, values, M));
    w->vectors[w->vector_count++] = *rows;
    w->vectors[w->vector_count++] = *cols;
    w->vectors[w->vector_count++] = *values;
    return GrB_SUCCESS;
}

GrB_Info check_source(const Workspace *w, GrB_Index source) {
    if (source < w->n) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_INDEX, "%s: the source %" PRIu64 " is not among the %" PRIu64 " vertices", w->call,
                     source, w->n);
}

GrB_Info check_iterations(const Workspace *w, int32_t iterations) {
    if (iterations >= 0) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_VALUE, "%s: the number of iterations is %" PRId32, w->call, iterations);
}
