/* The product of a reused matrix and a full vector. */
#include "ops/product.h"
#include "primitives/array.h"

#include "kernel_sources.h"

static GrB_Info add_splits(Scope *scope, const Product *p, const Slices *slices, const Buffer *partials,
                           const Entries *t) {
    const uint64_t groups = slices->splits[true] + divide_up(slices->splits[false], scope->context->work_group);
    if (groups == 0) return GrB_SUCCESS;
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, false, &prelude));
    slices_prelude(&prelude, scope->context->tuning, COLUMNS_PLAIN);
    prelude_type(&prelude, "TValue", t->type);
    prelude_operator(&prelude, "add", p->ring.add);
    TRY(program_get(scope, kernel_ops_spmv_splits, &prelude, &program));
    return launch(scope, program, "add_splits", groups,
                  ARGS(U32(slices->splits[true]), BUF(slices->buffers[LONG_SPLITS]), U32(slices->splits[false]),
                       BUF(slices->buffers[SHORT_SPLITS]), BUF(partials), BUF(t->values)));
}

GrB_Info multiply_slices(Scope *scope, const Product *p, const Slices *slices, const Entries *t) {
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    Buffer *const *buffers = slices->buffers;
    const uint64_t count = slices->pieces / tuning->slice_width / tuning->slice_lanes;
    uint64_t groups = divide_up(count * tuning->slice_lanes, context->work_group);
    /* If x has larger values than the slices were made for, only some of the hot ones fit. */
    const uint64_t cached = p->x.iso ? 0 : smaller(slices->panel_width, hot_room(context) / p->x.type->size);
    const uint64_t hot = slices->panel_width * slices->panels;
    /* With a single panel, the launch that packs the hot values would cost more than it saves. */
    Buffer *packed = NULL;
    if (slices->panels > 1 && !p->x.iso)
        TRY(array_gather(scope, false, p->x.values, p->x.type->size, buffers[COLUMN_KEY], hot, &packed));
    Prelude prelude;
    TRY(prelude_open(scope, false, &prelude));
    product_prelude(&prelude, p);
    prelude_flag(&prelude, "BUILT_IN", p->ring.add->formulas && p->ring.multiply->formulas);
    slices_prelude(&prelude, tuning, slices->form);
    prelude_flag(&prelude, "X_IS_ISO", p->x.iso);
    prelude_flag(&prelude, "PACKED", packed != NULL);
    text_printf(prelude.settings, "#define DEPTH %u\n#define CACHED %" PRIu64 "\n#define HOT %" PRIu64 "\n",
                slices->form == COLUMNS_WINDOWED ? tuning->mesh_depth : tuning->scattered_depth, cached, hot);
    text_printf(prelude.settings, "#define WARM %" PRIu64 "\n", cached + tuning->warm_bytes / p->x.type->size);
    if (cached) {
        prelude.work_group = hot_group(context);
        groups = slices->jobs;
    }
    Program *program;
    Buffer *partials = NULL;
    TRY(program_get(scope, kernel_ops_spmv_sliced, &prelude, &program));
    if (slices->splits[false] || slices->splits[true]) TRY(buffer_new(scope, slices->pieces, t->type->size, &partials));
    TRY(launch(scope, program, "multiply_slices", groups,
               ARGS(U32(count), BUF(buffers[SLICE_STARTS]), BUF(buffers[PIECE_TARGETS]), BUF(buffers[PIECE_LENGTHS]),
                    BUF(buffers[SLICED_COLS]), BUF(buffers[COLUMN_KEY]), BUF(buffers[PANEL_JOBS]),
                    BUF(p->a.iso ? p->a.values : buffers[SLICED_VALUES]), BUF(p->x.values), BUF(packed), BUF(t->values),
                    BUF(partials))));
    return add_splits(scope, p, slices, partials, t);
}
