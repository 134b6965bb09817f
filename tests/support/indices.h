/* Generated index lists, for extract and assign. */
#pragma once

#include "bridge.h"
#include "harness.h"

typedef struct {
    size_t *positions;      /* in the model */
    const GrB_Index *items; /* the library's two arguments */
    GrB_Index count;
    GrB_Index *storage;
} Indices;

/* `count` positions below `size`, which must not be 0 unless `count` is: all, a range, or an array that may repeat. */
Indices random_indices(Random *random, size_t count, size_t size, Placement placement);
void indices_free(Indices *indices);
