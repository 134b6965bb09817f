/* Single-element changes wait on the host, in a hash table, until an operation needs the object. */
#pragma once

#include "storage/store.h"

typedef struct {
    GrB_Index row, col;
    enum { CHANGE_NONE, CHANGE_SET, CHANGE_REMOVE } kind;
    uint64_t value[]; /* as long as the type needs */
} Change;

typedef struct {
    char *slots;
    size_t slot_size, capacity, count;
} Pending;

Pending pending_for(GrB_Type type);
/* The latest change at a position, or NULL. */
const Change *pending_find(const Pending *pending, GrB_Index row, GrB_Index col);
/* The change at a position, for the caller to give a kind and a value. */
GrB_Info pending_claim(Pending *pending, GrB_Index row, GrB_Index col, Change **change);
/* The store's entries after all changes. */
GrB_Info pending_apply(Scope *scope, const Pending *pending, Store *store, Entries *result);
void pending_clear(Pending *pending);
