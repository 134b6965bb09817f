/* The second half of the merge engine: applies a rule at each position. All inputs have one index width. */
#pragma once

#include "primitives/rule.h"

/* With no `driver`, merges two operands of one layout: CSR, COO or SPARSE. With one, visits the driver's pattern
 * alone, and looks up each operand that is not the driver, in any layout. */
GrB_Info combine_sparse(Scope *scope, const Rule *rule, const Entries *left, const Entries *right,
                        const Entries *driver, const Mask *mask, Entries *result);

/* Visits every position of a vector. The operands and the mask are dense or empty. */
GrB_Info combine_dense(Scope *scope, const Rule *rule, const Entries *left, const Entries *right, const Mask *mask,
                       Entries *result);
