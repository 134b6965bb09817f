/* Objects from and to the program's arrays, with indices in the width that it has. */
#include "io/upload.h"

#include "io/compressed.h"
#include "storage/tuples.h"

static GrB_Info describe(const clgb_Arrays *arrays, Entries *e) {
    REQUIRE(arrays, "the description");
    REQUIRE(arrays->type, "the type");
    REQUIRE(arrays->values || arrays->nvals == 0, "the array of values");
    TRY(check_shape(arrays->nrows, arrays->ncols));
    *e = (Entries){arrays->type, LAYOUT_FULL_MATRIX, arrays->nrows, arrays->ncols, .count = arrays->nvals};
    if (!arrays->index_type) {
        const bool is_full = e->ncols ? e->count % e->ncols == 0 && e->count / e->ncols == e->nrows : e->count == 0;
        if (is_full) return GrB_SUCCESS;
        return FAIL(GrB_INVALID_VALUE, "with no index type, nvals must be nrows * ncols");
    }
    TRY(check_format(arrays->format));
    e->layout = arrays->format == GrB_COO_FORMAT ? LAYOUT_COO : LAYOUT_CSR;
    REQUIRE(arrays->indptr || (e->count == 0 && e->layout == LAYOUT_COO), "indptr");
    REQUIRE(arrays->indices || e->count == 0, "the array of indices");
    return take_index_type(arrays->index_type, e);
}

static uint64_t indptr_length(const clgb_Arrays *arrays) {
    if (arrays->format == GrB_COO_FORMAT) return arrays->nvals;
    return 1 + (arrays->format == GrB_CSR_FORMAT ? arrays->nrows : arrays->ncols);
}

static GrB_Info upload_matrix(Scope *scope, Container **A, const clgb_Arrays *arrays, const Operator *dup) {
    REQUIRE(A, "the output");
    *A = NULL;
    Entries e;
    TRY(describe(arrays, &e));
    TRY(settle_dup(scope, e.type, e.type, &dup));
    TRY(scope_use_current(scope));
    TRY(buffer_from_host(scope, arrays->values, e.count, e.type->size, &e.values));
    if (!arrays->index_type) {
        e.wide = needs_wide(scope, larger(larger(e.nrows, e.ncols), e.count));
        if (e.count == 0) e = no_entries(&e, e.type);
        return container_from(scope, &e, A);
    }
    Buffer **indptr = e.layout == LAYOUT_COO ? &e.rows : &e.offsets;
    TRY(buffer_from_host(scope, arrays->indptr, indptr_length(arrays), index_size(e.wide), indptr));
    TRY(buffer_from_host(scope, arrays->indices, e.count, index_size(e.wide), &e.cols));
    TRY(e.layout == LAYOUT_COO ? build_entries(scope, &e, dup, e.type)
                               : accept_compressed(scope, &e, arrays->format == GrB_CSC_FORMAT, dup));
    return container_from(scope, &e, A);
}

static GrB_Info download_matrix(Scope *scope, const clgb_Arrays *arrays, Container *A) {
    Entries wanted;
    GrB_Index count;
    Store *store;
    TRY(describe(arrays, &wanted));
    TRY(container_nvals(scope, A, &count));
    TRY(check_cast(wanted.type, A->shape.type, "the matrix"));
    if (wanted.nrows != A->shape.nrows || wanted.ncols != A->shape.ncols || wanted.count != count)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "the matrix is %" PRIu64 " x %" PRIu64 " with %" PRIu64 " entries, and the description differs",
                    A->shape.nrows, A->shape.ncols, count);
    if (arrays->index_type) return download_arrays(scope, A, arrays);
    TRY(container_read_stored(scope, A, &store));
    Entries e = store->entries;
    return download_values(scope, &e, wanted.type, arrays->values);
}

GrB_Info upload_vector(Scope *scope, Container **v, GrB_Type type, GrB_Index size, const void *values) {
    REQUIRE(v, "the output");
    *v = NULL;
    REQUIRE(type, "the type");
    REQUIRE(values || size == 0, "the array of values");
    TRY(check_shape(1, size));
    TRY(scope_use_current(scope));
    Entries e = full_vector(type, size, needs_wide(scope, size), NULL);
    TRY(buffer_from_host(scope, values, size, type->size, &e.values));
    return container_from(scope, &e, v);
}

static GrB_Info download_vector(Scope *scope, void *values, Container *v, GrB_Index first, GrB_Index count) {
    GrB_Index entries;
    Store *store;
    TRY(container_nvals(scope, v, &entries));
    const GrB_Index size = v->shape.ncols;
    REQUIRE(values || count == 0, "the array of values");
    if (first > size || count > size - first)
        return FAIL(GrB_INVALID_INDEX,
                    "%" PRIu64 " values from position %" PRIu64 " on are outside a vector of size %" PRIu64, count,
                    first, size);
    if (entries < size)
        return FAIL(GrB_INVALID_VALUE,
                    "the vector has %" PRIu64 " entries at %" PRIu64 " positions; use GrB_Vector_extractTuples",
                    entries, size);
    if (count == 0) return GrB_SUCCESS;
    TRY(container_read_stored(scope, v, &store));
    return download_stretch(&store->entries, first, count, values);
}

GrB_Info clgb_Matrix_upload(GrB_Matrix *A, const clgb_Arrays *arrays, GrB_BinaryOp dup) {
    RETURN_SCOPED(NULL, upload_matrix(&scope, (Container **)A, arrays, OPERATOR(dup)));
}

GrB_Info clgb_Matrix_download(const clgb_Arrays *arrays, GrB_Matrix A) {
    RETURN_SCOPED(NULL, download_matrix(&scope, arrays, CONTAINER(A)));
}

GrB_Info clgb_Vector_upload(GrB_Vector *v, GrB_Type type, GrB_Index size, const void *values) {
    RETURN_SCOPED(NULL, upload_vector(&scope, (Container **)v, type, size, values));
}

GrB_Info clgb_Vector_download(void *values, GrB_Vector v, GrB_Index first, GrB_Index count) {
    RETURN_SCOPED(NULL, download_vector(&scope, values, CONTAINER(v), first, count));
}
