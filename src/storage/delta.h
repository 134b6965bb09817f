/* A few changes to a large sparse object, kept beside its store until merging them pays. A delta never changes: more
 * changes make a new one. */
#pragma once

#include "storage/pending.h"

#define GAIN_UNKNOWN INT64_MIN

typedef struct {
    Shared shared;
    Pending changes; /* in order */
    size_t removals;
    Caches caches;
    _Atomic(int64_t) gain;      /* in entries */
    atomic_uint products[2];    /* with it and the earlier ones, as in a pattern */
    atomic_uint_least64_t rent; /* what calls have paid for its not being merged, in entries visited */
} Delta;

/* A delta of these changes on top of an earlier one, which may be NULL. The scope holds it, and the log is sorted. */
GrB_Info delta_extend(Scope *scope, Delta *earlier, Pending *pending, Delta **delta);

/* The change at a position, or NULL. Here and below, a NULL delta has no changes. */
const Change *delta_find(const Delta *delta, GrB_Index row, GrB_Index col);
/* Both are cached. */
GrB_Info delta_transpose(Scope *scope, Delta **delta);
GrB_Info delta_on_device(Scope *scope, Delta *delta, DeviceLog *log);

/* A store, less the positions of `removed` and with `set` laid over it. No position is in both. */
GrB_Info overlay(Scope *scope, Store *store, Store *removed, Store *set, Entries *result);
/* The same, for a log that has no position twice. */
GrB_Info overlay_changes(Scope *scope, Store *store, const Pending *changes, Entries *result);
