/* reshape, and diagonals into and out of objects that exist. Their descriptor has nothing to say. */
#include "ops/operand.h"
#include "primitives/array.h"
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/lines.h"
#include "storage/part.h"
#include "storage/transpose.h"

static GrB_Info reshaped(Scope *scope, Container *A, bool by_col, GrB_Index nrows, GrB_Index ncols, Entries *e) {
    uint64_t old_positions;
    uint64_t new_positions;
    Store *store;
    TRY(container_use(scope, A, "the matrix"));
    TRY(check_shape(nrows, ncols));
    if (__builtin_mul_overflow(A->shape.nrows, A->shape.ncols, &old_positions) ||
        __builtin_mul_overflow(nrows, ncols, &new_positions))
        return FAIL(GrB_OUT_OF_MEMORY, "a matrix of 2^64 positions or more cannot be reshaped");
    if (old_positions != new_positions)
        return FAIL(GrB_DIMENSION_MISMATCH, "the matrix has %" PRIu64 " positions, and the new shape %" PRIu64,
                    old_positions, new_positions);
    *e = (Entries){A->shape.type, LAYOUT_COO, nrows, ncols, .wide = true};
    TRY(container_read_stored(scope, A, &store));
    if (store->entries.count == 0) return GrB_SUCCESS;
    if (by_col) TRY(store_transpose(scope, &store));
    *e = store->entries;
    TRY(flatten(scope, e));
    TRY(unflatten(scope, e,
                  &(Entries){.layout = LAYOUT_COO, by_col ? ncols : nrows, by_col ? nrows : ncols, .count = 0}));
    if (!by_col) return GrB_SUCCESS;
    TRY(conform(scope, e, CLGB_AUTO));
    return transpose_entries(scope, e);
}

static GrB_Info reshape(Scope *scope, Container *C, bool by_col, GrB_Index nrows, GrB_Index ncols) {
    Entries e;
    TRY(reshaped(scope, C, by_col, nrows, ncols, &e));
    return container_reshape(scope, C, &e);
}

static GrB_Info reshape_dup(Scope *scope, Container **C, Container *A, bool by_col, GrB_Index nrows, GrB_Index ncols) {
    REQUIRE(C, "the output");
    *C = NULL;
    Entries e;
    TRY(reshaped(scope, A, by_col, nrows, ncols, &e));
    return container_from(scope, &e, C);
}

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_col, GrB_Index nrows, GrB_Index ncols, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(C, reshape(&scope, WRITTEN(C), by_col, nrows, ncols));
}

GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_col, GrB_Index nrows, GrB_Index ncols,
                               GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(NULL, reshape_dup(&scope, (Container **)C, CONTAINER(A), by_col, nrows, ncols));
}

/* Where diagonal k begins. */
static GrB_Index first_row(int64_t k) { return k < 0 ? 0 - (uint64_t)k : 0; }
static GrB_Index first_col(int64_t k) { return k < 0 ? 0 : (uint64_t)k; }

static GrB_Info write_diagonal(Scope *scope, Container *C, Container *v, int64_t k) {
    Store *store;
    TRY(container_use(scope, C, "the output"));
    TRY(container_use(scope, v, "the vector"));
    const GrB_Index size = v->shape.ncols + first_row(k) + first_col(k);
    TRY(check_dimensions(C, false, "the output", size, size));
    TRY(check_cast(C->shape.type, v->shape.type, "the vector"));
    TRY(container_read(scope, v, &store));
    Entries e = store->entries;
    TRY(lay_out_vector(scope, &e, (Sequence){NULL, first_row(k), 1}, (Sequence){NULL, first_col(k), 1}, size, size));
    return container_write(scope, C, &e);
}

static GrB_Info select_diagonal(Scope *scope, Container *A, int64_t k, Entries *e) {
    Container *diagonal;
    Store *store;
    TRY(container_scratch(scope, &A->shape, &diagonal));
    TRY(GrB_Matrix_select_INT64((GrB_Matrix)diagonal, NULL, NULL, GrB_DIAG, (GrB_Matrix)A, k, NULL));
    TRY(container_read(scope, diagonal, &store));
    *e = store->entries;
    return GrB_SUCCESS;
}

/* It gives the main diagonal of a square matrix. */
static GrB_Info look_up_diagonal(Scope *scope, Container *A, int64_t k, GrB_Index size, Entries *e) {
    Entries positions = {A->shape.type, LAYOUT_COO, size, size, size, needs_wide(scope, size), .iso = true};
    TRY(count_up(scope, positions.wide, size, &positions.rows));
    positions.cols = positions.rows;
    return part_extract(scope, A,
                        &(LookUp){index_range(first_row(k), size, A->shape.nrows),
                                  index_range(first_col(k), size, A->shape.ncols), .positions = &positions},
                        e);
}

static GrB_Info read_diagonal(Scope *scope, Container *v, Container *A, int64_t k) {
    TRY(container_use(scope, v, "the output"));
    TRY(container_use(scope, A, "the matrix"));
    const Entries *a = &A->shape;
    const GrB_Index size =
        smaller(a->nrows - smaller(a->nrows, first_row(k)), a->ncols - smaller(a->ncols, first_col(k)));
    TRY(check_dimensions(v, false, "the output", 1, size));
    TRY(check_cast(v->shape.type, a->type, "the matrix"));
    Entries e;
    TRY(size > 0 && size <= container_size(A) ? look_up_diagonal(scope, A, k, size, &e)
                                              : select_diagonal(scope, A, k, &e));
    TRY(convert_to_list(scope, &e, false));
    return container_write(scope, v,
                           &(Entries){e.type, LAYOUT_SPARSE, 1, size, e.count, e.wide, e.iso,
                                      .cols = k < 0 ? e.cols : e.rows, .values = e.values});
}

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(C, write_diagonal(&scope, WRITTEN(C), CONTAINER(v), k));
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(v, read_diagonal(&scope, WRITTEN(v), CONTAINER(A), k));
}
