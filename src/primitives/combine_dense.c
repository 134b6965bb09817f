#include "primitives/combine.h"
#include "primitives/step.h"

#include "kernel_sources.h"

enum { FLAG_ABSENT = 1 };

static bool is_uniform(const Entries *e) { return e->count == 0 || (e->layout == LAYOUT_FULL && e->iso); }

static bool reaches_all(const Rule *rule, const Entries *left, const Entries *right) {
    const int full = (left->layout == LAYOUT_FULL) + (right->layout == LAYOUT_FULL);
    return rule_reach(rule) == CLGB_EVERYWHERE || full >= (rule_reach(rule) == CLGB_WHERE_BOTH ? 2 : 1);
}

/* Without the arrays that the kernel will not read. */
static Entries as_read(const Entries *e) {
    Entries read = {e->type, is_dense(e) ? e->layout : LAYOUT_SPARSE, .iso = e->iso, .present = e->present};
    if (is_dense(e)) read.values = e->values;
    return read;
}

static Step step_for(const Rule *rule, const Entries *left, const Entries *right, const KernelMask *mask) {
    const Entries *const operands[] = {left, right, &mask->entries};
    Step step = {STEP_COMBINE, .inputs = {[FIRST_SCALAR] = rule->scalars[0], [SECOND_SCALAR] = rule->scalars[1]},
                 .largest_size = larger(larger(left->type->size, right->type->size), rule->result_type->size),
                 .is_eager = is_guarded(rule->op), .traits = traits_of_mask(mask)};
    step.traits.keeps_admitted = rule->keeps_admitted;
    step.traits.keeps_shut_out = rule->keeps_shut_out;
    for (StepInput k = LEFT_VALUES; k <= MASK_VALUES; k++) {
        step.inputs[k] = operands[k]->values;
        step.inputs[LEFT_PRESENT + k] = operands[k]->present;
        step.traits.iso[k] = operands[k]->iso;
        step.traits.full[k] = operands[k]->layout == LAYOUT_FULL;
    }
    return step;
}

/* It gives a bitmap unless the result is `full`. */
static GrB_Info run_rule(Scope *scope, const Rule *rule, const Entries *operands[2], const Mask *mask, bool full,
                         const Buffer *answer, Entries *result) {
    const uint64_t positions = value_count(result);
    const Entries left = as_read(operands[0]);
    const Entries right = as_read(operands[1]);
    KernelMask admitted = kernel_mask(mask);
    admitted.entries = as_read(&admitted.entries);
    Step step = step_for(rule, &left, &right, &admitted);
    Prelude prelude;
    Exchange exchange;
    rule_prelude(rule, operands[0], operands[1], mask, &prelude);
    TRY(program_get(scope, kernel_primitives_combine_dense, &prelude, &step.program));
    TRY(exchange_open(scope, rule, positions, &exchange));
    step.count = positions;
    step.output_sizes[OUTPUT_VALUES] = result->type->size;
    step.output_sizes[OUTPUT_PRESENT] = !full;
    const Launch alone = {step.program, "combine", tiles_of(positions),
                          ARGS(IDX(positions), OPERAND_ARGS(&left), OPERAND_ARGS(&right), MASK_ARGS(admitted),
                               RULE_ARGS(rule, exchange, answer), OUTPUT_ARG(OUTPUT_PRESENT),
                               OUTPUT_ARG(OUTPUT_VALUES))};
    Buffer *outputs[STEP_OUTPUTS];
    if (exchange.buffer) {
        Scope asking = scope_nested(scope);
        TRY(scope_close(&asking, step_run(&asking, &step, &alone, 1, outputs)));
        TRY(answer_on_host(scope, rule->op, &exchange));
    }
    TRY(step_run(scope, &step, &alone, 1, outputs));
    result->values = outputs[OUTPUT_VALUES];
    result->present = outputs[OUTPUT_PRESENT];
    return GrB_SUCCESS;
}

GrB_Info combine_dense(Scope *scope, const Rule *rule, const Entries *left, const Entries *right, const Mask *mask,
                       Entries *result) {
    const bool can_fail = rule->op && rule->op->can_fail;
    const bool may_omit = rule->op && rule->kind == RULE_MAP2 && !rule->op->always_gives;
    bool full = !mask->entries && !may_omit && reaches_all(rule, left, right);
    Buffer *answer = NULL;
    /* Where all positions are alike, one stands for all, provided that the host learns whether it has an entry. */
    const bool iso =
        !mask->entries && is_uniform(left) && is_uniform(right) && !is_positional(rule) && (!may_omit || can_fail);
    *result = (Entries){rule->result_type, LAYOUT_BITMAP, 1, left->ncols, COUNT_UNKNOWN, left->wide, .iso = iso};
    if (can_fail) TRY(status_new(scope, tiles_of(value_count(result)), &answer));
    TRY(run_rule(scope, rule, (const Entries *[]){left, right}, mask, full, answer, result));
    if (answer) {
        Status status;
        TRY(status_read(answer, &status));
        TRY(check_failure(rule->op, status.failures[0]));
        if (rule->kind == RULE_MAP2) full = !(status.flags & FLAG_ABSENT);
    }
    if (full) {
        result->layout = LAYOUT_FULL;
        result->count = result->ncols;
        result->present = NULL;
    } else if (result->iso) {
        *result = no_entries(result, result->type);
    }
    return GrB_SUCCESS;
}
