/* The product of a few rows that reach much of B, as in a search from several sources: each is a vector's product. */
#include "ops/spgemm/product.h"
#include "ops/spmv/spmv.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/look_up.h"
#include "storage/overwrite.h"
#include "storage/view.h"

/* `all` is a matrix as one dense vector. */
static GrB_Info take_row(Scope *scope, Entries all, GrB_Index row, GrB_Index length, Entries *e) {
    const IndexList only = index_range(row * length, length, all.ncols);
    *e = all;
    return look_up_list(scope, e, &only);
}

/* `rows` is A in that form, and so is `mask`, unless it is NULL. */
static GrB_Info multiply_row(Scope *scope, const MatrixProduct *p, Entries rows, const Entries *mask, GrB_Index row,
                             const Entries *c) {
    const Semiring from_the_left = {p->semiring.add, p->semiring.multiply, true, p->semiring.identity};
    const Entries none = {c->type, LAYOUT_SPARSE, 1, c->ncols, .wide = needs_wide(scope, c->ncols)};
    Target target = {
        .options = {.replace = true, .structural = p->mask.structural, .complement = mask && p->mask.complement}};
    Entries e;
    Store *x;
    Store *sums;
    if (mask) {
        TRY(take_row(scope, *mask, row, c->ncols, &e));
        TRY(container_scratch(scope, &e, &target.mask));
    }
    TRY(take_row(scope, rows, row, p->a.ncols, &e));
    TRY(conform(scope, &e, CLGB_AUTO));
    TRY(store_new(scope, &e, &x));
    TRY(container_scratch(scope, &none, &target.output));
    TRY(spmv_stored(scope, &target, from_the_left, p->b_store, true, x));
    TRY(container_read(scope, target.output, &sums));
    TRY(store_dense_view(scope, sums, &e));
    return overwrite_line(scope, c, row * c->ncols, 1, e);
}

/* A pull passes over the rows that a mask shuts out, which is worth a launch for each where B is large. */
static bool masks_each_row(const Scope *scope, const MatrixProduct *p) {
    const Store *mask = p->mask.store;
    return mask && is_dense_matrix(&mask->entries) && p->b.count > scope->context->tuning->push_overhead;
}

GrB_Info vector_products(Scope *scope, const MatrixProduct *p, Entries *c) {
    Entries rows = p->a;
    TRY(convert_layout(scope, &rows, LAYOUT_BITMAP));
    TRY(flatten(scope, &rows));
    Entries flat_mask;
    const Entries *mask = masks_each_row(scope, p) ? &flat_mask : NULL;
    if (mask) {
        flat_mask = p->mask.store->entries;
        if (p->mask.structural) flat_mask.iso = true; /* its values are not wanted */
        TRY(flatten(scope, &flat_mask));
    }
    TRY(bitmap_result_new(scope, p, c));
    for (GrB_Index row = 0; row < c->nrows; row++) {
        Scope scratch = scope_nested(scope);
        TRY(scope_close(&scratch, multiply_row(&scratch, p, rows, mask, row, c)));
    }
    return mask ? GrB_SUCCESS : keep_admitted(scope, c, &p->mask);
}
