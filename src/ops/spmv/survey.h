/* What a product's time depends on besides the matrix's size, measured on stretches of entries spread evenly over it.
 */
#pragma once

#include "primitives/entries.h"

/* Each is a share of the entries. All are 0 if the matrix has not been surveyed. */
typedef struct {
    double misses;    /* that are the first of their stretch to read a cache sector of x */
    double diagonals; /* that are the first on their diagonal in their slice (diagonals.h) */
    double banded;    /* that are close to the diagonal, so that neighbouring stretches read the same part of x */
    double near;      /* whose stretch's columns can be given in 16 bits (sell.h) */
} Survey;

/* For a matrix with 32-bit indices. `row_ends` and `row_ids` are as in its plan. */
GrB_Info survey_matrix(Scope *scope, const Entries *a, const Buffer *row_ends, const Buffer *row_ids, Survey *survey);

static inline bool is_scattered(const Tuning *tuning, const Survey *survey) {
    return survey->misses * 100 > tuning->scattered_percent;
}

/* A large group takes neighbouring rows, whose part of x then stays in the cache. It also holds its place on the device
 * until its last work-item is done, so it is used only where the reads of x matter. */
static inline size_t group_for_product(clgb_Context context, const Survey *survey) {
    const Tuning *tuning = context->tuning;
    return is_scattered(tuning, survey) && has_warps(context, context->work_group)
               ? larger(context->work_group, tuning->scattered_group)
               : context->work_group;
}
