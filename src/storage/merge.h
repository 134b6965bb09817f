/* The merge engine for stores of any layouts: chooses the road, and brings the operands into the form it needs. */
#pragma once

#include "primitives/rule.h"
#include "storage/store.h"

typedef struct {
    Store *store; /* NULL admits every position */
    bool structural, complement;
} StoredMask;

GrB_Info merge(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *mask, Entries *result);
