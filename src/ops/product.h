/* A matrix-vector product once its operands are in the form that the kernels take. */
#pragma once

#include "ops/slices.h"
#include "ops/spmv.h"
#include "primitives/expand.h"

typedef struct {
    Ring ring;
    Entries a, x;
    Mask mask;
    const SpmvPlan *plan;
} Product;

/* With every x present and no mask, each non-empty row has a result, and the kernels track no presence. */
static inline bool is_complete(const Product *p) { return p->x.layout == LAYOUT_FULL && !p->mask.entries; }

/* Adds what kernels/ops/product.cl needs, and A_IS_ISO. */
void product_prelude(Prelude *prelude, const Product *p);

/* For a small CSR matrix with short rows, operators that are not guarded, and an x and a mask that are dense. It also
 * writes over `old`, which is dense or empty, so that one launch does it all. */
GrB_Info multiply_and_write(Scope *scope, const Product *p, const Rule *rule, const Entries *old, Entries *result);

/* Each fills the buffers of `t`: a position for each row, or for each non-empty row if the plan is listed. */
GrB_Info multiply_chunks(Scope *scope, const Product *p, const Entries *t);
/* For a complete product only. */
GrB_Info multiply_slices(Scope *scope, const Product *p, const Slices *slices, const Entries *t);

/* For any operands that have entries, and any operators. */
GrB_Info multiply_listed(Scope *scope, Ring ring, Entries a, Entries x, const StoredMask *mask, Entries *t);
/* The same for x * A and a sparse x, where `rows` are those of A that x lists. */
GrB_Info push_listed(Scope *scope, Ring ring, Entries a, const Entries *x, const Spans *rows, const StoredMask *mask,
                     Entries *t);
