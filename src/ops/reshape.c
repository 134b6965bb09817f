/* resize and diag. */
#include "ops/operand.h"
#include "storage/lines.h"
#include "storage/look_up.h"

static GrB_Info resize(Scope *scope, Container *C, GrB_Index nrows, GrB_Index ncols) {
    Store *old;
    TRY(container_use(scope, C, "the object"));
    TRY(check_shape(nrows, ncols));
    TRY(container_read(scope, C, &old));
    Entries e = old->entries;
    const IndexList kept_rows = index_range(0, smaller(nrows, e.nrows), e.nrows);
    const IndexList kept_cols = index_range(0, smaller(ncols, e.ncols), e.ncols);
    const IndexList placed_rows = index_range(0, kept_rows.count, nrows);
    const IndexList placed_cols = index_range(0, kept_cols.count, ncols);
    TRY(take_lines(scope, &e, ROWS, &kept_rows));
    TRY(is_vector(&e) ? look_up_list(scope, &e, &kept_cols) : take_lines(scope, &e, COLUMNS, &kept_cols));
    TRY(place_lines(scope, &e, ROWS, &placed_rows));
    TRY(place_lines(scope, &e, COLUMNS, &placed_cols));
    return container_reshape(scope, C, &e);
}

static GrB_Info diag(Scope *scope, Container **C, Container *v, int64_t k) {
    REQUIRE(C, "the output");
    *C = NULL;
    TRY(container_use(scope, v, "the vector"));
    const uint64_t distance = k < 0 ? 0 - (uint64_t)k : (uint64_t)k;
    const GrB_Index size = v->shape.ncols + distance;
    Store *input;
    TRY(check_shape(size, size));
    TRY(container_read(scope, v, &input));
    Entries e = input->entries;
    TRY(lay_out_vector(scope, &e, (Sequence){NULL, k < 0 ? distance : 0, 1}, (Sequence){NULL, k < 0 ? 0 : distance, 1},
                       size, size));
    return container_from(scope, &e, C);
}

GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size) { RETURN_SCOPED(v, resize(&scope, CONTAINER(v), 1, size)); }

GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols) {
    RETURN_SCOPED(A, resize(&scope, CONTAINER(A), nrows, ncols));
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k) {
    RETURN_SCOPED(NULL, diag(&scope, (Container **)C, CONTAINER(v), k));
}
