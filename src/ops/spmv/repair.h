/* The product of a sparse matrix that has a delta. The store is multiplied with whatever form it has, and row dots then
 * repair the sums of the rows that the delta touches. */
#pragma once

#include "ops/spmv/call.h"

/* Takes the call's snapshot. In a loop of changes and products, the device multiplies the store while the host sorts
 * the new changes into the delta, and then the product `is_done`. */
GrB_Info settle_or_multiply(Scope *scope, Call *call, bool *is_done);

/* It is not done if the delta should be merged first. */
GrB_Info multiply_beside_delta(Scope *scope, const Call *call, bool *is_done);
