/* The product of a reused matrix and a full vector. */
#include "ops/product.h"

#include "primitives/array.h"

#include "kernel_sources.h"

enum { ENTRIES_PER_HOT_VALUE = 8 }; /* the work that pays for one more copy of the hot values */
enum { LOCAL_RESERVE = 64 }; /* compilers keep a little local memory for themselves */

static GrB_Info add_splits(Scope *scope, const Product *p, const Slices *slices, const Buffer *partials, const Entries *t) {
    const uint64_t groups = slices->splits[true] + divide_up(slices->splits[false], scope->context->work_group);
    if (groups == 0) return GrB_SUCCESS;
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, false, &prelude));
    slices_prelude(&prelude, scope->context->tuning, COLUMNS_PLAIN);
    prelude_type(&prelude, "TValue", t->type);
    prelude_operator(&prelude, "add", p->semiring->add->op);
    TRY(program_get(scope, kernel_ops_spmv_splits, &prelude, &program));
    return launch(scope, program, "add_splits", groups,
                  ARGS(U32(slices->splits[true]), BUF(slices->buffers[LONG_SPLITS]), U32(slices->splits[false]),
                       BUF(slices->buffers[SHORT_SPLITS]), BUF(partials), BUF(t->values)));
}

GrB_Info multiply_slices(Scope *scope, const Product *p, const Slices *slices, const Entries *t) {
    const clgb_DeviceInfo *device = scope->context->info;
    const Tuning *tuning = scope->context->tuning;
    Buffer *const *buffers = slices->buffers;
    const uint64_t count = slices->pieces / tuning->slice_width / tuning->slice_lanes;
    uint64_t groups = divide_up(count * tuning->slice_lanes, scope->context->work_group);
    Buffer *x = p->x.values;
    Prelude prelude;
    TRY(product_prelude(scope, p, &prelude));
    slices_prelude(&prelude, tuning, slices->form);
    prelude_flag(&prelude, "X_IS_ISO", p->x.iso);
    /* A few large groups, since each pays for its own copy of the hot values. */
    const size_t hot_group = smaller(tuning->hot_group, device->max_work_group) / tuning->slice_lanes * tuning->slice_lanes;
    uint64_t hot = 0;
    if (slices->form == COLUMNS_RANKED && !p->x.iso) {
        if (hot_group) hot = smaller(tuning->hot_bytes, device->local_memory_bytes - LOCAL_RESERVE) / p->x.type->size;
        TRY(array_gather(scope, false, x, p->x.type->size, buffers[COLUMN_KEY], slices->used_cols, &x));
    }
    if (hot) {
        prelude.work_group = hot_group;
        const uint64_t worthwhile = p->a.count / device->compute_units / hot / ENTRIES_PER_HOT_VALUE;
        groups = device->compute_units * larger(1, smaller(worthwhile, tuning->hot_groups_per_unit));
    }
    text_printf(prelude.settings, "#define DEPTH %u\n#define HOT %" PRIu64 "\n", slices->form == COLUMNS_WINDOWED ? tuning->mesh_depth : tuning->scattered_depth, hot);
    Program *program;
    Buffer *partials = NULL;
    TRY(program_get(scope, kernel_ops_spmv_sliced, &prelude, &program));
    if (slices->splits[false] || slices->splits[true]) TRY(buffer_new(scope, slices->pieces, t->type->size, &partials));
    TRY(launch(scope, program, "multiply_slices", groups,
               ARGS(U32(count), BUF(buffers[SLICE_STARTS]), BUF(buffers[PIECE_TARGETS]), BUF(buffers[PIECE_LENGTHS]),
                    BUF(buffers[SLICED_COLS]), BUF(slices->form == COLUMNS_WINDOWED ? buffers[COLUMN_KEY] : NULL), BUF(p->a.iso ? p->a.values : buffers[SLICED_VALUES]),
                    BUF(x), U32(slices->used_cols), BUF(t->values), BUF(partials))));
    return add_splits(scope, p, slices, partials, t);
}
