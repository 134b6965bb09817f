/* Fewer entries. Each function rewrites the description it is given. */
#pragma once

#include "storage/merge.h"

/* The first three take a dense matrix too. */

/* Keeps the entries whose byte is not 0. For a bitmap, the bytes of absent entries must be 0. */
GrB_Info keep_flagged(Scope *scope, Entries *entries, Buffer *flags);
/* Drops the slots of a flagged list that have no entry. `count`, of the rest, may be COUNT_UNKNOWN. Other entries stay
 * as they are, but a late count is read. */
GrB_Info compact_flagged(Scope *scope, Entries *entries, uint64_t count);
/* Keeps the entries that the mask admits. */
GrB_Info keep_admitted(Scope *scope, Entries *entries, const StoredMask *mask);
/* Lists the entries at `count` positions of a COO or SPARSE description, repeats and all. `positions` must be wide if
 * the entries are. */
GrB_Info keep_listed(Scope *scope, Entries *entries, const Buffer *positions, bool wide, uint64_t count);
