#pragma once

#include "primitives/entries.h"

typedef struct {
    Buffer *order; /* the columns by falling use; NULL if ranking would not pay */
    uint64_t used; /* how many are used at all */
    Buffer *cols;  /* each entry's column, as its place in that order */
} ColumnRanks;

/* Ranks the columns of a matrix with 32-bit indices, if the `hot` most used ones hold a fair share of its entries. */
GrB_Info rank_columns(Scope *scope, const Entries *a, uint64_t hot, ColumnRanks *ranks);
