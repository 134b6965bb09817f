#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/pull.h"
#include "primitives/scan.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <stdlib.h>

static void diagonals_destroy(void *object) {
    Diagonals *form = object;
    release(form->starts);
    release(form->diagonals);
    release(form->values);
    free(form);
}

static GrB_Info merge_rows(Scope *scope, Program *program, const Entries *a, const Diagonals *form) {
    return launch(scope, program, "merge_diagonals", form->slices,
                  ARGS(U32(a->nrows), BUF(a->offsets), BUF(a->cols), BUF(a->values), BUF(form->starts),
                       BUF(form->diagonals), BUF(form->values)));
}

static GrB_Info derive_diagonals(Scope *scope, Store *matrix, void **derived) {
    Entries a = matrix->entries;
    Diagonals form = {.slices = divide_up(a.nrows, SLICE_ROWS)};
    Prelude prelude;
    Program *program;
    TRY(convert_layout(scope, &a, LAYOUT_CSR));
    TRY(prelude_open(scope, false, &prelude));
    prelude_bytes(&prelude, "Item", a.type->size);
    prelude.work_group = smaller(scope->context->work_group, SLICE_ROWS);
    TRY(program_get(scope, kernel_ops_spmv_diagonals, &prelude, &program));
    TRY(buffer_new(scope, form.slices + 1, sizeof(uint32_t), &form.starts));
    TRY(merge_rows(scope, program, &a, &form));
    TRY(scan_and_read(scope, false, form.starts, form.slices, &form.count));
    TRY(buffer_new(scope, form.count, sizeof(Diagonal), &form.diagonals));
    if (!a.iso) TRY(buffer_new(scope, a.count, a.type->size, &form.values));
    TRY(merge_rows(scope, program, &a, &form));

    Diagonals *kept = scope_new(scope, sizeof *kept, diagonals_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = form;
    shared_init(&kept->shared, diagonals_destroy);
    retain(kept->starts);
    retain(kept->diagonals);
    retain(kept->values);
    *derived = kept;
    return GrB_SUCCESS;
}

GrB_Info diagonals_of(Scope *scope, Store *matrix, const Diagonals **diagonals) {
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_DIAGONALS, derive_diagonals, &derived));
    *diagonals = derived;
    return GrB_SUCCESS;
}

/* The mean slice is taken in equal helpings. */
static uint64_t depth_for(const Tuning *tuning, const Diagonals *form) {
    const uint64_t mean = divide_up(form->count, form->slices);
    return divide_up(mean, divide_up(mean, tuning->diagonal_depth));
}

GrB_Info spmv_diagonals(Scope *scope, const Pull *pull, const Diagonals *diagonals) {
    Prelude prelude;
    Program *program;
    TRY(pull_prelude(scope, pull, &prelude));
    prelude_number(&prelude, "DEPTH", depth_for(scope->context->tuning, diagonals));
    TRY(program_get(scope, kernel_ops_spmv_diagonal_product, &prelude, &program));
    ArgList args;
    args_begin(&args, ARGS(U32(pull->a.nrows), BUF(diagonals->starts), BUF(diagonals->diagonals),
                           BUF(pull->a.iso ? pull->a.values : diagonals->values), BUF(pull->x.values)));
    append_output_args(&args, pull);
    return launch(scope, program, "multiply_diagonals",
                  groups_for_items(scope, program, diagonals->slices * SLICE_ROWS / 2), args.items, args.count);
}
