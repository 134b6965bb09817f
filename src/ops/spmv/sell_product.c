/* The product of a matrix's SELL form and a full vector. */
#include "ops/spmv/pull.h"

#include "kernel_sources.h"

static GrB_Info add_splits(Scope *scope, const Pull *pull, const Sell *sell, const Buffer *partials) {
    Prelude prelude;
    Program *program;
    ArgList args;
    pull_prelude(pull, &prelude);
    sell_prelude(&prelude, scope->context->tuning);
    TRY(program_get(scope, kernel_ops_spmv_sell_splits, &prelude, &program));
    args_begin(&args, ARGS(U32(sell->splits[true]), BUF(sell->buffers[LONG_SPLITS]), U32(sell->splits[false]),
                           BUF(sell->buffers[SHORT_SPLITS]), BUF(partials)));
    append_output_args(&args, pull);
    return launch(scope, program, "add_splits",
                  sell->splits[true] + groups_for_items(scope, program, sell->splits[false]), args.items, args.count);
}

static GrB_Info slices_program(Scope *scope, const Pull *pull, const Sell *sell, Program **program) {
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    const bool scatters = is_scattered(tuning, &pull->plan->survey);
    Prelude prelude;
    pull_prelude(pull, &prelude);
    sell_prelude(&prelude, tuning);
    prelude_flag(&prelude, "BUILT_IN", pull->semiring.add->formula && pull->semiring.multiply->formula);
    prelude_flag(&prelude, "HAS_NEAR", sell->has_near);
    prelude_flag(&prelude, "HAS_FAR", sell->has_far);
    prelude_flag(&prelude, "STREAMING", scatters); /* a mesh is faster with plain loads */
    prelude_number(&prelude, "DEPTH", scatters ? tuning->scattered_depth : tuning->mesh_depth);
    prelude_number(&prelude, "RUN", sell->run);
    prelude_number(&prelude, "RUN_DEPTH", sell->run > 1 ? divide_up(tuning->run_depth, sell->run) * sell->run : 1);
    if (scatters) prelude.work_group = group_for_product(context, &pull->plan->survey);
    return program_get(scope, kernel_ops_spmv_sell_product, &prelude, program);
}

GrB_Info spmv_sell(Scope *scope, Pull *pull, const Form *form) {
    const Sell *sell = form->layout;
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    Buffer *const *buffers = sell->buffers;
    const uint64_t slices = sell->pieces / tuning->slice_width / tuning->slice_lanes;
    Buffer *partials = NULL;
    if (sell->splits[false] || sell->splits[true])
        TRY(buffer_new(scope, sell->pieces, pull->semiring.add->ztype->size, &partials));
    Program *program;
    ArgList args;
    TRY(slices_program(scope, pull, sell, &program));
    args_begin(&args, ARGS(U32(slices), BUF(buffers[SLICE_STARTS]),
                           BUF(sell->has_near || sell->run > 1 ? buffers[COLUMN_STARTS] : NULL),
                           BUF(buffers[PIECE_TARGETS]), BUF(buffers[PIECE_LENGTHS]), BUF(buffers[SLICED_COLS]),
                           BUF(buffers[TILE_WINDOWS]), BUF(form->values), BUF(pull->x.values), BUF(partials)));
    append_output_args(&args, pull);
    const uint64_t items = larger(slices * tuning->slice_lanes, items_for_empty_rows(context, pull));
    if (!partials) return launch_product(scope, pull, program, "multiply_slices", items, &args, true);
    TRY(launch(scope, program, "multiply_slices", groups_for_items(scope, program, items), args.items, args.count));
    return add_splits(scope, pull, sell, partials);
}
