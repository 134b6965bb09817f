/* The merge engine for stores of any layouts: chooses the road, and brings the operands into the form it needs. */
#pragma once

#include "primitives/rule.h"
#include "storage/store.h"

typedef struct {
    Store *store; /* NULL admits every position */
    bool structural, complement;
} StoredMask;

/* Whether the mask is a list of entries, outside which it admits nothing. */
static inline bool mask_lists_result(const StoredMask *mask) {
    return mask->store && !is_dense(&mask->store->entries) && !mask->complement;
}

GrB_Info merge(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *mask, Entries *result);
