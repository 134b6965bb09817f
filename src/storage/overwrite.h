/* The exception to stores that never change. Where nothing else can see an object's arrays, a few changes go straight
 * into them, so that the cost follows the changes. */
#pragma once

#include "storage/pending.h"

/* Whether nothing can see a store's values but its object and `others` more holders of the store. If so, it has lost
 * its caches. */
bool claim_values(Store *store, size_t others);
/* A store's entries, with values and a bitmap that may be written: its own if they can be claimed, or else copies. With
 * `may_remove`, a full store gets a bitmap. */
GrB_Info writable_entries(Scope *scope, Store *store, size_t others, bool may_remove, Entries *entries);
/* Extends a dense store's entries, whose dimensions the caller has raised, with absent ones. Those it had keep their
 * slots. */
GrB_Info extend_dense(Scope *scope, Store *store, size_t others, Entries *entries);

/* The entries that the changes would add, less those that they would remove. It waits for the device. */
GrB_Info count_gain(Scope *scope, const Entries *entries, const DeviceLog *changes, int64_t *gain);

/* Each of these writes into writable entries with one launch. Sparse ones must have every position that is changed. */
GrB_Info overwrite(Scope *scope, const Entries *entries, const DeviceLog *changes);
/* A dense or empty vector goes to the positions first, first + step ... of a dense matrix. */
GrB_Info overwrite_line(Scope *scope, const Entries *matrix, uint64_t first, uint64_t step, Entries line);
