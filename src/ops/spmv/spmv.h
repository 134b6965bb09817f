#pragma once

#include "ops/write.h"

/* target = A * x, or A' * x if `transposed`, for a target that has been checked and admits something. */
GrB_Info spmv(Scope *scope, const Target *target, Semiring semiring, Container *A, bool transposed, Store *x);

/* The same, for the store of a sparse matrix. */
GrB_Info spmv_stored(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed, Store *x);
