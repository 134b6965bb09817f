/* What the survey (src/ops/spmv/survey.h) finds in one stretch of a matrix's entries. */
#ifndef CLGB_STRETCH_H
#define CLGB_STRETCH_H

#define STRETCH 4096
#define FILTER_BITS 32768

typedef struct {
    unsigned sectors, diagonals; /* the bits that their hashes set in a filter */
    unsigned is_near;
} Stretch;

#endif
