#pragma once

#include "ops/write.h"

/* target = A * x, or A' * x if `transposed`, for a target that has been checked and admits something. */
GrB_Info spmv(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed, Store *x);
