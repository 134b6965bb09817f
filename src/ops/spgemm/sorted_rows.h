/* The rows of the SORT bin: expand-sort-compress shares each out over the whole device, and its entries are then copied
 * into the product. `start` is the type of the product's offsets while they are being made. */
#pragma once

#include "ops/spgemm/bins.h"

/* Lists their entries in `made`, in the operands' width unless that is too narrow, and stores their lengths. */
GrB_Info make_sorted_rows(Scope *scope, const MatrixProduct *p, const Bins *bins, GrB_Type start, const Buffer *lengths,
                          Entries *made);
/* `made` has the width of `c`. */
GrB_Info place_sorted_rows(Scope *scope, const Entries *made, GrB_Type start, const Entries *c);
