#include "ops/write.h"

#include "storage/in_place.h"

GrB_Info check_written_type(GrB_Type output, const Operator *accum, GrB_Type result) {
    TRY(check_cast(output, result, "the result"));
    if (!accum) return GrB_SUCCESS;
    if (accum->positional) return FAIL(GrB_NOT_IMPLEMENTED, "a positional operator cannot be an accumulator");
    TRY(check_cast(accum->xtype, output, "the output, as the accumulator's first operand,"));
    TRY(check_cast(accum->ytype, result, "the result, as the accumulator's second operand,"));
    return check_cast(output, accum->ztype, "the accumulator's result");
}

GrB_Info target_check(Scope *scope, const Target *target, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
    TRY(container_use(scope, target->output, "the output"));
    TRY(check_written_type(target->output->shape.type, target->accum, type));
    if (target->mask) {
        TRY(container_use(scope, target->mask, "the mask"));
        if (!target->options.structural) TRY(check_cast(&type_BOOL, target->mask->shape.type, "a mask by value"));
        TRY(check_dimensions(target->mask, false, "the mask", nrows, ncols));
    }
    return check_dimensions(target->output, false, "the output", nrows, ncols);
}

GrB_Info target_write_nothing(Scope *scope, const Target *target) {
    return target->options.replace ? container_clear(scope, target->output) : GrB_SUCCESS;
}

GrB_Info target_mask(Scope *scope, const Target *target, StoredMask *mask) {
    *mask = (StoredMask){NULL, target->options.structural, target->options.complement};
    return target->mask ? container_read(scope, target->mask, &mask->store) : GrB_SUCCESS;
}

GrB_Info target_rule(Scope *scope, const Target *target, Rule *rule, Store **old) {
    Container *output = target->output;
    TRY(target_ignores_old(target) ? store_new(scope, &output->shape, old) : container_read(scope, output, old));
    *rule = (Rule){RULE_WRITE, output->shape.type, target->accum, .keeps_admitted = target->accum || target->overlays,
                   .keeps_shut_out = !target->options.replace && (*old)->entries.count > 0};
    return GrB_SUCCESS;
}

GrB_Info target_write(Scope *scope, const Target *target, const Entries *result, bool masked) {
    if (!target->mask) masked = true;
    if (masked && target_ignores_old(target)) return container_write(scope, target->output, result);
    Rule rule;
    Store *old;
    TRY(target_rule(scope, target, &rule, &old));
    if (masked && old->entries.count == 0) return container_write(scope, target->output, result);

    Store *computed;
    StoredMask mask;
    Entries merged;
    TRY(store_new(scope, result, &computed));
    TRY(target_mask(scope, target, &mask));
    if (rule.keeps_admitted && (rule.keeps_shut_out || !mask.store)) {
        if (result->count == 0) return GrB_SUCCESS;
        if (masked) mask.store = NULL; /* it has no more to say */
        if (suits_in_place(&rule, old, result))
            return write_in_place(scope, target->output, &rule, old, *result, &mask);
    }
    TRY(merge(scope, &rule, old, computed, &mask, &merged));
    return container_write(scope, target->output, &merged);
}
