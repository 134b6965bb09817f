#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

/* Folds each run of `values` from left to right, so the operator need not be associative. Run r begins at
 * starts[r] and ends where the next begins. The result has one value of the operator's type for each run. */
GrB_Info fold_runs(Scope *scope, GrB_BinaryOp op, const Entries *values, const Buffer *starts, uint64_t runs,
                   Buffer **result);
