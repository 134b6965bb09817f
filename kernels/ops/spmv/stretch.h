/* What the survey (src/ops/spmv/survey.h) finds in one stretch of a matrix's entries. */
#ifndef CLGB_STRETCH_H
#define CLGB_STRETCH_H

#define STRETCH 4096
#define SECTOR_VALUES 8 /* of four bytes */
#define BAND 32768
#define FILTER_BITS 32768
#define LONGEST_RUN 6
#define RUN_PERIOD 60 /* a multiple of every length up to that */

typedef struct {
    unsigned sectors, diagonals; /* the bits that their hashes set in a filter */
    unsigned banded;             /* entries within BAND of the diagonal */
    unsigned is_near;
    unsigned run_ends[2]; /* a bit for each place in a period at which consecutive columns of a row end */
} Stretch;

#endif
