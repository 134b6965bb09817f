/* A host copy of a store for extractElement, fetched a page at a time: one look costs a few pages, and a loop over all
 * entries costs one download. */
#pragma once

#include "primitives/entries.h"

typedef struct {
    char **pages;
    size_t page_count;
} MirroredArray;

typedef struct {
    MirroredArray rows, cols, present, values;
} Mirror;

/* Points `value` at an entry, valid until the mirror is cleared; or returns GrB_NO_VALUE. */
GrB_Info mirror_find(Mirror *mirror, const Entries *entries, GrB_Index row, GrB_Index col, const void **value);
void mirror_clear(Mirror *mirror);
