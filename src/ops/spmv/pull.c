#include "ops/spmv/pull.h"

#include "primitives/array.h"
#include "primitives/product_step.h"
#include "primitives/step.h"
#include "storage/convert.h"
#include "storage/view.h"

/* Dense, unless that would dwarf the matrix. */
static GrB_Info view_vector(Scope *scope, Store *vector, const Entries *a, Entries *view) {
    *view = vector->entries;
    if (view->ncols / scope->context->tuning->positions_per_entry <= a->count)
        TRY(store_view(scope, vector, LAYOUT_BITMAP, view));
    return convert_width(scope, view, a->wide);
}

static GrB_Info open_merged(Scope *scope, const Target *target, Pull *pull) {
    const GrB_Index nrows = pull->a.nrows;
    const Rule *rule = &pull->rule;
    Store *old;
    TRY(target_rule(scope, target, &pull->rule, &old));
    TRY(store_dense_view(scope, old, &pull->old));
    if (is_literal(scope->context, pull->old.values, &pull->old_literal)) pull->old.values = NULL;
    const bool keeps_full =
        pull->old.layout == LAYOUT_FULL && rule->keeps_admitted && (!target->mask || rule->keeps_shut_out);
    const bool full = keeps_full || (pull->complete && !pull->plan->row_ids);
    pull->result = (Entries){rule->result_type, full ? LAYOUT_FULL : LAYOUT_BITMAP, 1, nrows,
                             .count = full ? nrows : COUNT_UNKNOWN};
    TRY(buffer_new(scope, nrows, rule->result_type->size, &pull->result.values));
    return full ? GrB_SUCCESS : buffer_new(scope, nrows, 1, &pull->result.present);
}

/* The pattern of a complete product is the plan's. */
static GrB_Info open_sums(Scope *scope, Pull *pull) {
    const SpmvPlan *plan = pull->plan;
    const uint64_t positions = pull->by_rank ? plan->filled_rows : pull->a.nrows;
    Entries *sums = &pull->result;
    *sums = (Entries){pull->semiring.add->ztype, LAYOUT_BITMAP, 1, positions, COUNT_UNKNOWN, .wide = pull->a.wide};
    TRY(buffer_new(scope, positions, sums->type->size, &sums->values));
    if (!pull->complete) return buffer_new(scope, positions, 1, &sums->present);
    sums->count = plan->filled_rows;
    sums->present = pull->by_rank ? NULL : plan->has_row;
    if (!sums->present) sums->layout = LAYOUT_FULL;
    return GrB_SUCCESS;
}

static bool suits_ending(const Tuning *tuning, const Pull *pull) {
    return pull->a.count <= larger(tuning->most_entries_to_end, pull->plan->filled_rows * tuning->longest_row_to_end);
}

GrB_Info pull_open(Scope *scope, const Target *target, Semiring semiring, Store *matrix, Store *x, clgb_Method method,
                   Pull *pull) {
    StoredMask mask;
    *pull = (Pull){semiring, .a = matrix->entries, .holder = scope};
    TRY(spmv_plan(scope, matrix, &pull->plan));
    TRY(view_vector(scope, x, &pull->a, &pull->x));
    TRY(target_mask(scope, target, &mask));
    if (mask.store) {
        TRY(view_vector(scope, mask.store, &pull->a, &pull->mask_entries));
        pull->mask = (Mask){&pull->mask_entries, mask.structural, mask.complement};
    }
    const SpmvPlan *plan = pull->plan;
    const bool follows_plan = method == CLGB_SELL; /* its targets are made once */
    const bool may_go_by_row = follows_plan ? !plan->by_rank : plan->has_row || !plan->row_ids;
    const bool has_more_to_do = !target_ignores_old(target) || target->output->shape.type != semiring.add->ztype;
    pull->may_wait = suits_ending(scope->context->tuning, pull);
    pull->complete = pull->x.layout == LAYOUT_FULL && !mask.store;
    pull->merges = may_go_by_row && has_more_to_do && !is_guarded(target->accum);
    /* Turning ranks into rows is free only if every rank has a sum. */
    pull->by_rank = !may_go_by_row || (plan->by_rank && pull->complete && !pull->merges && method != CLGB_DIAGONALS);
    return pull->merges ? open_merged(scope, target, pull) : open_sums(scope, pull);
}

static GrB_Info ranks_to_rows(Scope *scope, const Pull *pull, Entries *t) {
    if (t->layout == LAYOUT_FULL) {
        t->layout = LAYOUT_SPARSE;
        t->cols = pull->plan->row_ids;
    } else {
        TRY(convert_layout(scope, t, LAYOUT_SPARSE));
        TRY(array_gather(scope, t->wide, pull->plan->row_ids, index_size(t->wide), t->cols, t->count, &t->cols));
    }
    t->ncols = pull->a.nrows;
    return GrB_SUCCESS;
}

GrB_Info pull_close(Scope *scope, const Target *target, Pull *pull) {
    Entries *t = &pull->result;
    if (pull->by_rank) TRY(ranks_to_rows(scope, pull, t));
    TRY(convert_width(scope, t, needs_wide(scope, t->ncols)));
    return pull->merges ? container_write(scope, target->output, t) : target_write(scope, target, t, true);
}

void pull_prelude(const Pull *pull, Prelude *prelude) {
    prelude_open(prelude, pull->a.wide);
    prelude_semiring(prelude, pull->semiring, pull->a.type, pull->x.type);
    prelude_flag(prelude, "A_IS_ISO", pull->a.iso);
    prelude_flag(prelude, "X_IS_ISO", pull->x.iso);
    prelude_flag(prelude, "COMPLETE", pull->complete);
    prelude_flag(prelude, "MERGES", pull->merges);
    if (pull->merges) describe_rule(prelude, &pull->rule, pull->old.type, pull->semiring.add->ztype, &pull->mask);
}

static bool marks_presence(const Pull *pull) { return pull->merges || !pull->complete; }

static const Buffer *rows_to_mark(const Pull *pull) {
    return marks_presence(pull) && !pull->by_rank ? pull->plan->has_row : NULL;
}

void append_output_args(ArgList *args, const Pull *pull) {
    args_append(args, ARGS(BUF(pull->result.values)));
    if (marks_presence(pull))
        args_append(args, ARGS(BUF(pull->result.present), BUF(rows_to_mark(pull)), IDX(pull->a.nrows)));
    if (pull->merges)
        args_append(args,
                    ARGS(BUF(pull->old.present), BUF(pull->old.values), U64(pull->old_literal), U32(pull->old.layout),
                         IDX(value_step(&pull->old)), U32(pull->rule.keeps_admitted), U32(pull->rule.keeps_shut_out)));
}

/* Holes are changed in place between products, and a failure is reported by its call. */
GrB_Info launch_product(Scope *scope, Pull *pull, Program *program, const char *kernel, uint64_t items,
                        const ArgList *args, bool has_fixed_writers) {
    Entries *result = &pull->result;
    const uint64_t groups = groups_for_items(scope, program, items);
    const bool marks = marks_presence(pull);
    const size_t operand_size = larger(pull->a.type->size, pull->x.type->size);
    ProductEnd end = {{program, kernel, groups, args->items, args->count},
                      slot_count(result),
                      result->type->size,
                      larger(operand_size, larger(result->type->size, pull->semiring.add->ztype->size)),
                      result->values,
                      marks ? result->present : NULL,
                      marks ? NULL : result->present,
                      pull->may_wait && !pull->left_out && !semiring_is_guarded(pull->semiring),
                      has_fixed_writers};
    if (pull->replay) replay_record(pull->replay, &end, pull->x.values);
    TRY(product_step(scope, pull->holder, &end));
    result->values = end.values;
    if (marks) result->present = end.present;
    return GrB_SUCCESS;
}

uint64_t items_for_empty_rows(clgb_Context context, const Pull *pull) {
    return rows_to_mark(pull) && context->info->is_gpu ? pull->a.nrows / context->tuning->batch : 0;
}
