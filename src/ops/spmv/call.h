/* A product of a matrix, as it stands, and a vector. */
#pragma once

#include "ops/write.h"

typedef struct {
    const Target *target;
    Semiring semiring;
    Container *A;
    bool transposed;
    Store *x;
    Snapshot matrix;
} Call;

static inline uint64_t mean_length(const Entries *a, bool of_columns) {
    return divide_up(slot_count(a), of_columns ? a->ncols : a->nrows);
}
