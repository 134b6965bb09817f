/* The general kernel's arrays of a small matrix, copied into one buffer. Such a product takes the time of its launch,
 * of which each buffer is a part. */
#pragma once

#include "storage/store.h"

typedef struct {
    Shared shared;
    Buffer *buffer;  /* the columns come first */
    uint64_t places; /* kernels/ops/spmv/chunk.h */
} Bundle;

enum { MOST_BUNDLED_ENTRIES = 1 << 19 }; /* for the places' 16 bits, with values that the plan's mailboxes hold */

/* For a matrix with 32-bit indices. It is cached. */
GrB_Info bundle_of(Scope *scope, Store *matrix, const Bundle **bundle);
