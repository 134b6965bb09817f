/* The general product: any mask, any x, straight from the matrix's own arrays, in one launch. */
#include "ops/spmv/pull.h"

#include "kernel_sources.h"

/* Who folds one chunk together: a warp, through shuffles; a work-group, through local memory; or one work-item. */
static size_t choose_team(clgb_Context context, const Pull *pull, uint32_t stage, Prelude *prelude) {
    const Tuning *tuning = context->tuning;
    const size_t sum_size = pull->semiring.add->ztype->size;
    size_t group = group_for_product(context, &pull->plan->survey);
    const bool warps = has_warps(context, group);
    const size_t team = warps ? WARP : group;
    const size_t staged_bytes = (sum_size + 1) * stage;
    const size_t passed_bytes = warps ? 0 : (sum_size + 2 * sizeof(uint64_t)) * 5 / 4;
    const size_t largest_group = context->info->local_memory_bytes / 2 / (staged_bytes + passed_bytes);
    while (group > largest_group && group / 2 >= context->work_group) group /= 2;
    if (!context->info->is_gpu || team == 1 || team > tuning->largest_team || group > largest_group) return 1;
    /* Long runs take more registers, which for a band is a gain: fewer groups then share the cache. */
    const size_t value_size = larger(pull->a.iso ? 0 : pull->a.type->size, sum_size);
    const bool has_long_runs =
        value_size <= (warps && is_banded(tuning, &pull->plan->survey) ? sizeof(double) : sizeof(float));
    prelude->work_group = group;
    prelude_define(prelude, "TEAM_KIND", warps ? "TEAM_WARP" : "TEAM_GROUP");
    prelude_number(prelude, "RUN", has_long_runs ? tuning->chunk_run : tuning->large_value_run);
    prelude_number(prelude, "STAGE", stage * team);
    return team;
}

static uint32_t stage_for(clgb_Context context, const Pull *pull) {
    const Tuning *tuning = context->tuning;
    const bool has_long_rows = pull->a.count / pull->plan->filled_rows >= tuning->short_stage_row;
    return has_long_rows && has_warps(context, context->work_group) ? 1 : tuning->stage_per_lane;
}

/* `bundle` may be NULL, and `block_pieces` is 0 unless the entries are pieces with layers. */
static GrB_Info fold_chunks(Scope *scope, Pull *pull, const Bundle *bundle, uint64_t block_pieces) {
    const clgb_Context context = scope->context;
    const SpmvPlan *plan = pull->plan;
    const size_t sum_size = pull->semiring.add->ztype->size;
    Prelude prelude;
    Program *program;
    Failures failures;
    const Buffer *holes;
    TRY(holes_in_rows(scope, pull->left_out, &pull->a, plan, &holes));
    TRY(failures_open(scope, pull->semiring.multiply, pull->semiring.add, pull->a.count, &failures));
    pull_prelude(pull, &prelude);
    prelude_flag(&prelude, "X_IS_DENSE", is_dense(&pull->x));
    prelude_flag(&prelude, "BY_RANK", pull->by_rank);
    prelude_flag(&prelude, "CAN_FAIL", failures.status);
    prelude_flag(&prelude, "BUNDLED", bundle);
    prelude_flag(&prelude, "HAS_HOLES", holes);
    prelude_flag(&prelude, "HAS_LAYERS", block_pieces);
    const size_t team =
        choose_team(context, pull, block_pieces ? context->tuning->layer_stage : stage_for(context, pull), &prelude);
    if (is_serial(context)) prelude.work_group = 1;
    TRY(program_get(scope, team == 1 ? kernel_ops_spmv_segmented_solo : kernel_ops_spmv_segmented, &prelude, &program));
    Buffer *links;
    TRY(links_for(scope, plan, pull->a.wide, sum_size, &links));

    ArgList args;
    args_begin(&args, ARGS(IDX(pull->a.count), IDX(plan->stride)));
    if (bundle)
        args_append(&args, ARGS(BUF(bundle->buffer), U64(bundle->places)));
    else
        args_append(&args,
                    ARGS(BUF(pull->a.cols), BUF(pull->a.values), BUF(plan->row_ends), BUF(plan->row_ids), BUF(links)));
    args_append(&args, ARGS(BUF(pull->x.values)));
    append_output_args(&args, pull);
    if (failures.status) args_append(&args, ARGS(BUF(failures.status)));
    if (holes) args_append(&args, ARGS(HOLES_ARGS(holes, exact_identity(pull->semiring))));
    if (block_pieces) args_append(&args, ARGS(U32(block_pieces)));
    if (!pull->complete) {
        const KernelMask admitted = kernel_mask(&pull->mask);
        args_append(&args, ARGS(BUF(pull->x.cols), BUF(pull->x.present), U32(pull->x.layout), IDX(pull->x.count),
                                MASK_ARGS(admitted)));
    }
    const uint64_t items =
        larger(plan->chunks * smaller(team, group_size_of(scope, program)), items_for_empty_rows(context, pull));
    TRY(launch_product(scope, pull, program, "multiply_chunks", items, &args,
                       !links || (team > 1 && has_warps(context, prelude.work_group))));
    return failures_check(&failures);
}

GrB_Info spmv_segmented(Scope *scope, Pull *pull, const Bundle *bundle) { return fold_chunks(scope, pull, bundle, 0); }

/* The layers stand for x, and the blocks' jobs for the columns. */
GrB_Info fold_layers(Scope *scope, const Pull *pull, const Layers *layers) {
    const GrB_Type type = pull->semiring.add->ztype;
    const Operator first = first_of(type);
    Pull pieces = *pull;
    pieces.semiring = (Semiring){pull->semiring.add, &first, .flipped = true};
    pieces.a = (Entries){type,        .nrows = pull->a.nrows,     .count = layers->pieces,
                         .iso = true, .cols = layers->block_jobs, .values = layers->sums};
    pieces.x = full_vector(type, layers->pieces, false, layers->sums);
    pieces.plan = layers->plan;
    pieces.left_out = NULL;
    pieces.replay = NULL;
    pieces.may_wait = false; /* a chain is quicker by itself than at the end of this kernel */
    return fold_chunks(scope, &pieces, NULL, layers->block_pieces);
}
