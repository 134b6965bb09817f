#include "primitives/map.h"

#include "algebra/prelude.h"
#include "primitives/failures.h"
#include "primitives/host.h"

#include "kernel_sources.h"

static void describe_operand(Prelude *prelude, const char *alias, const char *cast, GrB_Type to, GrB_Type from) {
    prelude_type(prelude, alias, to == &type_IGNORED ? to : from);
    prelude_cast(prelude, cast, to, to == &type_IGNORED ? to : from);
}

#define MAP_OPERAND_ARGS(o) BUF((o).values), IDX((o).iso ? 0 : UINT64_MAX), BUF((o).rows), BUF((o).cols)

GrB_Info map_values(Scope *scope, const Mapping *m, GrB_Type result_type, Buffer **result) {
    const Operator *op = m->op;
    if (runs_on_host(op)) return map_on_host(scope, m, result_type, result);
    Prelude prelude;
    Program *program;
    Failures failures;
    TRY(prelude_open(scope, m->wide, &prelude));
    describe_operand(&prelude, "Left", "left_to_x", op->xtype, m->x.type);
    describe_operand(&prelude, "Right", "right_to_y", op->ytype, m->y.type);
    prelude_flag(&prelude, "READS_LEFT", op->xtype != &type_IGNORED);
    prelude_flag(&prelude, "READS_RIGHT", op->ytype != &type_IGNORED);
    prelude_flag(&prelude, "POSITIONAL", op->positional);
    prelude_type(&prelude, "Z", op->ztype);
    prelude_type(&prelude, "Result", result_type);
    prelude_cast(&prelude, "z_to_result", result_type, op->ztype);
    prelude_operator(&prelude, "operate", op);
    TRY(program_get(scope, kernel_primitives_map, &prelude, &program));
    TRY(failures_open(scope, op, NULL, m->count, &failures));
    TRY(buffer_new(scope, m->count, result_type->size, result));
    TRY(launch(scope, program, "map", tiles_of(m->count),
               ARGS(IDX(m->count), BUF(m->present), MAP_OPERAND_ARGS(m->x), MAP_OPERAND_ARGS(m->y),
                    BUF(failures.status), BUF(*result))));
    return failures_check(&failures);
}
