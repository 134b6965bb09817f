#pragma once

#include "primitives/entries.h"

/* kernels/primitives/inspect.cl has the same values. */
enum { OUT_OF_BOUNDS = 1, UNSORTED = 2, COLS_UNSORTED = 4, NEIGHBOURS_REPEAT = 8 };

/* Looks at the indices of a COO or SPARSE description, which may be in any order, or out of bounds. */
GrB_Info inspect_tuples(Scope *scope, const Entries *tuples, uint32_t *findings);
