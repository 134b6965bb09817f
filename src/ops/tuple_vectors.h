/* A list is a vector's values, in order, with no gaps between them. */
#pragma once

#include "algebra/operator.h"
#include "storage/container.h"

typedef enum { TUPLE_VALUES, TUPLE_COLS, TUPLE_ROWS, TUPLE_PARTS } TuplePart;

/* One of the arrays of a COO or SPARSE description. */
Entries list_of_part(const Scope *scope, const Entries *listed, TuplePart part);
/* Gives each item a GrB_Index of its own. */
GrB_Info list_as_indices(Scope *scope, Entries *list);
/* The lists have one length. If the values are iso, a position may repeat without `dup`. */
GrB_Info build_from_lists(Scope *scope, Container *output, Entries lists[TUPLE_PARTS], const Operator *dup);
