#include "primitives/map.h"

#include "algebra/prelude.h"
#include "primitives/failures.h"
#include "primitives/host.h"
#include "primitives/step.h"

#include "kernel_sources.h"

static void describe_operand(Prelude *prelude, const char *alias, const char *cast, GrB_Type to, GrB_Type from) {
    prelude_type(prelude, alias, to == &type_IGNORED ? to : from);
    prelude_cast(prelude, cast, to, to == &type_IGNORED ? to : from);
}

static MapOperand as_read(MapOperand operand, GrB_Type as) {
    if (as == &type_IGNORED) operand.type = as;
    if (as == &type_IGNORED) operand.values = NULL;
    return operand;
}

#define MAP_OPERAND_ARGS(o) BUF((o).values), IDX((o).iso ? 0 : UINT64_MAX), BUF((o).rows), BUF((o).cols)

GrB_Info map_values(Scope *scope, const Mapping *m, GrB_Type result_type, Buffer **result) {
    const Operator *op = m->op;
    if (runs_on_host(op)) return map_on_host(scope, m, result_type, result);
    Prelude prelude;
    Program *program;
    Failures failures;
    prelude_open(&prelude, m->wide);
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
    const MapOperand x = as_read(m->x, op->xtype);
    const MapOperand y = as_read(m->y, op->ytype);
    const Step step = {STEP_MAP,
                       program,
                       m->count,
                       {[LEFT_VALUES] = x.values, [RIGHT_VALUES] = y.values, [LEFT_PRESENT] = m->present},
                       {result_type->size},
                       larger(larger(x.type->size, y.type->size), larger(op->ztype->size, result_type->size)),
                       .is_eager = op->can_fail || x.rows || x.cols || y.rows || y.cols,
                       .traits = {.iso = {x.iso, y.iso}, .full = {true}}};
    MapOperand given = y; /* a kernel that runs by itself takes a literal as an argument, too */
    uint64_t literal;
    if (is_literal(scope->context, y.values, &literal)) given.values = NULL;
    const Launch alone = {program, "map", tiles_of(m->count),
                          ARGS(IDX(m->count), BUF(m->present), MAP_OPERAND_ARGS(x), MAP_OPERAND_ARGS(given),
                               U64(literal), BUF(failures.status), OUTPUT_ARG(OUTPUT_VALUES))};
    Buffer *outputs[STEP_OUTPUTS];
    TRY(step_run(scope, &step, &alone, 1, outputs));
    *result = outputs[OUTPUT_VALUES];
    return failures_check(&failures);
}
