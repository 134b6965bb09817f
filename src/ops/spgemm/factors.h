/* How a product reads its two matrices, which may be dense, have a delta, or be wanted only in a few lines. */
#pragma once

#include "ops/spgemm/product.h"
#include "ops/write.h"

typedef struct {
    Container *matrix;
    bool transposed;
    Snapshot now; /* once read_factors has taken it */
} Factor;

uint64_t guess_terms_of(const Factor *a, const Factor *b);

/* Gives the product, which has its semiring and mask, its two stores. If that of B comes transposed already, the
 * options no longer ask for it. */
GrB_Info read_factors(Scope *scope, Factor *a, Factor *b, MatrixProduct *p, Options *options);
