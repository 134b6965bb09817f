#pragma once

#include "primitives/entries.h"

/* Sorts indices below `bound`, stably, and carries a second index along. Both pointers are replaced and neither
 * input is written. A NULL `carried` stands for 0, 1, 2 ..., and so comes back as the permutation. */
GrB_Info sort_by_key(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried);

/* The most keys that are sorted in one launch or two. */
uint64_t few_keys(clgb_Context context);
