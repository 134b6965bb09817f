#include "primitives/gather_step.h"

#include "algebra/prelude.h"
#include "primitives/step.h"

#include "kernel_sources.h"

GrB_Info gather_step(Scope *scope, const Entries *dense, const Entries *list, Entries *result) {
    const GrB_Type type = dense->type;
    Prelude prelude;
    Program *program;
    Buffer *ncols;
    Buffer *nrows = NULL;
    Buffer *outputs[STEP_OUTPUTS];
    prelude_open(&prelude, list->wide);
    prelude_type(&prelude, "Result", type);
    TRY(program_get(scope, kernel_primitives_gather_step, &prelude, &program));
    TRY(buffer_force(list->cols));
    TRY(buffer_force(list->offsets));
    TRY(literal_new(scope, &dense->ncols, sizeof dense->ncols, &ncols));
    if (list->offsets) TRY(literal_new(scope, &dense->nrows, sizeof dense->nrows, &nrows));
    const Step step = {STEP_GATHER,
                       program,
                       list->count,
                       {[GATHERED_COLS] = list->cols,
                        [GATHERED_OFFSETS] = list->offsets,
                        [DENSE_NCOLS] = ncols,
                        [DENSE_NROWS] = nrows,
                        [DENSE_VALUES] = dense->values,
                        [DENSE_PRESENT] = dense->present},
                       {type->size, dense->present != NULL},
                       type->size,
                       .is_eager = list->count == 1,
                       .traits.iso = {[DENSE_NCOLS] = true, [DENSE_NROWS] = true}};
    const Launch alone = {program, "gather_slots", groups_to_spread(scope, program, list->count),
                          ARGS(IDX(list->count), BUF(list->offsets), BUF(list->cols), IDX(dense->nrows),
                               IDX(dense->ncols), BUF(dense->values), BUF(dense->present), OUTPUT_ARG(OUTPUT_VALUES),
                               OUTPUT_ARG(OUTPUT_PRESENT))};
    TRY(step_run(scope, &step, &alone, 1, outputs));
    *result = *list;
    result->type = type;
    result->iso = false;
    result->values = outputs[OUTPUT_VALUES];
    result->present = outputs[OUTPUT_PRESENT];
    return GrB_SUCCESS;
}
