/* The two ways to a closure. */
#pragma once

#include "ops/operand.h"

#define NEVER_SETTLES() FAIL(GrB_INVALID_VALUE, "the values never settle: going round some cycle keeps improving them")

/* The loop stays on the device. A is CSR with 32-bit indices, and the operators run there and cannot fail. */
GrB_Info close_near_far(Scope *scope, Semiring semiring, const Entries *a, Store *start, Entries *result);

/* A product for each round, which takes any matrix and any multiplication. `w` changes as it goes. */
GrB_Info close_by_products(Scope *scope, GrB_Semiring semiring, GrB_Matrix A, bool transposed, GrB_Vector w);
