/* How a kernel's operators report that they failed. */
#pragma once

#include "algebra/operator.h"
#include "runtime/status.h"

typedef struct {
    const Operator *ops[2]; /* in the order of the prelude; either may be NULL */
    Buffer *status;         /* NULL if neither can fail */
} Failures;

/* The operators will be called at most about `calls` times. */
GrB_Info failures_open(Scope *scope, const Operator *first, const Operator *second, uint64_t calls, Failures *failures);
/* Waits for the kernels, if an operator can fail, and gives its error if it did. */
GrB_Info failures_check(const Failures *failures);
/* The same for one operator, and a status that the caller has read. */
GrB_Info check_failure(const Operator *op, int32_t code);
