/* What the power iterations share: their options, and when they stop. */
#pragma once

#include "steps.h"

typedef struct {
    clgb_Iteration *options;
    GrB_Semiring step;   /* for vxm, with the weights or without */
    GrB_Descriptor desc; /* which tells that product how many follow */
    GrB_Vector before;
} Iterating;

GrB_Info begin_iterating(Workspace *w, clgb_Iteration *options, Iterating *it);

static inline bool goes_on(const Iterating *it) {
    return !it->options->has_converged && it->options->iterations < it->options->limit;
}

/* An iteration on x lies between these. With no tolerance, only the last reads anything. */
GrB_Info begin_iteration(const Workspace *w, Iterating *it, GrB_Vector x);
GrB_Info end_iteration(const Workspace *w, Iterating *it, GrB_Vector x);
