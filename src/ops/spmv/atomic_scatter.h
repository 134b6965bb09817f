/* The product with a transpose that has not been made, for the minimum or maximum of integers. Each entry adds its term
 * to its column's sum by an atomic, and no order of those can show. */
#pragma once

#include "storage/merge.h"

bool can_scatter(clgb_Context context, Semiring semiring);

/* t = A' * x, for a sparse A. `t` comes with its shape, and becomes a bitmap. */
GrB_Info atomic_scatter(Scope *scope, Semiring semiring, Entries a, Store *x, Entries *t);

/* What kernels/ops/spmv/picking.cl needs, for a semiring that can scatter. */
void describe_picking(Prelude *prelude, clgb_Context context, size_t sum_size);
