#include "primitives/faults.h"

GrB_Info faults_open(Scope *scope, const Operator *first, const Operator *second, uint64_t calls, Faults *faults) {
    *faults = (Faults){{first, second}, NULL};
    const bool can_fail = (first && first->can_fail) || (second && second->can_fail);
    return can_fail ? status_new(scope, expected_failures(calls), &faults->status) : GrB_SUCCESS;
}

GrB_Info faults_check(const Faults *faults) {
    Status status;
    if (!faults->status) return GrB_SUCCESS;
    TRY(status_read(faults->status, &status));
    TRY(check_failure(faults->ops[0], status.failures[0]));
    return check_failure(faults->ops[1], status.failures[1]);
}

GrB_Info check_failure(const Operator *op, int32_t code) {
    if (code == 0) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "operator %s failed with code %d; the output is unchanged", op->definition->name,
                (int)code);
}
