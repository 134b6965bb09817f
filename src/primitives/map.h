/* result[p] = op(x[p], y[p]), for operands that are already lined up. */
#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

typedef struct {
    GrB_Type type;
    Buffer *values;
    bool iso;
    const Buffer *rows, *cols; /* for a positional operator. Without them, the row is p and the column 0 */
} MapOperand;

typedef struct {
    const Operator *op; /* not a map2 function */
    uint64_t count;
    bool wide;
    Buffer *present; /* the slots to evaluate, or NULL for all. The others become zero */
    MapOperand x, y;
} Mapping;

GrB_Info map_values(Scope *scope, const Mapping *mapping, GrB_Type result_type, Buffer **result);
