/* A matrix-vector product once its operands are in the form that the kernels take. */
#pragma once

#include "ops/slices.h"

typedef struct {
    GrB_Semiring semiring;
    bool flipped; /* the multiplication takes x's value first */
    Entries a, x;
    Mask mask;
    const SpmvPlan *plan;
} Product;

/* With every x present and no mask, each non-empty row has a result, and the kernels track no presence. */
static inline bool is_complete(const Product *p) { return p->x.layout == LAYOUT_FULL && !p->mask.entries; }

/* What kernels/ops/product.cl needs, and A_IS_ISO. */
GrB_Info product_prelude(Scope *scope, const Product *p, Prelude *prelude);

/* Each fills the buffers of `t`: a position for each row, or for each non-empty row if the plan is listed. */
GrB_Info multiply_chunks(Scope *scope, const Product *p, const Entries *t);
/* For a complete product only. */
GrB_Info multiply_slices(Scope *scope, const Product *p, const Slices *slices, const Entries *t);
