/* Single-element changes wait on the host until an operation needs the object. They are appended to a log, which is
 * indexed only when someone looks for one and it is not in order. */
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
/* The store's entries after all changes. */
GrB_Info pending_apply(Scope *scope, Pending *pending, Store *store, Entries *result);
void pending_clear(Pending *pending);
