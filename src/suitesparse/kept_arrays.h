/* The arrays that were packed into an object. Until it changes, they are what unpacking would download. */
#pragma once

#include "suitesparse/packed.h"

typedef struct {
    Shared shared;
    int32_t format;
    bool by_col, iso;
    GrB_Index count;
    void *arrays[PACKED_ARRAYS];
    GrB_Index sizes[PACKED_ARRAYS];
    void (*free)(void *array); /* the allocator's at the time */
} KeptArrays;

/* For what is about to be packed, with no arrays yet; or NULL if they are not worth keeping. The scope holds it. */
GrB_Info kept_arrays_new(Scope *scope, const Packed *packed, KeptArrays **kept);

/* The object's, if they are in the format that is `wanted`, whose `iso` says what is allowed; or NULL. The scope holds
 * it. */
GrB_Info find_kept_arrays(Scope *scope, Container *object, const Packed *wanted, KeptArrays **kept);
