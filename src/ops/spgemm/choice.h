/* Which method multiplies two matrices: a pure function of these facts. Gustavson's then chooses for each row. */
#pragma once

#include "runtime/error.h"
#include "runtime/tuning.h"

#include <stdbool.h>

typedef struct {
    clgb_Method asked;
    bool runs_on_host;
    bool mask_lists_result; /* there is a mask, and it is not complemented */
    bool must_heed_mask;    /* an operator that could be noticed must not see the terms that the mask drops */
    bool have_offsets;      /* both operands are CSR, and the result's dimensions have 31 bits */
    bool a_is_dense;        /* keeps_rows_dense has said so, and the operators allow it */
    bool b_is_full;
    bool has_diagonal; /* for one operand, and the operators allow scaling by it */
    bool needs_positions;
    uint64_t rows, inner, b_cols, a_count, b_count;
    uint64_t sum_bytes;

    /* Only for an A of few rows */
    bool is_measured;
    uint64_t stride; /* B's longest row, if A's entries should each take that many slots for their terms; or 0 */
    uint64_t terms;  /* otherwise their number, if it is worth knowing; or 0 */
} SpgemmFacts;

/* Whether a dense A should be multiplied as it is by a sparse B. */
bool keeps_rows_dense(const Tuning *tuning, uint64_t rows, uint64_t inner, uint64_t b_cols, uint64_t b_count);

clgb_Method choose_spgemm(const Tuning *tuning, const SpgemmFacts *facts);
