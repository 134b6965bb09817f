#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

/* Folds each run of `values` from left to right, so the operator need not be associative; but a real sum or product of
 * over 65,536 is regrouped. Run r begins at starts[r] and ends where the next begins. The result has one value of the
 * operator's type for each run. */
GrB_Info segmented_reduce(Scope *scope, const Operator *op, const Entries *values, const Buffer *starts, uint64_t runs,
                          Buffer **result);

/* Folds all values with an operator that is associative and commutative, in an order that depends only on their number
 * and the work-group size. The result is a vector of size 1. There must be a slot; iso entries must be counted, and
 * those for an operator on the host must not be a bitmap. With `for_host`, its arrays are for answer_read alone. */
GrB_Info fold_all(Scope *scope, const Operator *op, const Entries *values, bool for_host, Entries *result);
