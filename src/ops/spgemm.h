/* The roads to the product of two matrices. Each gives only entries that the mask admits, and folds the terms of an
 * entry in the order of the inner index. */
#pragma once

#include "primitives/expand.h"
#include "storage/merge.h"

typedef struct {
    Ring ring;
    Entries a, b; /* both have entries, and one index width */
    StoredMask mask;
} MatrixProduct;

/* Lists the terms, sorts them and folds them, a batch at a time. It takes any operators and dimensions. `terms` has,
 * for each entry of A, its row of B. */
GrB_Info multiply_by_sorting(Scope *scope, const MatrixProduct *p, const Spans *terms, Entries *result);

/* Gives each entry of a pattern the product of its row of A and its column of B, or drops it if they do not meet. */
GrB_Info multiply_by_dots(Scope *scope, const MatrixProduct *p, Entries b_transposed, Entries *pattern);

enum { WIDEST_BITMAP = 128 * TILE }; /* columns; kernels/ops/spgemm_pattern.cl has the same value */

/* The pattern of the product of a CSR matrix A and a B that is no wider than that. */
GrB_Info find_pattern(Scope *scope, const MatrixProduct *p, const Spans *terms, Entries *pattern);
