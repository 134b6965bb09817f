#include "ops/spmv/repair.h"

#include "ops/spmv/row_dots.h"
#include "ops/spmv/spare_bitmaps.h"
#include "ops/spmv/spmv.h"
#include "storage/overwrite.h"

#include <math.h>

typedef struct {
    Pending latest; /* changes that have yet to join the delta */
    RowDots dots;
    Container *sums; /* of the store; NULL until it has been multiplied */
    Holes *holes;    /* that it had, or NULL */
} Repair;

/* Removals fall in a row by its length, and a long one is dear to fold again. New entries seldom meet an old one. */
static bool suits_holes(const Tuning *tuning, const Call *call, const Repair *repair, bool may_refold) {
    const RowDots *dots = &repair->dots;
    const Options *options = &call->target->options;
    const bool may_pull =
        options->direction != CLGB_PUSH &&
        (options->method == CLGB_CHOSEN || options->method == CLGB_SEGMENTED || options->method == CLGB_SLICED_COO);
    const bool removes = dots->delta->removals || count_removals(&repair->latest);
    return (removes || !may_refold) && dots->longest_row > tuning->longest_refolded_row && may_pull &&
           dots->a.layout == LAYOUT_CSR && !dots->a.wide && has_identity(call->semiring);
}

/* A delta is merged once the products have paid as much for it as that costs. The rows that are folded again are longer
 * than the mean. */
static GrB_Info open_repair(Scope *scope, const Call *call, Repair *repair, bool *pays) {
    enum { MERGE_COST = 16 }; /* products: with the plan, the transpose and the form that are lost */
    const Tuning *tuning = scope->context->tuning;
    Delta *delta = call->matrix.delta;
    RowDots *dots = &repair->dots;
    const Entries *a = &call->matrix.base->entries;
    *pays = can_share_rows(scope->context, call->semiring) && !semiring_is_guarded(call->semiring) &&
            call->target->output->shape.ncols / tuning->positions_per_entry <= a->count &&
            delta->rent / MERGE_COST < a->count;
    if (!*pays) return GrB_SUCCESS;
    TRY(row_dots_open(scope, call, dots, pays));
    dots->has_holes = suits_holes(tuning, call, repair, *pays);
    *pays |= dots->has_holes;
    if (!*pays) return GrB_SUCCESS;
    const double row = sqrt((double)dots->longest_row * (double)mean_length(a, call->transposed));
    const uint64_t refolded = dots->has_holes ? 0 : (uint64_t)((double)delta->removals * row);
    delta->rent += (scope->context->always_large ? 0 : tuning->repair_overhead) +
                   (delta->changes.count + refolded) * tuning->repair_cost;
    return GrB_SUCCESS;
}

static GrB_Info multiply_store(Scope *scope, const Call *call, Repair *repair) {
    const Entries none = no_entries(&call->target->output->shape, call->semiring.add->ztype);
    bool pays;
    TRY(open_repair(scope, call, repair, &pays));
    if (!pays) return GrB_SUCCESS;
    TRY(container_scratch(scope, &none, &repair->sums));
    repair->sums->format = CLGB_DENSE;
    Target target = {repair->sums, call->target->mask, .options = call->target->options};
    target.options.replace = true;
    if (allows_forms(&target, call->semiring, &call->x->entries)) call->matrix.delta->products[call->transposed]++;
    if (call->transposed) flip_changes(&repair->latest);
    LeftOut left_out = {repair->dots.delta, repair->latest, NULL};
    Scope own = scope_nested(scope);
    const GrB_Info info =
        scope_close(&own, spmv_without(&own, &target, call->semiring, call->matrix.base, call->transposed, call->x,
                                       repair->dots.has_holes ? &left_out : NULL));
    repair->holes = left_out.made;
    if (repair->holes) TRY(scope_hold(scope, repair->holes));
    return info;
}

static GrB_Info repair_sums(Scope *scope, const Call *call, const Repair *repair) {
    Entries t;
    Store *stale;
    StoredMask mask;
    TRY(keep_holes(scope, repair->holes, repair->dots.delta));
    TRY(container_read(scope, repair->sums, &stale));
    TRY(target_mask(scope, call->target, &mask));
    const Buffer *had = stale->entries.present;
    t = stale->entries;
    if (had && references_to(had) > 1 && !mask.store && !t.iso && claim_values(stale, 1))
        TRY(spare_bitmap(scope, repair->dots.delta, t.ncols, &t.present));
    else
        TRY(writable_entries(scope, stale, 1, repair->dots.delta->removals > 0, &t));
    TRY(repair_rows(scope, repair->dots, &mask, had, &t));
    return target_write(scope, call->target, &t, true);
}

GrB_Info settle_or_multiply(Scope *scope, Call *call, bool *is_done) {
    Store *plain;
    *is_done = false;
    TRY(container_plain_store(scope, call->A, &plain));
    if (plain && plain->pattern) {
        call->matrix.base = plain;
        return GrB_SUCCESS;
    }
    Repair repair = {0};
    if (!call->target->mask && !is_listed(&call->x->entries))
        TRY(container_peek(scope, call->A, &call->matrix, &repair.latest));
    if (call->matrix.delta) TRY(multiply_store(scope, call, &repair));
    const Store *multiplied = call->matrix.base;
    TRY(container_snapshot(scope, call->A, &call->matrix));
    *is_done =
        repair.sums && call->matrix.base == multiplied; /* unless another thread has merged the delta meanwhile */
    if (!*is_done) return GrB_SUCCESS;
    repair.dots.delta = call->matrix.delta;
    if (call->transposed) TRY(delta_transpose(scope, &repair.dots.delta));
    return repair_sums(scope, call, &repair);
}

GrB_Info multiply_beside_delta(Scope *scope, const Call *call, bool *is_done) {
    Repair repair = {0};
    TRY(multiply_store(scope, call, &repair));
    *is_done = repair.sums != NULL;
    return *is_done ? repair_sums(scope, call, &repair) : GrB_SUCCESS;
}
