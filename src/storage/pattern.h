/* What is known of a sparse matrix's pattern. All stores that have the same index arrays share one, so a change of
 * values alone loses none of it. */
#pragma once

#include "primitives/entries.h"
#include "storage/caches.h"

typedef enum { UNKNOWN, KNOWN_FALSE, KNOWN_TRUE } Knowledge;

typedef struct Pattern {
    Shared shared;
    Entries indices; /* which its holders keep alive; no values */
    clgb_Context context;
    Caches caches;
    atomic_uint products[2];       /* how often it, and its transpose, have multiplied a full vector */
    atomic_uint missed_transposes; /* how often its transpose would have made a call quicker */
    atomic_uint short_pushes, scatters;
    atomic_int paused_pushes; /* ops/spmv/chained_push.c */
    atomic_uint longest_row;  /* 0 if nobody has asked, and UINT_MAX if it is no shorter */
    _Atomic(Knowledge) is_diagonal;
    _Atomic(GrB_Index) padded_rows; /* how many its offsets have room for, if it has grown */
    LIST_ENTRY(Pattern) link;
} Pattern;

/* Whether two descriptions have the same list of positions, in the same arrays. */
static inline bool share_indices(const Entries *a, const Entries *b) {
    return a->cols && a->cols == b->cols && a->offsets == b->offsets && a->rows == b->rows && a->count == b->count &&
           a->nrows == b->nrows && a->ncols == b->ncols;
}

/* A reference to the pattern of a CSR or COO matrix that has entries. It must be released before those arrays are. */
GrB_Info pattern_of(const Scope *scope, const Entries *matrix, Pattern **pattern);

/* Forgets the caches and the counts of calls. */
void pattern_start_afresh(Pattern *pattern);
