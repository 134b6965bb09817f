/* What the product kernel knows of a matrix's rows. It serves CSR and COO alike, and is cached with the matrix. */
#pragma once

#include "primitives/selection.h"
#include "storage/store.h"

enum { CARRY_PART = 128 };

typedef struct {
    Shared shared;
    Selection row_ends;  /* the last entry of each row, so an entry's rank numbers its row among the non-empty ones */
    Buffer *row_ids;     /* the non-empty rows; NULL if that is all of them */
    Buffer *has_row;     /* a byte for each row; NULL if no row is empty, or if the result is listed */
    bool listed;         /* most rows are empty, so results go by rank and not by row */
    bool has_short_rows; /* it is CSR, and one work-item can walk any row without holding up the others */
    bool has_giant_row;  /* so many chunks leave a carry for one row that they are first folded in parts */
    uint64_t chunk_entries, chunks;
    Buffer *links; /* for each chunk, the chunk in which its first row began, and where that row's result goes */
} SpmvPlan;

/* Where each non-empty row's result goes; NULL if that is its rank. */
static inline const Buffer *row_targets(const SpmvPlan *plan) { return plan->listed ? NULL : plan->row_ids; }

/* The matrix must have entries. */
GrB_Info spmv_plan(Scope *scope, Store *matrix, const SpmvPlan **plan);
