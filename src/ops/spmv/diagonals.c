#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/pull.h"
#include "primitives/scan.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <stdlib.h>

static void diagonals_destroy(void *object) {
    Diagonals *layout = object;
    release(layout->starts);
    release(layout->diagonals);
    release(layout->offsets);
    free(layout);
}

static GrB_Info builder_for(Scope *scope, const Entries *a, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_bytes(&prelude, "Item", a->type->size);
    prelude.work_group = smaller(scope->context->work_group, SLICE_ROWS);
    return program_get(scope, kernel_ops_spmv_diagonals, &prelude, program);
}

static GrB_Info merge_rows(Scope *scope, Program *program, const Entries *a, const Diagonals *layout) {
    return launch(scope, program, "merge_diagonals", layout->slices,
                  ARGS(U32(a->nrows), BUF(a->offsets), BUF(a->cols), BUF(layout->starts), BUF(layout->diagonals)));
}

static GrB_Info derive_layout(Scope *scope, Store *matrix, void **derived) {
    Entries a = matrix->entries;
    Diagonals layout = {.slices = divide_up(a.nrows, SLICE_ROWS)};
    Program *program;
    TRY(convert_layout(scope, &a, LAYOUT_CSR));
    TRY(builder_for(scope, &a, &program));
    TRY(buffer_new(scope, layout.slices + 1, sizeof(uint32_t), &layout.starts));
    TRY(merge_rows(scope, program, &a, &layout));
    TRY(scan_and_read(scope, false, layout.starts, layout.slices, &layout.count));
    TRY(buffer_new(scope, layout.count, sizeof(Diagonal), &layout.diagonals));
    TRY(merge_rows(scope, program, &a, &layout));

    Diagonals *kept = scope_new(scope, sizeof *kept, diagonals_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = layout;
    shared_init(&kept->shared, diagonals_destroy);
    retain(kept->starts);
    retain(kept->diagonals);
    kept->offsets = retain(a.offsets);
    *derived = kept;
    return GrB_SUCCESS;
}

static GrB_Info derive_form(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    void *found;
    TRY(pattern_derived(scope, matrix, CACHE_DIAGONALS, derive_layout, &found));
    if (a->iso) return form_new(scope, found, a->values, derived);
    const Diagonals *layout = found;
    Program *program;
    Buffer *values;
    TRY(builder_for(scope, a, &program));
    TRY(buffer_new(scope, a->count, a->type->size, &values));
    TRY(launch(scope, program, "fill_diagonals", layout->slices,
               ARGS(U32(a->nrows), BUF(layout->offsets), BUF(a->values), BUF(layout->starts), BUF(layout->diagonals),
                    BUF(values))));
    return form_new(scope, found, values, derived);
}

GrB_Info diagonals_of(Scope *scope, Store *matrix, const Form **form) {
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_DIAGONALS, derive_form, &derived));
    *form = derived;
    return GrB_SUCCESS;
}

/* The mean slice is taken in equal helpings. */
static uint64_t depth_for(const Tuning *tuning, const Diagonals *form) {
    const uint64_t mean = divide_up(form->count, form->slices);
    return divide_up(mean, divide_up(mean, tuning->diagonal_depth));
}

GrB_Info spmv_diagonals(Scope *scope, Pull *pull, const Form *form) {
    const Diagonals *diagonals = form->layout;
    Prelude prelude;
    Program *program;
    pull_prelude(pull, &prelude);
    prelude_number(&prelude, "DEPTH", depth_for(scope->context->tuning, diagonals));
    TRY(program_get(scope, kernel_ops_spmv_diagonal_product, &prelude, &program));
    ArgList args;
    args_begin(&args, ARGS(U32(pull->a.nrows), BUF(diagonals->starts), BUF(diagonals->diagonals), BUF(form->values),
                           BUF(pull->x.values)));
    append_output_args(&args, pull);
    return launch_product(scope, pull, program, "multiply_diagonals", diagonals->slices * SLICE_ROWS / 2, &args, true);
}
