#include "primitives/fold.h"

#include "algebra/prelude.h"

#include "kernel_sources.h"

GrB_Info fold_runs(Scope *scope, GrB_BinaryOp op, const Entries *values, const Buffer *starts, uint64_t runs,
                   Buffer **result) {
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, values->wide, &prelude));
    prelude_type(&prelude, "Value", values->type);
    prelude_type(&prelude, "Z", op->ztype);
    prelude_cast(&prelude, "value_to_z", op->ztype, values->type);
    prelude_cast(&prelude, "value_to_y", op->ytype, values->type);
    prelude_cast(&prelude, "z_to_x", op->xtype, op->ztype);
    prelude_operator(&prelude, "operate", op);
    TRY(program_get(scope, kernel_primitives_fold, &prelude, &program));
    const Buffer *inputs = values->values; /* `result` may point at that field */
    TRY(buffer_new(scope, runs, op->ztype->size, result));
    return launch(scope, program, "fold_runs", tiles_of(runs),
                  ARGS(IDX(runs), BUF(starts), IDX(values->count), BUF(inputs), IDX(value_step(values)), BUF(*result)));
}
