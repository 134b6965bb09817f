/* A few rows of a sparse matrix and its delta, each multiplied with x by one work-group, or one work-item if all are
 * short. The order of a row's terms changes. */
#pragma once

#include "storage/delta.h"
#include "storage/merge.h"

typedef struct {
    Semiring semiring;
    Entries a;
    Delta *delta; /* or NULL */
    Entries x;
    uint64_t longest_row;
} RowDots;

/* `t` lists the rows. It gets their sums, and loses those that have none or that the mask shuts out. */
GrB_Info dot_listed_rows(Scope *scope, RowDots dots, const StoredMask *mask, Entries *t);

/* `t` is the masked product without the delta, dense and writable. The rows that the delta touches are put right. If
 * it has a bitmap only in case one of them loses its sum, `was_full` makes it drop that again where none does. */
GrB_Info repair_rows(Scope *scope, RowDots dots, const StoredMask *mask, bool was_full, Entries *t);
