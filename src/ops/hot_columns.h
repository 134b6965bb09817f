/* The most used columns of a matrix with 32-bit indices, in panels that each fit in local memory. */
#pragma once

#include "primitives/entries.h"

typedef struct {
    uint64_t width, panels;
    Buffer *hottest;     /* width * panels columns; NULL if they hold too few of the entries to be worth it */
    Buffer *uses_before; /* for each of those, and for their end: the entries in hotter columns */
    Buffer *codes;       /* for each entry: its column's place among those, or else their number plus the column */
} HotColumns;

/* Fills the buffers, for the given width and panels. */
GrB_Info find_hot_columns(Scope *scope, const Entries *a, HotColumns *hot);
