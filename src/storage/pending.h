/* Single-element changes wait on the host until an operation needs the object. They are appended to a log, which is
 * indexed only when someone looks for one and it is not in order. */
#pragma once

#include "storage/change.h"
#include "storage/store.h"

typedef struct {
    GrB_Index row, col;
    uint64_t value[]; /* as long as the type needs */
} Change;

typedef struct {
    char *log;
    size_t change_size, count, capacity;
    bool unordered;  /* some change's position is not after that of the one before it */
    size_t indexed;  /* the first changes, which are in the table and have no position twice */
    uint32_t *table; /* open addressing; a change's number plus 1, or 0 */
    size_t table_size;
    size_t expected; /* the change after the one that was last found */
} Pending;

Pending pending_for(GrB_Type type);
/* A new change, for the caller to give a value or to make a REMOVAL. */
GrB_Info pending_append(Pending *pending, GrB_Index row, GrB_Index col, Change **change);
/* The latest change at a position, or NULL. */
GrB_Info pending_find(Pending *pending, GrB_Index row, GrB_Index col, const Change **change);
/* Afterwards, no position is in the log twice. */
GrB_Info pending_index(Pending *pending);
/* The same, and the log is in order. */
GrB_Info pending_sort(Pending *pending);
void pending_clear(Pending *pending);

static inline Change *change_at(const Pending *pending, size_t number) {
    return (Change *)(pending->log + number * pending->change_size);
}

static inline bool is_at(const Change *change, GrB_Index row, GrB_Index col) {
    return (change->row & ~REMOVAL) == row && change->col == col;
}

/* The first change of a log that is in order which is not before a position. */
size_t first_change_from(const Pending *sorted, GrB_Index row, GrB_Index col);
size_t count_removals(const Pending *pending);
/* Swaps rows and columns, in a log that is not indexed. */
void flip_changes(Pending *pending);

/* The rest is for a log that has no position twice. */

/* It must not be indexed. */
void sort_changes(Pending *pending);

typedef struct {
    const Buffer *words;
    uint64_t count, stride;
} DeviceLog;

/* For a kernel's CHANGES_PARAMETERS. */
#define CHANGES_ARGS(log) BUF((log)->words), U32((log)->count), U32((log)->stride)

static inline DeviceLog device_log(const Pending *pending, const Buffer *words) {
    return (DeviceLog){words, pending->count, pending->change_size / sizeof(uint64_t)};
}

/* The entries that it sets, or the positions that it clears, in the shape and type of `like`. */
GrB_Info changes_as_store(Scope *scope, const Pending *pending, bool removals, const Entries *like, Store **store);
