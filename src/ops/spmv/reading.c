/* How a product reads its matrix, which may be dense, have a delta, or be wanted only in a few rows. Whatever is left
 * goes to the methods for a sparse store. */
#include "ops/spmv/dense.h"
#include "ops/spmv/push.h"
#include "ops/spmv/repair.h"
#include "ops/spmv/row_dots.h"
#include "ops/spmv/spmv.h"
#include "runtime/method.h"
#include "storage/columns.h"
#include "storage/convert.h"
#include "storage/flagged.h"
#include "storage/part.h"
#include "storage/transpose.h"
#include "storage/view.h"

/* A bitmap that is mostly empty and used again and again is worth listing. */
static bool suits_dense_product(const Scope *scope, const Call *call) {
    Store *matrix = call->matrix.base;
    const Entries *a = &matrix->entries;
    const clgb_Method asked = call->target->options.method;
    if (!is_dense_matrix(a) || !can_share_rows(scope->context, call->semiring)) return false;
    if (asked != CLGB_CHOSEN) return asked == CLGB_DENSE_MATRIX;
    return a->count > slot_count(a) / DENSE_MATRIX_FROM || !listing_pays(matrix, call->transposed);
}

/* Whether a push would pass through a hub, and so dwarf the mask's rows, which have this many entries. No transpose is
 * made to find that out, and the terms are counted only if there is such a hub. */
static GrB_Info find_if_push_dwarfs(Scope *scope, const Call *call, uint64_t in_rows, bool *does) {
    Store *forward = call->matrix.base;
    uint64_t longest;
    Frontier pushed;
    *does = false;
    if (!is_listed(&call->x->entries) || !dwarfs(scope->context, call->target->output->shape.ncols, in_rows) ||
        !(call->transposed || caches_have(&forward->caches, CACHE_TRANSPOSE)))
        return GrB_SUCCESS;
    if (!call->transposed) TRY(store_transpose(scope, &forward));
    TRY(bound_row_length(scope, forward, &longest));
    if (!dwarfs(scope->context, longest, in_rows)) return GrB_SUCCESS;
    TRY(frontier_open(scope, &forward->entries, &call->x->entries, 0, &pushed));
    *does = dwarfs(scope->context, pushed.slots, in_rows) && (!call->transposed || transposing_pays(forward));
    return GrB_SUCCESS;
}

/* The mask's store, if its rows are so few that they should be multiplied alone; or NULL. */
static GrB_Info find_listed_rows(Scope *scope, const Call *call, Store **rows) {
    const clgb_Context context = scope->context;
    const Options *options = &call->target->options;
    const Entries *a = &call->matrix.base->entries;
    const uint64_t overhead = context->always_large ? 0 : context->tuning->push_overhead;
    /* The dense product passes over a row that is shut out. */
    const uint64_t visited = is_listed(a) ? a->count : call->target->output->shape.ncols;
    const bool may_pay = options->method == CLGB_CHOSEN && options->direction != CLGB_PUSH && visited > overhead;
    const bool is_asked = options->method == CLGB_ROW_DOTS && is_listed(a);
    StoredMask mask;
    *rows = NULL;
    if (!call->target->mask || options->complement || !(may_pay || is_asked)) return GrB_SUCCESS;
    TRY(target_mask(scope, call->target, &mask));
    const uint64_t listed = mask.store->entries.count;
    if (!mask_lists_result(&mask) || listed == 0) return GrB_SUCCESS;
    const uint64_t length = mean_length(a, call->transposed) + 1;
    bool pays = is_listed(a) ? dwarfs(context, visited / length, listed) : dwarfs(context, visited, listed * length);
    if (pays && is_listed(a) && listed > call->x->entries.count && !is_asked)
        TRY(find_if_push_dwarfs(scope, call, listed * length, &pays));
    if (pays || is_asked) *rows = mask.store;
    return GrB_SUCCESS;
}

static GrB_Info multiply_by_dots(Scope *scope, const Call *call, const RowDots *dots, const Store *rows) {
    StoredMask mask;
    Entries t = rows->entries;
    TRY(target_mask(scope, call->target, &mask));
    method_chosen(CLGB_ROW_DOTS);
    TRY(dot_listed_rows(scope, *dots, &mask, &t));
    return target_write(scope, call->target, &t, true);
}

/* Where a group cannot take each of the mask's rows, they stand in for the matrix, unless they are much of it. */
static GrB_Info multiply_listed_rows(Scope *scope, const Call *call, const Store *rows, bool *is_done) {
    const bool is_sparse = call->matrix.base->pattern != NULL;
    RowDots dots;
    bool suits_dots = false;
    Store *part = call->matrix.base;
    if (is_sparse && can_share_rows(scope->context, call->semiring))
        TRY(row_dots_open(scope, call, &dots, &suits_dots));
    *is_done = true;
    if (suits_dots) return multiply_by_dots(scope, call, &dots, rows);
    if (is_sparse) {
        Frontier listed;
        if (call->transposed) TRY(store_transpose(scope, &part));
        TRY(frontier_open(scope, &part->entries, &rows->entries, 0, &listed));
        *is_done = dwarfs(scope->context, part->entries.count, listed.slots);
        if (!*is_done) return GrB_SUCCESS;
    }
    TRY(part_in_lines(scope, call->A, call->transposed, ROWS, &rows->entries, COLUMNS, &part));
    return spmv_stored(scope, call->target, call->semiring, part, false, call->x);
}

/* For an x that is listed. */
static uint64_t guess_terms(const Call *call) {
    return call->x->entries.count * (mean_length(&call->matrix.base->entries, !call->transposed) + 1);
}

static bool reaches_little(const Scope *scope, const Call *call) {
    return is_listed(&call->x->entries) && call->target->options.direction != CLGB_PULL &&
           dwarfs(scope->context, slot_count(&call->matrix.base->entries), guess_terms(call));
}

/* The lines that x reaches, as they now are, stand in for the matrix. */
static GrB_Info push_through_part(Scope *scope, const Call *call) {
    Target target = *call->target;
    Store *part;
    TRY(part_in_lines(scope, call->A, !call->transposed, ROWS, &call->x->entries, COLUMNS, &part));
    target.options.method = CLGB_SPMSPV;
    return spmv_stored(scope, &target, call->semiring, part, true, call->x);
}

/* A mask that keeps changing is not merged for the sake of a few terms. */
static bool masks_afterwards(const Scope *scope, const Call *call) {
    Container *mask = call->target->mask;
    return mask && container_has_unmerged(mask) && !semiring_is_guarded(call->semiring) &&
           reaches_little(scope, call) && dwarfs(scope->context, container_size(mask), guess_terms(call));
}

static GrB_Info multiply_dense(Scope *scope, const Call *call) {
    StoredMask mask;
    Entries t;
    TRY(target_mask(scope, call->target, &mask));
    method_chosen(CLGB_DENSE_MATRIX);
    TRY(dense_product(scope, call->semiring, call->matrix.base->entries, call->transposed, call->x->entries, &mask,
                      &t));
    return target_write(scope, call->target, &t, true);
}

static GrB_Info multiply(Scope *scope, const Call *call) {
    Store *matrix = call->matrix.base;
    Store *rows;
    bool is_done = false;
    TRY(find_listed_rows(scope, call, &rows));
    if (rows) TRY(multiply_listed_rows(scope, call, rows, &is_done));
    if (is_done) return GrB_SUCCESS;
    if (suits_dense_product(scope, call)) return multiply_dense(scope, call);
    if (call->matrix.delta) {
        if (reaches_little(scope, call)) return push_through_part(scope, call);
        TRY(multiply_beside_delta(scope, call, &is_done));
        if (is_done) return GrB_SUCCESS;
        TRY(container_read_stored(scope, call->A, &matrix));
    }
    TRY(store_sparse_view(scope, &matrix));
    return spmv_stored(scope, call->target, call->semiring, matrix, call->transposed, call->x);
}

static GrB_Info multiply_unmasked(Scope *scope, const Call *call) {
    const Entries none = no_entries(&call->target->output->shape, call->semiring.add->ztype);
    Target target = {.options = call->target->options};
    Call unmasked = *call;
    Store *sums;
    unmasked.target = &target;
    target.options.complement = false;
    TRY(container_scratch(scope, &none, &target.output));
    TRY(multiply(scope, &unmasked));
    TRY(container_read(scope, target.output, &sums));
    return target_write(scope, call->target, &sums->entries, false);
}

GrB_Info spmv(Scope *scope, const Target *target, Semiring semiring, Container *A, bool transposed, Store *x) {
    Call call = {target, semiring, A, transposed, .x = x};
    bool is_done;
    TRY(settle_or_multiply(scope, &call, &is_done));
    if (is_done) return GrB_SUCCESS;
    if (call.matrix.base->entries.count == 0 || x->entries.count == 0) {
        const Entries none = no_entries(&target->output->shape, semiring.add->ztype);
        return target_write(scope, target, &none, true);
    }
    return masks_afterwards(scope, &call) ? multiply_unmasked(scope, &call) : multiply(scope, &call);
}

/* A sparse mask may make its rows lead, which the count decides. */
static bool may_go_uncounted(const Scope *scope, const Target *target, Container *u) {
    Container *mask = target->mask;
    const bool is_looked_into =
        !mask || (!container_has_unmerged(mask) && (target->options.complement || container_is_dense(mask)));
    return passes_flags_on(scope->context) && target->options.method != CLGB_ROW_DOTS && is_looked_into &&
           container_is_flagged(u);
}

GrB_Info spmv_of(Scope *scope, const Target *target, Semiring semiring, Container *A, bool transposed, Container *u) {
    Store *matrix = NULL;
    Store *x;
    bool is_done = false;
    if (may_go_uncounted(scope, target, u)) TRY(container_plain_store(scope, A, &matrix));
    if (matrix && matrix->pattern) TRY(spmv_uncounted(scope, target, semiring, matrix, transposed, u, &is_done));
    if (is_done) return GrB_SUCCESS;
    TRY(container_read(scope, u, &x));
    TRY(container_columns(scope, A, &matrix));
    if (matrix && !target->mask) return spmv_stored(scope, target, semiring, matrix, !transposed, x);
    return spmv(scope, target, semiring, A, transposed, x);
}
