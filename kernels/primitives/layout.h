#ifndef CLGB_LAYOUT_H
#define CLGB_LAYOUT_H

typedef enum {
    LAYOUT_CSR,           /* matrix: offsets, cols */
    LAYOUT_COO,           /* matrix: rows, cols; sorted by row, then column */
    LAYOUT_SPARSE,        /* vector: cols, sorted */
    LAYOUT_BITMAP,        /* vector: present, a byte for each position */
    LAYOUT_FULL,          /* vector: every position has an entry */
    LAYOUT_BITMAP_MATRIX, /* the last two for a matrix, row by row; kernels take them as those two */
    LAYOUT_FULL_MATRIX,
    LAYOUT_ALIGNED, /* only as a kernel argument: the operand whose pattern is being walked */
} Layout;

#endif
