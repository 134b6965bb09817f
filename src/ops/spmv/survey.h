/* What a product's time depends on besides the matrix's size, measured on stretches of entries spread evenly over it.
 */
#pragma once

#include "primitives/entries.h"

/* Most are shares of the entries. The shares are 0 if the matrix has not been surveyed. */
typedef struct {
    double misses;    /* that are the first of their stretch to read a cache sector of x */
    double diagonals; /* that are the first on their diagonal in their slice (diagonals.h) */
    double banded;    /* that are close to the diagonal, so that neighbouring stretches read the same part of x */
    double near;      /* whose stretch's columns can be given in 16 bits (sell.h) */
    double in_runs;   /* whose stretch falls into runs of consecutive columns, as the rows of dense blocks do */
    unsigned run;     /* the length of those that saves the most indices */
} Survey;

/* For a matrix with 32-bit indices. `row_ends` and `row_ids` are as in its plan. */
GrB_Info survey_matrix(Scope *scope, const Entries *a, const Buffer *row_ends, const Buffer *row_ids, Survey *survey);

static inline bool is_scattered(const Tuning *tuning, const Survey *survey) {
    return survey->misses * 100 > tuning->scattered_percent;
}

/* Whether it is scattered, but over a part of x that neighbouring rows share. */
static inline bool is_banded(const Tuning *tuning, const Survey *survey) {
    return is_scattered(tuning, survey) && survey->banded * 100 > tuning->banded_percent;
}

/* For the general kernel and SELL. */
size_t group_for_product(clgb_Context context, const Survey *survey);
