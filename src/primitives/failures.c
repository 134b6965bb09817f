#include "primitives/failures.h"

GrB_Info failures_open(Scope *scope, const Operator *first, const Operator *second, uint64_t calls,
                       Failures *failures) {
    *failures = (Failures){{first, second}, NULL};
    const bool can_fail = (first && first->can_fail) || (second && second->can_fail);
    return can_fail ? status_new(scope, expected_failures(calls), &failures->status) : GrB_SUCCESS;
}

GrB_Info failures_check(const Failures *failures) {
    Status status;
    if (!failures->status) return GrB_SUCCESS;
    TRY(status_read(failures->status, &status));
    TRY(check_failure(failures->ops[0], status.failures[0]));
    return check_failure(failures->ops[1], status.failures[1]);
}

GrB_Info check_failure(const Operator *op, int32_t code) {
    if (code == 0) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "operator %s failed with code %d; the output is unchanged", op->definition->name,
                (int)code);
}
