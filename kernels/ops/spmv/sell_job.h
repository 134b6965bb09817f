/* The records that the host and the kernels of the SELL form share. */
#ifndef CLGB_SELL_JOB_H
#define CLGB_SELL_JOB_H

/* The kinds of tile that a matrix has. */
enum { FOUND_NEAR = 1, FOUND_FAR = 2 };

/* A row of several pieces. */
typedef struct {
    unsigned first, count, target;
} Split;

/* With panels, a work-group is one of `groups` that share the slices of a panel (src/ops/spmv/panels.h). */
typedef struct {
    unsigned first_code, first_slice, slices, number, groups;
} Job;

#endif
