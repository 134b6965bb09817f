/* The merge engine for stores of any layouts: chooses the kernels, and brings the operands into the form it needs. */
#pragma once

#include "primitives/rule.h"
#include "storage/store.h"

typedef struct {
    Store *store; /* NULL admits every position */
    bool structural, complement;
} StoredMask;

/* Whether the mask is a list of entries, outside which it admits nothing. */
static inline bool mask_lists_result(const StoredMask *mask) {
    return mask->store && is_listed(&mask->store->entries) && !mask->complement;
}

/* A mask as it is stored, for a kernel of this index width to look positions up in. */
GrB_Info view_mask(Scope *scope, const StoredMask *mask, bool wide, KernelMask *view);

/* Any of the stores may be a dense matrix, and the result may be one if an operand is. */
GrB_Info merge(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *mask, Entries *result);
