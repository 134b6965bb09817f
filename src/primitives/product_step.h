/* The launch that ends a product, as a step. Once such a product has often gone straight into a chain, it waits for the
 * next, and its kernel does that chain's work for each row that it finishes (kernels/ops/spmv/ending.cl). */
#pragma once

#include "primitives/entries.h"

typedef struct {
    Launch launch;
    uint64_t positions;
    size_t size, largest_size; /* of a result; and among the product's types */
    Buffer *values, *present;  /* which it writes; the second may be NULL */
    Buffer *filled_rows;       /* if it leaves out the other positions */
    bool may_wait;
    bool has_fixed_writers; /* the same work-item always finishes a row, so a reduction would repeat */
} ProductEnd;

/* Launches it, or replaces its two arrays by deferred ones, which `holder` holds. With none, it launches. */
GrB_Info product_step(Scope *scope, Scope *holder, ProductEnd *end);
/* Whether the next such call would defer. */
bool product_would_wait(clgb_Context context, const ProductEnd *end);
