/* The product of a matrix's SELL form and a full vector. */
#include "ops/spmv/hot_columns.h"
#include "ops/spmv/pull.h"
#include "primitives/array.h"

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

/* If x has larger values than the panels were made for, only some of a panel's fit. */
static uint64_t cached_values(clgb_Context context, const Pull *pull, const Sell *sell) {
    return pull->x.iso ? 0 : smaller(sell->panel_width, panel_room(context) / pull->x.type->size);
}

static GrB_Info slices_program(Scope *scope, const Pull *pull, const Sell *sell, bool packed, Program **program) {
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    const uint64_t cached = cached_values(context, pull, sell);
    const bool scatters = sell->panels || is_scattered(tuning, &pull->plan->survey);
    Prelude prelude;
    pull_prelude(pull, &prelude);
    sell_prelude(&prelude, tuning);
    prelude_flag(&prelude, "BUILT_IN", pull->semiring.add->formula && pull->semiring.multiply->formula);
    prelude_flag(&prelude, "HAS_NEAR", sell->has_near);
    prelude_flag(&prelude, "HAS_FAR", sell->has_far);
    prelude_flag(&prelude, "PACKED", packed);
    prelude_flag(&prelude, "STREAMING", scatters); /* a mesh is faster with plain loads */
    prelude_number(&prelude, "DEPTH", scatters ? tuning->scattered_depth : tuning->mesh_depth);
    prelude_number(&prelude, "CACHED", cached);
    prelude_number(&prelude, "HOT", sell->panel_width * sell->panels);
    prelude_number(&prelude, "WARM", cached + tuning->warm_bytes / pull->x.type->size);
    prelude.work_group = cached ? panel_group(context) : scatters ? group_for_product(context, &pull->plan->survey) : 0;
    return program_get(scope, kernel_ops_spmv_sell_product, &prelude, program);
}

GrB_Info spmv_sell(Scope *scope, const Pull *pull, const Form *form) {
    const Sell *sell = form->layout;
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    Buffer *const *buffers = sell->buffers;
    const uint64_t slices = sell->pieces / tuning->slice_width / tuning->slice_lanes;
    /* With a single panel, the launch that packs the hot values would cost more than it saves. */
    Buffer *packed = NULL;
    if (sell->panels > 1 && !pull->x.iso)
        TRY(array_gather(scope, false, pull->x.values, pull->x.type->size, buffers[HOTTEST_COLUMNS],
                         sell->panel_width * sell->panels, &packed));
    Buffer *partials = NULL;
    if (sell->splits[false] || sell->splits[true])
        TRY(buffer_new(scope, sell->pieces, pull->semiring.add->ztype->size, &partials));
    Program *program;
    ArgList args;
    TRY(slices_program(scope, pull, sell, packed != NULL, &program));
    args_begin(&args, ARGS(U32(slices), BUF(buffers[SLICE_STARTS]), BUF(sell->has_near ? buffers[COLUMN_STARTS] : NULL),
                           BUF(buffers[PIECE_TARGETS]), BUF(buffers[PIECE_LENGTHS]), BUF(buffers[SLICED_COLS]),
                           BUF(buffers[TILE_WINDOWS]), BUF(form->values), BUF(pull->x.values), BUF(packed),
                           BUF(buffers[HOTTEST_COLUMNS]), BUF(partials), BUF(buffers[PANEL_JOBS])));
    append_output_args(&args, pull);
    const uint64_t items = larger(slices * tuning->slice_lanes, items_for_empty_rows(context, pull));
    TRY(launch(scope, program, "multiply_slices",
               cached_values(context, pull, sell) ? sell->jobs : groups_for_items(scope, program, items), args.items,
               args.count));
    return partials ? add_splits(scope, pull, sell, partials) : GrB_SUCCESS;
}
