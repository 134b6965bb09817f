/* The slow way, for an operator that is only a function pointer: the device has lined up the operands, and the host
 * maps or folds them. Each function stands in for the one of map.h or fold.h with the like name. */
#pragma once

#include "primitives/map.h"

/* As scope_array, for what a function pointer reads or writes. It has spare room, since python-graphblas's functions on
 * an array type copy more bytes than a value has. */
void *operand_array(Scope *scope, size_t count, size_t size);

GrB_Info map_on_host(Scope *scope, const Mapping *mapping, GrB_Type result_type, Buffer **result);
GrB_Info segmented_reduce_on_host(Scope *scope, const Operator *op, const Entries *values, const Buffer *starts,
                                  uint64_t runs, Buffer **result);
/* For entries with no gaps between their values. */
GrB_Info fold_all_on_host(Scope *scope, const Operator *op, const Entries *values, Buffer **result);
