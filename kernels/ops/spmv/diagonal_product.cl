/* A * x for a full x, from the form of diagonal_format.h. A work-item folds a row of each half of a slice, so
 * neighbours read neighbouring values of both A and x. It takes DEPTH diagonals at a time. */
#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/output.cl"

#define FOR_STEPS(k, depth) UNROLL for (uint k = 0; k < (depth); k++)

INLINE void multiply_rows(uint row_count, global const uint *starts, global const Diagonal *diagonals,
                          global const AValue *a_values, global const XValue *x_values, Output out) {
    const uint slice = (uint)(get_global_id(0) / 32), lane = (uint)get_global_id(0) % 32;
    const uint row = slice * SLICE_ROWS + lane;
    if (row >= row_count) return;
    const uint end = starts[slice + 1];
    Sum sums[2] = {{0}};
    for (uint first = starts[slice]; first < end; first += DEPTH) {
        Diagonal taken[DEPTH];
        AValue a[DEPTH][2];
        XValue x[DEPTH][2];
        bool live[DEPTH][2];
        FOR_STEPS (k, DEPTH) taken[k] = diagonals[min(first + k, end - 1)];
        FOR_STEPS (k, DEPTH)
            FOR_STEPS (h, 2) {
                const uint rows = taken[k].rows[h];
                const uint before = (h ? popcount(taken[k].rows[0]) : 0) + popcount(rows & bits_below(lane));
                live[k][h] = first + k < end && rows >> lane & 1;
                if (!live[k][h]) continue;
                a[k][h] = a_values[A_IS_ISO ? 0 : taken[k].first_value + before];
                x[k][h] = x_values[X_IS_ISO ? 0 : row + 32 * h + taken[k].offset];
            }
        FOR_STEPS (k, DEPTH)
            FOR_STEPS (h, 2)
                if (live[k][h]) sums[h] = join(sums[h], (Sum){term(a[k][h], x[k][h], 0, 0, 0, 0), true}, 0);
    }
    FOR_STEPS (h, 2)
        if (row + 32 * h < row_count) write_row(out, NO_MASK, row + 32 * h, sums[h]);
}

KERNEL multiply_diagonals(uint row_count, IN(uint) starts, IN(Diagonal) diagonals, IN(AValue) a_values,
                          IN(XValue) x_values, OUTPUT_PARAMETERS ENDING_PARAMETERS) {
    OPEN_ENDING;
    multiply_rows(row_count, starts, diagonals, a_values, x_values, OUTPUT);
    FINISH_FOLDS
}
