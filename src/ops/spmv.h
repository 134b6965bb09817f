#pragma once

#include "ops/write.h"

/* target = A * x, for a target that has been checked and admits something. */
GrB_Info spmv(Scope *scope, const Target *target, Ring ring, Store *matrix, Store *x);
