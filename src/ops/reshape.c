/* resize and diag. */
#include "ops/operand.h"
#include "runtime/foreign.h"
#include "storage/convert.h"
#include "storage/diagonal.h"
#include "storage/format.h"
#include "storage/lines.h"
#include "storage/look_up.h"
#include "storage/overwrite.h"

/* The entries stay where they are. Offsets get room for more rows than are asked for, so that they are seldom copied.
 */
static GrB_Info grow(Scope *scope, Container *C, const Snapshot *now, Entries e) {
    enum { SPARE_SHARE = 8 };
    const Pattern *pattern = now->base->pattern;
    GrB_Index padded_rows = pattern ? larger(pattern->padded_rows, pattern->indices.nrows) : 0;
    if (e.offsets && e.nrows > padded_rows) {
        Entries padded = now->base->entries;
        padded_rows = e.nrows + e.nrows / SPARE_SHARE;
        TRY(pad_offsets(scope, &padded, padded_rows));
        e.offsets = padded.offsets;
    }
    Store *grown;
    TRY(store_new(scope, &e, &grown));
    if (pattern) {
        grown->pattern->padded_rows = padded_rows;
        grown->pattern->longest_row = pattern->longest_row;
    }
    return container_grow(scope, C, grown);
}

/* A dense matrix moves every row to gain a column. One that keeps doing so, with only single changes in between, is
 * held sparse until it is next written or merged. */
static bool keeps_widening(const Container *C) {
    return C->format == CLGB_AUTO && C->widenings >= C->context->tuning->dense_widenings;
}

static bool may_grow(const Scope *scope, const Container *C, const Store *old, const Entries *grown) {
    const Entries *e = &old->entries;
    const Layout suited = layout_for(grown, C->format);
    return is_listed(e) && e->count > 0 && !is_borrowed(e->values) && grown->nrows >= e->nrows &&
           grown->ncols >= e->ncols && (suited == e->layout || (suited == LAYOUT_BITMAP && keeps_widening(C))) &&
           (e->wide || !needs_wide(scope, larger(grown->nrows, grown->ncols)));
}

/* Whether a dense object only gains slots after its last, and stays dense. One whose count is unknown is counted each
 * time that it passes a power of two. */
static GrB_Info find_if_dense_extends(Scope *scope, const Container *C, const Entries *old, Entries *grown,
                                      bool *does) {
    const bool appends = old->nrows == 1 && grown->nrows == 1 ? grown->ncols > old->ncols
                                                              : grown->ncols == old->ncols && grown->nrows > old->nrows;
    *does = !is_listed(old) && slot_count(old) > 0 && appends && grown->nrows <= (GrB_INDEX_MAX + 1) / grown->ncols;
    if (!*does) return GrB_SUCCESS;
    Entries counted = *old;
    if (((grown->nrows * grown->ncols) ^ slot_count(old)) > slot_count(old)) TRY(count_entries(scope, &counted));
    grown->count = counted.count;
    *does = layout_for(grown, C->format) == LAYOUT_BITMAP;
    return GrB_SUCCESS;
}

static GrB_Info resize(Scope *scope, Container *C, GrB_Index nrows, GrB_Index ncols) {
    Store *old;
    TRY(container_use(scope, C, "the object"));
    TRY(check_shape(nrows, ncols));
    Snapshot now;
    TRY(container_snapshot_shown(scope, C, &now));
    Entries e = now.base->entries;
    e.nrows = nrows;
    e.ncols = ncols;
    if (may_grow(scope, C, now.base, &e)) return grow(scope, C, &now, e);
    bool extends;
    TRY(find_if_dense_extends(scope, C, &now.base->entries, &e, &extends));
    if (extends) {
        TRY(extend_dense(scope, now.base, 1, &e));
        return container_reshape(scope, C, &e);
    }
    const bool widens = is_dense_matrix(&e) && ncols > C->shape.ncols && nrows >= C->shape.nrows;
    C->widenings = widens && !packing_of(C).computed ? C->widenings + 1 : 0;
    TRY(container_read(scope, C, &old));
    e = old->entries;
    const IndexList kept_rows = index_range(0, smaller(nrows, e.nrows), e.nrows);
    const IndexList kept_cols = index_range(0, smaller(ncols, e.ncols), e.ncols);
    const IndexList placed_rows = index_range(0, kept_rows.count, nrows);
    const IndexList placed_cols = index_range(0, kept_cols.count, ncols);
    TRY(take_lines(scope, &e, ROWS, &kept_rows));
    TRY(is_vector(&e) ? look_up_list(scope, &e, &kept_cols) : take_lines(scope, &e, COLUMNS, &kept_cols));
    TRY(place_lines(scope, &e, ROWS, &placed_rows));
    TRY(place_lines(scope, &e, COLUMNS, &placed_cols));
    if (!keeps_widening(C) || is_borrowed(e.values)) return container_reshape(scope, C, &e);
    Store *held;
    TRY(conform_sparse(scope, &e));
    TRY(store_new(scope, &e, &held));
    return container_grow(scope, C, held);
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
    const bool defers = k == 0 && may_defer(scope->context) && is_dense(&e) && e.count != COUNT_UNKNOWN &&
                        e.count > size / DENSE_FROM && !is_borrowed(e.values) && !is_borrowed(e.present);
    if (defers)
        TRY(deferred_diagonal(scope, input, &e));
    else
        TRY(lay_out_vector(scope, &e, (Sequence){NULL, k < 0 ? distance : 0, 1},
                           (Sequence){NULL, k < 0 ? 0 : distance, 1}, size, size));
    TRY(container_from(scope, &e, C));
    Pattern *pattern = (*C)->store->pattern;
    if (pattern) pattern->is_diagonal = k == 0 ? KNOWN_TRUE : KNOWN_FALSE;
    if (defers) (void)caches_keep(scope, &(*C)->store->caches, CACHE_DIAGONAL_VECTOR, input); /* it can do without */
    return GrB_SUCCESS;
}

GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size) { RETURN_SCOPED(v, resize(&scope, WRITTEN(v), 1, size)); }

GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols) {
    RETURN_SCOPED(A, resize(&scope, WRITTEN(A), nrows, ncols));
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k) {
    RETURN_SCOPED(NULL, diag(&scope, (Container **)C, CONTAINER(v), k));
}
