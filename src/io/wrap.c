/* Objects around the program's own OpenCL buffers. */
#include "io/compressed.h"
#include "runtime/foreign.h"
#include "storage/container.h"

#include <clgraphblas_opencl.h>

static GrB_Info wrap_matrix(Scope *scope, Container **A, const clgb_Csr *csr) {
    REQUIRE(A, "the output");
    *A = NULL;
    REQUIRE(csr, "the description");
    REQUIRE(csr->type && csr->index_type, "a type");
    const GrB_Type index = csr->index_type;
    TRY(check_shape(csr->nrows, csr->ncols));
    Entries e = {csr->type, LAYOUT_CSR, csr->nrows, csr->ncols, .count = csr->nvals};
    TRY(take_index_type(index, &e));
    TRY(scope_use_current(scope));
    TRY(buffer_borrow(scope, csr->offsets, e.nrows + 1, index->size, "the buffer of offsets", &e.offsets));
    TRY(buffer_borrow(scope, csr->cols, e.count, index->size, "the buffer of columns", &e.cols));
    TRY(buffer_borrow(scope, csr->values, e.count, e.type->size, "the buffer of values", &e.values));
    bool in_order;
    TRY(check_csr(scope, &e, &in_order));
    if (!in_order)
        return FAIL(GrB_INVALID_VALUE, "the columns of a row must rise, with no repeats; sort them, or use "
                                       "clgb_Matrix_build_from");
    return container_borrowing(scope, &e, A);
}

static GrB_Info wrap_vector(Scope *scope, Container **v, GrB_Type type, GrB_Index size, cl_mem values) {
    REQUIRE(v, "the output");
    *v = NULL;
    REQUIRE(type, "the type");
    TRY(scope_use_current(scope));
    Entries e = {type, LAYOUT_FULL, 1, size, size, .wide = needs_wide(scope, size)};
    TRY(buffer_borrow(scope, values, size, type->size, "the buffer of values", &e.values));
    return container_borrowing(scope, &e, v);
}

GrB_Info clgb_Matrix_wrap(GrB_Matrix *A, const clgb_Csr *csr) {
    RETURN_SCOPED(NULL, wrap_matrix(&scope, (Container **)A, csr));
}

GrB_Info clgb_Vector_wrap(GrB_Vector *v, GrB_Type type, GrB_Index size, cl_mem values) {
    RETURN_SCOPED(NULL, wrap_vector(&scope, (Container **)v, type, size, values));
}
