/* src/ops/spmv/diagonals.h. A slice is SLICE_ROWS rows, and `starts` gives the first of its diagonals. They are in
 * rising order, so each row keeps the order of its terms. Values follow the diagonals, with no padding. */
#ifndef CLGB_DIAGONAL_FORMAT_H
#define CLGB_DIAGONAL_FORMAT_H

#define SLICE_ROWS 64

typedef struct __attribute__((aligned(16))) {
    int offset;       /* column - row */
    unsigned rows[2]; /* a bit for each row that has an entry on it */
    unsigned first_value;
} Diagonal;

#endif
