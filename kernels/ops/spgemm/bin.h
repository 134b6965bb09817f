/* The ways to make one row of A * B. A row's "ways" are its entries in A, each of which picks a row of B. */
#ifndef CLGB_BIN_H
#define CLGB_BIN_H

typedef enum {
    MERGE_FEW,
    MERGE_MANY,
    GATHER,
    RANK_SHORT,
    RANK_MEDIUM,
    RANK_LONG,
    SWEEP_WAYS,
    SWEEP_TERMS,
    SORT,
    BINS
} Bin;

typedef struct {
    unsigned rows[BINS];
    unsigned longest_merges[MERGE_MANY + 1]; /* in terms */
    unsigned listed[BINS];
} Tallies;

#define FEW_WAYS 8 /* that a work-item merges in its registers */
#define MANY_WAYS 32
#define TERMS_PER_WAY 4 /* a batch that is ranked has room for this many terms for each way */
#define WINDOW_WORDS 2048
#define WINDOW (32U * WINDOW_WORDS) /* columns that are swept at once */

#endif
