#include "primitives/fold.h"

#include "algebra/prelude.h"
#include "primitives/failures.h"
#include "primitives/host.h"
#include "primitives/step.h"

#include "kernel_sources.h"

/* Few enough groups that one more can fold their sums at once. */
enum { MOST_GROUPS = 1024, SHARE_UNIT = 8 * TILE };

/* A run of real sums or products is regrouped only where one work-item would take very long over it. */
static uint64_t shortest_regrouped(const Operator *op) { return is_associative(op) ? TILE : 1 << 16; }

static GrB_Info fold_program(Scope *scope, const char *source, const Operator *op, const Entries *values,
                             Program **program) {
    Prelude prelude;
    prelude_open(&prelude, values->wide);
    prelude_type(&prelude, "Value", values->type);
    prelude_type(&prelude, "Z", op->ztype);
    prelude_cast(&prelude, "value_to_z", op->ztype, values->type);
    prelude_cast(&prelude, "value_to_y", op->ytype, values->type);
    prelude_cast(&prelude, "z_to_x", op->xtype, op->ztype);
    prelude_operator(&prelude, "operate", op);
    prelude_flag(&prelude, "ASSOCIATIVE", is_associative(op) || only_rounds_by_order(op));
    prelude_number(&prelude, "SHORTEST_REGROUPED", shortest_regrouped(op));
    prelude_flag(&prelude, "HAS_GAPS", values->present != NULL);
    return program_get(scope, source, &prelude, program);
}

GrB_Info segmented_reduce(Scope *scope, const Operator *op, const Entries *values, const Buffer *starts, uint64_t runs,
                          Buffer **result) {
    if (runs_on_host(op)) return segmented_reduce_on_host(scope, op, values, starts, runs, result);
    Program *program;
    Failures failures;
    TRY(fold_program(scope, kernel_primitives_segmented_reduce, op, values, &program));
    TRY(failures_open(scope, op, NULL, values->count, &failures));
    const Buffer *inputs = values->values; /* `result` may point at that field */
    TRY(buffer_new(scope, runs, op->ztype->size, result));
    const uint64_t tiles =
        (is_associative(op) || only_rounds_by_order(op)) && values->count - runs >= shortest_regrouped(op)
            ? values->count / TILE
            : 0;
    Buffer *tile_sums = NULL;
    if (tiles) TRY(buffer_new(scope, tiles, op->ztype->size, &tile_sums));
#define RUN_ARGS IDX(runs), BUF(starts), IDX(values->count), BUF(inputs), IDX(value_step(values)), BUF(tile_sums)
    TRY(launch(scope, program, "fold_tiles", groups_for_items(scope, program, tiles), ARGS(RUN_ARGS)));
    const uint64_t share =
        values->count / 8 > runs ? group_size_of(scope, program) : TILE; /* long runs get an item each */
    TRY(launch(scope, program, "segmented_reduce", divide_up(runs, share),
               ARGS(RUN_ARGS, U32(share), BUF(failures.status), BUF(*result))));
    return failures_check(&failures);
}

static GrB_Info fold_repeated(Scope *scope, const Operator *op, const Entries *e, const Buffer *status, Buffer **sum) {
    Program *program;
    TRY(fold_program(scope, kernel_primitives_fold_repeated, op, e, &program));
    TRY(buffer_new(scope, 1, op->ztype->size, sum));
    return launch(scope, program, "fold_repeated", 1, ARGS(U64(e->count), BUF(e->values), BUF(status), BUF(*sum)));
}

/* The first round leaves a sum for each work-group, and the second folds those. */
static GrB_Info fold_in_rounds(Scope *scope, const Operator *op, const Entries *e, const Buffer *status, bool for_host,
                               Buffer *outputs[STEP_OUTPUTS]) {
    const uint64_t share = divide_up(slot_count(e), MOST_GROUPS * SHARE_UNIT) * SHARE_UNIT;
    const uint64_t groups = divide_up(slot_count(e), share);
    Entries sums = {op->ztype, .wide = e->wide};
    Program *first;
    Program *second = NULL;
    TRY(fold_program(scope, kernel_primitives_fold_all, op, e, &first));
    if (groups > 1) {
        TRY(buffer_new(scope, groups, op->ztype->size, &sums.values));
        if (e->present) TRY(buffer_new(scope, groups, 1, &sums.present));
        TRY(fold_program(scope, kernel_primitives_fold_all, op, &sums, &second));
    }
    const Step step = {STEP_FOLD,
                       first,
                       slot_count(e),
                       {[LEFT_VALUES] = e->values,
                        [LEFT_PRESENT] = e->present,
                        [STEP_SCRATCH] = sums.values,
                        [SCRATCH_PRESENT] = sums.present},
                       {op->ztype->size, e->present != NULL},
                       larger(e->type->size, op->ztype->size),
                       .is_eager = op->can_fail,
                       .answers_host = for_host && op->ztype->class < CLASS_COMPLEX,
                       .traits.full = {true}};
    const Launch rounds[] = {{first, "fold_shares", groups,
                              ARGS(IDX(slot_count(e)), IDX(share), BUF(e->values), BUF(e->present), BUF(status),
                                   second ? BUF(sums.values) : OUTPUT_ARG(OUTPUT_VALUES),
                                   second ? BUF(sums.present) : OUTPUT_ARG(OUTPUT_PRESENT))},
                             {second, "fold_shares", 1,
                              ARGS(IDX(groups), IDX(SHARE_UNIT), BUF(sums.values), BUF(sums.present), BUF(status),
                                   OUTPUT_ARG(OUTPUT_VALUES), OUTPUT_ARG(OUTPUT_PRESENT))}};
    return step_run(scope, &step, rounds, second ? 2 : 1, outputs);
}

GrB_Info fold_all(Scope *scope, const Operator *op, const Entries *values, bool for_host, Entries *result) {
    Entries e = *values;
    *result = (Entries){op->ztype, LAYOUT_FULL, 1, 1, 1, .wide = needs_wide(scope, 1)};
    if (runs_on_host(op)) return fold_all_on_host(scope, op, &e, &result->values);
    Failures failures;
    TRY(failures_open(scope, op, NULL, value_count(&e), &failures));
    Buffer *outputs[STEP_OUTPUTS] = {NULL};
    TRY(e.iso ? fold_repeated(scope, op, &e, failures.status, &outputs[OUTPUT_VALUES])
              : fold_in_rounds(scope, op, &e, failures.status, for_host, outputs));
    result->values = outputs[OUTPUT_VALUES];
    if (values->count == COUNT_UNKNOWN) {
        result->layout = LAYOUT_BITMAP;
        result->count = COUNT_UNKNOWN;
        result->present = outputs[OUTPUT_PRESENT];
    }
    return failures_check(&failures);
}
