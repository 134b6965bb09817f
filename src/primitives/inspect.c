#include "primitives/inspect.h"

#include "runtime/status.h"

#include "kernel_sources.h"

GrB_Info inspect_tuples(Scope *scope, const Entries *tuples, uint32_t *findings) {
    Program *program;
    Buffer *answer;
    Status status;
    TRY(program_for_width(scope, kernel_primitives_inspect, tuples->wide, &program));
    TRY(status_new(scope, tiles_of(tuples->count), &answer));
    TRY(launch(scope, program, "inspect", tiles_of(tuples->count),
               ARGS(IDX(tuples->nrows), IDX(tuples->ncols), IDX(tuples->count), BUF(tuples->rows), BUF(tuples->cols),
                    BUF(answer))));
    TRY(status_read(answer, &status));
    *findings = status.flags;
    return GrB_SUCCESS;
}
