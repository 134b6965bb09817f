/* A result that lies within a short list, such as that of a select, stays on that list's slots, with a flag for each.
 * That takes no count, and the calls of ops/frame.h and ops/flagged_merge.h go on from it. Any other read compacts it.
 * A list with a late count is kept in the same way, and is padded for those calls. */
#pragma once

#include "storage/container.h"

static inline bool are_kept(Flags flags) { return flags.bytes || flags.late; }

/* Padding, and merging or pushing flagged lists, take programs of their own. So they wait until a loop has shown that
 * it would gain: a few calls, close together, have had to count their inputs. */
void note_forced_count(clgb_Context context);
bool passes_flags_on(clgb_Context context);

/* These two are false while changes are pending. A late list is flagged if it is worth padding. */
bool container_is_flagged(Container *container);
/* Whether its store is a list that suits flags, with or without them. */
bool container_is_short_list(Container *container);

/* As container_snapshot, but flags stay. `entries` are those of its store, with any flags. */
GrB_Info container_read_flagged(Scope *scope, Container *container, Snapshot *now, Entries *entries);

/* The rest is for a caller that holds the lock. */

/* Whether an object of this format may take flagged entries as they are. */
bool may_keep_flags(const Container *container, clgb_Format format, Entries entries);
/* Once it has taken their store. */
void keep_flags(Container *container, Flags flags);
void drop_flags(Container *container);

/* Gives a flagged object a store of just its entries. Pending changes stay pending. */
GrB_Info settle_flags(Scope *scope, Container *container);
/* Finds `flags.count`, or else settles the flags. */
GrB_Info count_flags(Scope *scope, Container *container);
