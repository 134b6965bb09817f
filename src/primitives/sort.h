#pragma once

#include "primitives/entries.h"

/* Sorts indices below `bound`, stably, and carries along up to two arrays whose items have the size of an index. The
 * buffers are replaced, and none is written. A NULL buffer stands for 0, 1, 2 ..., and so comes back as the
 * permutation. `carried` or `cargo` itself is NULL where there is no array. */
GrB_Info sort_with_cargo(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried,
                         Buffer **cargo);

static inline GrB_Info sort_by_key(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys,
                                   Buffer **carried) {
    return sort_with_cargo(scope, wide, count, bound, keys, carried, NULL);
}

/* For keys below `bound`, if they are not few. */
unsigned sort_passes(clgb_Context context, uint64_t bound);

/* The most keys that are sorted in one launch or two. */
uint64_t few_keys(clgb_Context context);
