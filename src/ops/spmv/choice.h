/* Which method multiplies a matrix and a vector. The choice is a pure function of facts. Some facts cost a launch and a
 * wait, so it asks for them one at a time, and only if they bear on it. */
#pragma once

#include "ops/spmv/survey.h"

typedef enum {
    FACT_NONE,
    FACT_X_COUNT,
    FACT_LONGEST_FORWARD,  /* the most entries that one position of x reaches */
    FACT_LONGEST_BACKWARD, /* the most entries that reach one position of the result */
    FACT_TERMS,
    FACT_SURVEY,
} SpmvFact;

typedef struct {
    /* The call */
    clgb_Method asked;
    GrB_Desc_Value direction;
    bool runs_on_host, first_term_decides;
    bool may_chain;    /* x is listed, and a push could fold its terms with no sort */
    bool only_folds;   /* it is a reduction, and x has no values */
    bool allows_forms; /* x is full, there is no mask, and the operators need no positions and cannot fail */
    bool has_identity; /* and a row's terms may be folded in any order */
    bool counts_rows;  /* each sum is the length of a row that has offsets */
    bool may_scatter;  /* the operators allow it, and the matrix has a row for each position of x */
    bool has_holes;    /* it must leave out the entries that a delta changes */
    size_t a_size, x_size, sum_size; /* of a value; 0 for one that is not read from an array */

    /* The matrix, as it is stored */
    uint64_t inputs, outputs, count; /* positions of x and of the result, and entries */
    size_t stored_size;              /* of a value, read or not */
    bool is_narrow;                  /* its indices have 32 bits */
    bool forward_is_csr, backward_is_csr;
    bool pushing_transposes;
    unsigned products, products_with_values; /* so far, and promised: with its pattern, and with its values too */
    unsigned missed_transposes;              /* calls that its transpose would have sped up */
    unsigned scatters;                       /* so far, and promised; UINT_MAX once the transpose is made */
    bool forms_refused;

    /* The device */
    uint64_t few_keys; /* that one launch sorts */
    uint64_t units;
    uint64_t most_block_pieces; /* in sliced COO */
    bool has_groups;

    /* Measured on request */
    unsigned known; /* a bit for each SpmvFact */
    uint64_t x_count, longest_forward, longest_backward, terms;
    Survey survey;
    uint64_t filled_rows; /* with the survey */
} SpmvFacts;

typedef struct {
    SpmvFact needs; /* unless this is FACT_NONE, the rest means nothing */
    clgb_Method method;
    uint64_t stride;       /* for SpMSpV: the length to pad each row to, or 0 */
    bool pushes, pulls;    /* for a direction-optimising step: what it may do */
    uint64_t budget;       /* for the same: the most terms that are worth pushing */
    bool missed_transpose; /* the transpose would have made it quicker */
} SpmvChoice;

static inline bool visits_every_entry(clgb_Method method) {
    return (method >= CLGB_SEGMENTED && method <= CLGB_SLICED_COO) || method == CLGB_BUNDLED;
}

/* All that the choice takes from the counts of products. */
typedef enum { NOT_REUSED, PATTERN_REUSED, VALUES_REUSED } Reuse;

static inline Reuse reuse_after(const Tuning *tuning, unsigned products, unsigned products_with_values) {
    if (products < tuning->products_before_forms || products_with_values < tuning->products_before_refilling)
        return NOT_REUSED;
    return products_with_values < tuning->products_before_forms ? PATTERN_REUSED : VALUES_REUSED;
}

SpmvChoice choose_spmv(const Tuning *tuning, const SpmvFacts *facts);
