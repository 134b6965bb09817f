/* The part of each listed row that lies in a band. Two searches find it, and it is copied as it is. */
#pragma once

#include "primitives/index_list.h"

/* From `low` to `high`: columns, or else distances to the right of the diagonal. Each is within 2^62 of 0. */
typedef struct {
    int64_t low, high;
    bool is_diagonal;
} Band;

typedef struct {
    const IndexList *rows;
    Band band;
    GrB_Index shift, ncols; /* the first of the matrix's columns that the result has, and how many */
    uint64_t room;          /* a bound on its entries, for a late count; or 0 */
    bool is_vector;         /* for a single row */
} RowParts;

/* The listed rows, in a list of columns that is a range with a step of 1. */
static inline RowParts parts_in_range(const IndexList *rows, const IndexList *cols) {
    const GrB_Index first = is_whole(cols) ? 0 : cols->given.first;
    return (RowParts){rows, {(int64_t)first, (int64_t)(first + cols->count - 1), false}, first, .ncols = cols->count};
}

static inline bool is_range(const IndexList *list) {
    return list->count > 0 && (is_whole(list) || (!list->given.items && list->given.step == 1));
}

/* Rewrites the description of a sparse matrix that has entries. There must be a row. */
GrB_Info take_row_parts(Scope *scope, Entries *entries, const RowParts *parts);
