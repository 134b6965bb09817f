/* A few rows of a sparse matrix and its delta, each multiplied with x by one work-group, or a few work-items if all
 * are short. The order of a row's terms changes. */
#pragma once

#include "ops/spmv/call.h"

typedef struct {
    Semiring semiring;
    Entries a;
    Delta *delta; /* or NULL */
    Entries x;
    uint64_t longest_row;
    bool has_holes; /* the sums to be repaired leave out the entries that the delta changes */
} RowDots;

/* Whether a group's work-items may each fold some of a row's terms, and add up in local memory. */
bool can_share_rows(clgb_Context context, Semiring semiring);

/* For a sparse matrix. One group takes a whole row, so they `suit` it only if none would hold up the rest. */
GrB_Info row_dots_open(Scope *scope, const Call *call, RowDots *dots, bool *suit);

/* `t` lists the rows. It gets their sums, and loses those that have none or that the mask shuts out. */
GrB_Info dot_listed_rows(Scope *scope, RowDots dots, const StoredMask *mask, Entries *t);

/* `t` has the sums of the masked product without the delta, dense and writable, and `had` is that product's bitmap. The
 * rows that the delta touches are put right. If there was none, `t` drops its own again where no row loses its sum. */
GrB_Info repair_rows(Scope *scope, RowDots dots, const StoredMask *mask, const Buffer *had, Entries *t);
