/* The methods for the product of two matrices. Each folds the terms of an entry in the order of the inner index. */
#pragma once

#include "storage/merge.h"

typedef struct {
    Semiring semiring;
    Entries a, b;             /* both have entries, and one index width */
    Store *a_store, *b_store; /* the same entries, for their caches */
    StoredMask mask;
} MatrixProduct;

/* Lists the terms, sorts them and folds them, a batch at a time. It takes any operators and dimensions. */
GrB_Info expand_sort_compress(Scope *scope, const MatrixProduct *p, Entries *result);

/* Counts each row of the result and then fills it, so that there is next to no scratch. A and B are CSR, and the
 * operators run on the device. It may ignore the mask. */
GrB_Info gustavson(Scope *scope, const MatrixProduct *p, Entries *result);

/* The same for a B that has every entry, in any width or layout. The result may be a dense matrix. */
GrB_Info spmm(Scope *scope, const MatrixProduct *p, Entries *result);

/* Room for the result as a bitmap, which the next two fill. */
static inline GrB_Info bitmap_result_new(Scope *scope, const MatrixProduct *p, Entries *c) {
    const GrB_Type type = p->semiring.add->ztype;
    const uint64_t slots = p->a.nrows * p->b.ncols;
    *c = (Entries){type, LAYOUT_BITMAP_MATRIX, p->a.nrows, p->b.ncols, COUNT_UNKNOWN, .wide = needs_wide(scope, slots)};
    TRY(buffer_new(scope, slots, 1, &c->present));
    return buffer_new(scope, slots, type->size, &c->values);
}

/* For operators on the device that need no positions, and an A and a result whose every position may have a place.
 * A may be dense. The result heeds the mask. */
GrB_Info vector_products(Scope *scope, const MatrixProduct *p, Entries *result);

/* For CSR operands, operators on the device, and a small result. It is a bitmap, and ignores the mask. */
GrB_Info split_k(Scope *scope, const MatrixProduct *p, Entries *result);

/* Gives each entry of a pattern the product of its row of A and its column of B, or flags it absent if they do not
 * meet. `p` holds the transpose of B, in any width. A may be dense. */
GrB_Info masked_dots(Scope *scope, const MatrixProduct *p, Entries *pattern);

/* Whether a sparse matrix is diagonal, and has enough of that to be worth knowing. The answer is cached. */
GrB_Info find_if_diagonal(Scope *scope, Store *matrix, bool *is_diagonal);
/* For such an A, with `rows`, or such a B, in any width. The operators need no positions. It ignores the mask. */
GrB_Info scale(Scope *scope, const MatrixProduct *p, bool rows, Entries *result);
