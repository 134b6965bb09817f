/* A sparse vector that keeps gaining a few entries, as the visited set of a search does, is held as a bitmap, where
 * they go in place. The first call that wants all of its entries gives it the layout that it would have had. */
#pragma once

#include "storage/container.h"

static inline bool is_sparse_or_held_dense(Container *output) {
    return output->held_bytes || container_layout(output) == LAYOUT_SPARSE;
}

/* Before a write of listed entries that keeps every old one. */
GrB_Info hold_dense_if_due(Scope *scope, Container *output, const Entries *written);

/* For a caller that holds the lock, and has settled the pending changes. */
GrB_Info stop_holding_dense(Scope *scope, Container *vector);
/* For an object that is losing its bitmap. */
void return_held_bytes(Container *vector);
