/* Single-element changes wait on the host until an operation needs the object. They are appended to a log, which is
 * indexed only when someone looks for one. */
#pragma once

#include "storage/store.h"

typedef struct {
    GrB_Index row, col;
    uint64_t value[]; /* as long as the type needs */
} Change;

#define REMOVAL ((GrB_Index)1 << 63) /* a bit of `row` */

typedef struct {
    char *log;
    size_t change_size, count, capacity;
    size_t indexed; /* the first changes, which are in the table and have no position twice */
    size_t *table;  /* open addressing; a change's number plus 1, or 0 */
    size_t table_size;
} Pending;

Pending pending_for(GrB_Type type);
/* A new change, for the caller to fill. */
GrB_Info pending_append(Pending *pending, Change **change);
/* The latest change at a position, or NULL. */
GrB_Info pending_find(Pending *pending, GrB_Index row, GrB_Index col, const Change **change);
/* The store's entries after all changes. */
GrB_Info pending_apply(Scope *scope, Pending *pending, Store *store, Entries *result);
void pending_clear(Pending *pending);
