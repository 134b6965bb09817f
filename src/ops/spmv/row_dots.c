#include "ops/spmv/row_dots.h"

#include "algebra/prelude.h"
#include "ops/spmv/dense.h"
#include "primitives/failures.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/transpose.h"

#include "kernel_sources.h"

bool can_share_rows(clgb_Context context, Semiring semiring) {
    const Operator *multiply = semiring.multiply;
    const bool terms_differ = multiply->positional || reads_operand(multiply, false) || reads_operand(multiply, true);
    const bool needs_order = terms_differ && (picks_by_order(semiring.add) || keeps_first(semiring.add, multiply));
    return !semiring_runs_on_host(semiring) && !needs_order &&
           dense_slots(context) * (semiring.add->ztype->size + 1) <= context->info->local_memory_bytes / 2;
}

GrB_Info row_dots_open(Scope *scope, const Call *call, RowDots *dots, bool *suit) {
    uint64_t longest;
    const Tuning *tuning = scope->context->tuning;
    Snapshot backward = call->matrix;
    if (call->transposed) TRY(store_transpose(scope, &backward.base));
    if (call->transposed) TRY(delta_transpose(scope, &backward.delta));
    TRY(bound_row_length(scope, backward.base, &longest));
    *suit = longest <= tuning->longest_searched_row + backward.base->entries.count / tuning->rows_searched_at_once;
    *dots = (RowDots){call->semiring, backward.base->entries, backward.delta, call->x->entries, .longest_row = longest};
    return GrB_SUCCESS;
}

static GrB_Info launch_dots(Scope *scope, RowDots *dots, const StoredMask *stored_mask, Entries *listed,
                            const Buffer *status, const Buffer *had, const Entries *sums) {
    KernelMask mask;
    DeviceLog changes;
    Prelude prelude;
    Program *program;
    TRY(convert_to_one_width(scope, (Entries *[]){&dots->a, &dots->x, listed, NULL}, 0));
    TRY(view_mask(scope, stored_mask, dots->a.wide, &mask));
    TRY(delta_on_device(scope, dots->delta, &changes));
    prelude_open(&prelude, dots->a.wide);
    prelude_semiring(&prelude, dots->semiring, dots->a.type, dots->x.type);
    const bool has_long_rows = dots->longest_row > scope->context->tuning->longest_whole_row && !dots->has_holes;
    const uint64_t count = listed ? listed->count : changes.count;
    prelude.work_group = scope->context->work_group;
    const size_t few = scope->context->tuning->short_row_team;
    const bool has_teams = !has_long_rows && prelude.work_group % few == 0;
    prelude_number(&prelude, "FEW", has_teams ? few : 0);
    prelude_flag(&prelude, "HAS_HOLES", dots->has_holes);
    TRY(program_get(scope, kernel_ops_spmv_row_dots, &prelude, &program));
    return launch(
        scope, program, "multiply_listed_rows", has_teams ? groups_for_items(scope, program, count * few) : count,
        ARGS(IDX(count), BUF(listed ? listed->cols : NULL), CHANGES_ARGS(&changes), OPERAND_ARGS(&dots->a),
             OPERAND_ARGS(&dots->x), MASK_ARGS(mask), BUF(status), BUF(had), BUF(sums->present), BUF(sums->values)));
}

GrB_Info dot_listed_rows(Scope *scope, RowDots dots, const StoredMask *mask, Entries *t) {
    Entries sums = {0};
    Failures failures;
    t->type = dots.semiring.add->ztype;
    t->iso = false;
    TRY(failures_open(scope, dots.semiring.multiply, dots.semiring.add, UINT64_MAX, &failures));
    TRY(buffer_new(scope, t->count, 1, &sums.present));
    TRY(buffer_new(scope, t->count, t->type->size, &sums.values));
    TRY(launch_dots(scope, &dots, mask, t, failures.status, NULL, &sums));
    TRY(failures_check(&failures));
    t->values = sums.values;
    return keep_flagged(scope, t, sums.present);
}

GrB_Info repair_rows(Scope *scope, RowDots dots, const StoredMask *mask, const Buffer *had, Entries *t) {
    Buffer *answer = NULL;
    Status emptied;
    if (!had && t->present) TRY(status_new(scope, 1, &answer));
    TRY(launch_dots(scope, &dots, mask, NULL, answer, had, t));
    if (t->present) t->count = COUNT_UNKNOWN;
    if (!answer) return GrB_SUCCESS;
    TRY(status_read(answer, &emptied));
    if (!emptied.flags) *t = full_vector(t->type, t->ncols, t->wide, t->values);
    return GrB_SUCCESS;
}
