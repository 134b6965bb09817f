/* The general product: any mask, any x, straight from the matrix's own arrays, in one launch. */
#include "ops/spmv/chunk.h"
#include "ops/spmv/pull.h"

#include "kernel_sources.h"

/* Who folds one chunk together: a warp, through shuffles; a work-group, through local memory; or one work-item. */
static size_t choose_team(clgb_Context context, const Pull *pull, Prelude *prelude) {
    const Tuning *tuning = context->tuning;
    const size_t sum_size = pull->semiring.add->ztype->size;
    const size_t group = group_for_product(context, &pull->plan->survey);
    const bool warps = has_warps(context, group);
    const size_t team = warps ? WARP : group;
    const size_t staged_bytes = (sum_size + 1) * tuning->stage_per_lane;
    const size_t passed_bytes = warps ? 0 : (sum_size + 2 * sizeof(uint64_t)) * 5 / 4;
    const bool fits = group * (staged_bytes + passed_bytes) <= context->info->local_memory_bytes / 2;
    if (!context->info->is_gpu || team == 1 || team > tuning->largest_team || !fits) return 1;
    const bool has_small_values = larger(pull->a.iso ? 0 : pull->a.type->size, sum_size) <= sizeof(float);
    prelude->work_group = group;
    prelude_define(prelude, "TEAM_KIND", warps ? "TEAM_WARP" : "TEAM_GROUP");
    prelude_number(prelude, "RUN", has_small_values ? tuning->chunk_run : tuning->large_value_run);
    prelude_number(prelude, "STAGE", tuning->stage_per_lane * team);
    return team;
}

GrB_Info spmv_segmented(Scope *scope, const Pull *pull) {
    const clgb_Context context = scope->context;
    const SpmvPlan *plan = pull->plan;
    const size_t sum_size = pull->semiring.add->ztype->size;
    Prelude prelude;
    Program *program;
    Failures failures;
    TRY(failures_open(scope, pull->semiring.multiply, pull->semiring.add, pull->a.count, &failures));
    pull_prelude(pull, &prelude);
    prelude_flag(&prelude, "X_IS_DENSE", is_dense(&pull->x));
    const size_t team = choose_team(context, pull, &prelude);
    if (is_serial(context)) prelude.work_group = 1;
    TRY(program_get(scope, team == 1 ? kernel_ops_spmv_segmented_solo : kernel_ops_spmv_segmented, &prelude, &program));
    Buffer *mailboxes = plan->mailboxes;
    if (mailboxes && sum_size > LARGEST_MAILED_VALUE)
        TRY(buffer_new_zeroed(scope, plan->chunks, MAILBOX_WORDS(sum_size) * sizeof(uint32_t), &mailboxes));

    ArgList args;
    args_begin(&args, ARGS(IDX(pull->a.count), IDX(plan->stride), BUF(pull->a.cols), BUF(pull->a.values),
                           BUF(plan->row_ends), BUF(plan->row_ids), U32(pull->by_rank), BUF(plan->links),
                           BUF(mailboxes), BUF(failures.status), BUF(pull->x.values)));
    append_output_args(&args, pull);
    if (!pull->complete) {
        const KernelMask admitted = kernel_mask(&pull->mask);
        args_append(&args, ARGS(BUF(pull->x.cols), BUF(pull->x.present), U32(pull->x.layout), IDX(pull->x.count),
                                MASK_ARGS(admitted)));
    }
    const uint64_t items =
        larger(plan->chunks * smaller(team, group_size_of(scope, program)), items_for_empty_rows(context, pull));
    TRY(launch(scope, program, "multiply_chunks", groups_for_items(scope, program, items), args.items, args.count));
    return failures_check(&failures);
}
