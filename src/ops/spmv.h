#pragma once

#include "ops/write.h"

typedef struct {
    const Operator *add, *multiply;
    bool flipped; /* the product is x' * A', so the multiplication takes x's value first */
} Ring;

/* target = A * x, for a target that has been checked and admits something. */
GrB_Info spmv(Scope *scope, const Target *target, Ring ring, Store *matrix, Store *x);
