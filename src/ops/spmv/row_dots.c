#include "ops/spmv/row_dots.h"

#include "algebra/prelude.h"
#include "primitives/failures.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

static GrB_Info launch_dots(Scope *scope, RowDots *dots, const StoredMask *stored_mask, Entries *listed,
                            const Buffer *status, const Entries *sums) {
    KernelMask mask;
    DeviceLog changes;
    Prelude prelude;
    Program *program;
    TRY(convert_to_one_width(scope, (Entries *[]){&dots->a, &dots->x, listed, NULL}, 0));
    TRY(view_mask(scope, stored_mask, dots->a.wide, &mask));
    TRY(delta_on_device(scope, dots->delta, &changes));
    prelude_open(&prelude, dots->a.wide);
    prelude_semiring(&prelude, dots->semiring, dots->a.type, dots->x.type);
    const bool shares_rows = dots->longest_row > scope->context->tuning->longest_whole_row;
    const uint64_t count = listed ? listed->count : changes.count;
    prelude_flag(&prelude, "SHARES_ROWS", shares_rows);
    prelude.work_group = scope->context->work_group;
    TRY(program_get(scope, kernel_ops_spmv_row_dots, &prelude, &program));
    return launch(scope, program, "multiply_listed_rows", shares_rows ? count : groups_for_items(scope, program, count),
                  ARGS(IDX(count), BUF(listed ? listed->cols : NULL), CHANGES_ARGS(&changes), OPERAND_ARGS(&dots->a),
                       OPERAND_ARGS(&dots->x), MASK_ARGS(mask), BUF(status), BUF(sums->present), BUF(sums->values)));
}

GrB_Info dot_listed_rows(Scope *scope, RowDots dots, const StoredMask *mask, Entries *t) {
    Entries sums = {0};
    Failures failures;
    t->type = dots.semiring.add->ztype;
    t->iso = false;
    TRY(failures_open(scope, dots.semiring.multiply, dots.semiring.add, UINT64_MAX, &failures));
    TRY(buffer_new(scope, t->count, 1, &sums.present));
    TRY(buffer_new(scope, t->count, t->type->size, &sums.values));
    TRY(launch_dots(scope, &dots, mask, t, failures.status, &sums));
    TRY(failures_check(&failures));
    t->values = sums.values;
    return keep_flagged(scope, t, sums.present);
}

GrB_Info repair_rows(Scope *scope, RowDots dots, const StoredMask *mask, bool was_full, Entries *t) {
    Buffer *answer = NULL;
    Status emptied;
    if (was_full && t->present) TRY(status_new(scope, 1, &answer));
    TRY(launch_dots(scope, &dots, mask, NULL, answer, t));
    if (t->present) t->count = COUNT_UNKNOWN;
    if (!answer) return GrB_SUCCESS;
    TRY(status_read(answer, &emptied));
    if (!emptied.flags) *t = full_vector(t->type, t->ncols, t->wide, t->values);
    return GrB_SUCCESS;
}
