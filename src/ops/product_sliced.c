/* The product of a reused matrix and a full vector. */
#include "ops/product.h"

#include "primitives/array.h"

#include "kernel_sources.h"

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
    const uint64_t items = slices->pieces / tuning->slice_width;
    uint64_t groups = divide_up(items, scope->context->work_group);
    Buffer *x = p->x.values;
    Prelude prelude;
    TRY(product_prelude(scope, p, &prelude));
    slices_prelude(&prelude, tuning, slices->form);
    prelude_flag(&prelude, "X_IS_ISO", p->x.iso);
    text_printf(prelude.settings, "#define WIDTH %u\n#define DEPTH %u\n", tuning->slice_width, tuning->slice_depth);
    if (slices->form == COLUMNS_RANKED) {
        /* A few large groups, since each pays for its own copy of the hot values. */
        const uint64_t hot_bytes = smaller(tuning->hot_bytes, device->local_memory_bytes - LOCAL_RESERVE);
        text_printf(prelude.settings, "#define HOT %" PRIu64 "\n", larger(1, hot_bytes / p->x.type->size));
        prelude.work_group = smaller(tuning->hot_group, device->max_work_group);
        groups = (uint64_t)device->compute_units * tuning->hot_groups_per_unit;
        if (!p->x.iso) TRY(array_gather(scope, false, x, p->x.type->size, buffers[COLUMN_KEY], slices->used_cols, &x));
    }
    Program *program;
    Buffer *partials = NULL;
    TRY(program_get(scope, kernel_ops_spmv_sliced, &prelude, &program));
    if (slices->splits[false] || slices->splits[true]) TRY(buffer_new(scope, slices->pieces, t->type->size, &partials));
    TRY(launch(scope, program, "multiply_slices", groups,
               ARGS(U32(items), BUF(buffers[SLICE_STARTS]), BUF(buffers[PIECE_TARGETS]), BUF(buffers[PIECE_LENGTHS]),
                    BUF(buffers[SLICED_COLS]), BUF(buffers[COLUMN_KEY]), BUF(p->a.iso ? p->a.values : buffers[SLICED_VALUES]),
                    BUF(x), U32(slices->used_cols), BUF(t->values), BUF(partials))));
    return add_splits(scope, p, slices, partials, t);
}
