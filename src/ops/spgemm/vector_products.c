/* The product of a few rows that reach much of B, as in a search from several sources: each is a vector's product. */
#include "ops/spgemm/product.h"
#include "ops/spmv/spmv.h"
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/look_up.h"
#include "storage/overwrite.h"
#include "storage/view.h"

/* `rows` is A as one dense vector. */
static GrB_Info multiply_row(Scope *scope, const MatrixProduct *p, Entries rows, GrB_Index row, const Entries *c) {
    const Semiring from_the_left = {p->semiring.add, p->semiring.multiply, true, p->semiring.identity};
    const IndexList only = index_range(row * p->a.ncols, p->a.ncols, rows.ncols);
    const Entries none = {c->type, LAYOUT_SPARSE, 1, c->ncols, .wide = needs_wide(scope, c->ncols)};
    Entries e = rows;
    Target target = {0};
    Store *x;
    Store *sums;
    TRY(look_up_list(scope, &e, &only));
    TRY(conform(scope, &e, CLGB_AUTO));
    TRY(store_new(scope, &e, &x));
    TRY(container_scratch(scope, &none, &target.output));
    TRY(spmv_stored(scope, &target, from_the_left, p->b_store, true, x));
    TRY(container_read(scope, target.output, &sums));
    TRY(store_dense_view(scope, sums, &e));
    return overwrite_line(scope, c, row * c->ncols, 1, e);
}

GrB_Info vector_products(Scope *scope, const MatrixProduct *p, Entries *c) {
    Entries rows = p->a;
    TRY(convert_layout(scope, &rows, LAYOUT_BITMAP));
    TRY(flatten(scope, &rows));
    TRY(bitmap_result_new(scope, p, c));
    for (GrB_Index row = 0; row < c->nrows; row++) {
        Scope scratch = scope_nested(scope);
        TRY(scope_close(&scratch, multiply_row(&scratch, p, rows, row, c)));
    }
    return GrB_SUCCESS;
}
