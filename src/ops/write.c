#include "ops/write.h"

#include "storage/transpose.h"

GrB_Info check_dimensions(const Container *object, bool transposed, const char *what, GrB_Index nrows,
                          GrB_Index ncols) {
    const GrB_Index rows = rows_of(object, transposed);
    const GrB_Index cols = cols_of(object, transposed);
    if (rows == nrows && cols == ncols) return GrB_SUCCESS;
    if (is_vector(&object->shape))
        return FAIL(GrB_DIMENSION_MISMATCH, "%s has size %" PRIu64 ", and must have size %" PRIu64, what, cols, ncols);
    return FAIL(GrB_DIMENSION_MISMATCH, "%s is %" PRIu64 " x %" PRIu64 "%s, and must be %" PRIu64 " x %" PRIu64, what,
                rows, cols, transposed ? " once transposed" : "", nrows, ncols);
}

GrB_Info read_operand(Scope *scope, Container *operand, bool transposed, Store **store) {
    TRY(container_read(scope, operand, store));
    return transposed ? store_transpose(scope, store) : GrB_SUCCESS;
}

GrB_Info target_check(Scope *scope, const Target *target, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
    TRY(container_use(scope, target->output, "the output"));
    const GrB_Type output = target->output->shape.type;
    TRY(check_cast(output, type, "the result"));
    if (target->accum) {
        TRY(check_cast(target->accum->xtype, output, "the output, as the accumulator's first operand,"));
        TRY(check_cast(target->accum->ytype, type, "the result, as the accumulator's second operand,"));
        TRY(check_cast(output, target->accum->ztype, "the accumulator's result"));
    }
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

/* Whether none of the output's entries can survive the call. */
static GrB_Info check_ignores_old(Scope *scope, const Target *target, bool *ignores) {
    *ignores = !target->accum && (!target->mask || target->options.replace);
    if (*ignores || target->accum) return GrB_SUCCESS;
    Store *old;
    TRY(container_read(scope, target->output, &old));
    *ignores = old->entries.count == 0;
    return GrB_SUCCESS;
}

GrB_Info target_write(Scope *scope, const Target *target, const Entries *result, bool masked) {
    bool ignores_old;
    TRY(check_ignores_old(scope, target, &ignores_old));
    if (ignores_old && (masked || !target->mask)) return container_write(scope, target->output, result);

    Store *old;
    Store *computed;
    StoredMask mask;
    Entries merged;
    TRY(ignores_old ? store_new(scope, &target->output->shape, &old) : container_read(scope, target->output, &old));
    TRY(store_new(scope, result, &computed));
    TRY(target_mask(scope, target, &mask));
    const Rule rule = {RULE_WRITE, old->entries.type, target->accum, .keeps_admitted = target->accum != NULL,
                       .keeps_shut_out = !target->options.replace && !ignores_old};
    if (masked && rule.keeps_admitted && rule.keeps_shut_out) mask.store = NULL; /* it has no more to say */
    TRY(merge(scope, &rule, old, computed, &mask, &merged));
    return container_write(scope, target->output, &merged);
}
