#pragma once

#include "primitives/entries.h"

typedef struct {
    Buffer *hottest; /* the most used columns; NULL if they hold too few of the entries to be worth it */
    Buffer *codes;   /* for each entry: its column's place among those, or else `hot` plus the column */
} HotColumns;

/* Finds the `hot` most used columns of a matrix with 32-bit indices. */
GrB_Info find_hot_columns(Scope *scope, const Entries *a, uint64_t hot, HotColumns *result);
