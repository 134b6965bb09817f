/* Entries that are found one by one, so that the cost follows the positions that are asked for. */
#pragma once

#include "primitives/index_list.h"
#include "storage/delta.h"

/* w(k) = u(index k), where u has an entry there. Rewrites the description of u. */
GrB_Info look_up_list(Scope *scope, Entries *u, const IndexList *list);
/* The indices are the integer values of a vector. One that is outside u gives GrB_INDEX_OUT_OF_BOUNDS. */
GrB_Info look_up_vector(Scope *scope, Entries *u, const Entries *indices);

/* Some positions of A(rows, cols), or of A'(rows, cols). */
typedef struct {
    IndexList rows, cols;
    bool transposed;
    const Entries *positions; /* a sparse pattern, whose layout the result takes; or NULL for all, and a dense result */
} LookUp;

/* A is a vector or a matrix in any layout, and may have a delta. There must be a position. */
GrB_Info look_up_pairs(Scope *scope, const Entries *a, Delta *delta, const LookUp *wanted, Entries *result);
/* The same for `positions`, but those that A lacks stay as slots of a flagged list. A may be flagged too. */
GrB_Info flag_pairs(Scope *scope, const Entries *a, Delta *delta, const LookUp *wanted, Entries *result);
