#pragma once

#include "ops/spmv/holes.h"
#include "ops/write.h"

/* target = A * x, or A' * x if `transposed`, for a target that has been checked and admits something. */
GrB_Info spmv(Scope *scope, const Target *target, Semiring semiring, Container *A, bool transposed, Store *x);

/* The same, for any vector. */
GrB_Info spmv_of(Scope *scope, const Target *target, Semiring semiring, Container *A, bool transposed, Container *u);

/* For a flagged vector, and the store of a sparse matrix. It is done only if the product is a pull whatever the count,
 * or a short push even if every slot is an entry. */
GrB_Info spmv_uncounted(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed,
                        Container *u, bool *is_done);

/* Whether x is full, there is no mask, and the operators need no positions and cannot fail. */
bool allows_forms(const Target *target, Semiring semiring, const Entries *x);

/* The same product, for the store of a sparse matrix. Leaving entries out needs an identity, and CSR with 32-bit
 * indices. A row that is left with none may have the identity for its sum. */
GrB_Info spmv_without(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed, Store *x,
                      LeftOut *left_out);

static inline GrB_Info spmv_stored(Scope *scope, const Target *target, Semiring semiring, Store *matrix,
                                   bool transposed, Store *x) {
    return spmv_without(scope, target, semiring, matrix, transposed, x, NULL);
}
