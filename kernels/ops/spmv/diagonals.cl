/* Makes the form of diagonal_format.h. A group merges the rows of a slice. Without `diagonals`, it counts them into
 * `starts`; with it, those have been scanned. */
#include "ops/spmv/diagonal_format.h"

KERNEL merge_diagonals(uint nrows, IN(uint) offsets, IN(uint) cols, global uint *starts, OUT(Diagonal) diagonals) {
    local uint next[SLICE_ROWS], end[SLICE_ROWS], rows[2];
    local int lowest;
    const uint first_row = GROUP * SLICE_ROWS;
    FOR_SHARE (r, SLICE_ROWS) {
        next[r] = offsets[min(first_row + r, nrows)];
        end[r] = offsets[min(first_row + r + 1, nrows)];
    }
    const uint last_value = offsets[min(first_row + SLICE_ROWS, nrows)];
    uint place = diagonals ? starts[GROUP] : 0;
    for (uint first_value = offsets[first_row]; first_value < last_value; place++) {
        if (ITEM == 0) lowest = INT_MAX, rows[0] = rows[1] = 0;
        SYNC();
        FOR_SHARE (r, SLICE_ROWS)
            if (next[r] < end[r]) atomic_min(&lowest, (int)(cols[next[r]] - first_row - r));
        SYNC();
        FOR_SHARE (r, SLICE_ROWS)
            if (next[r] < end[r] && (int)(cols[next[r]] - first_row - r) == lowest)
                atomic_or(&rows[r / 32], 1U << r % 32);
        SYNC();
        const Diagonal found = {lowest, {rows[0], rows[1]}, first_value};
        FOR_SHARE (r, SLICE_ROWS) next[r] += rows[r / 32] >> r % 32 & 1;
        if (diagonals && ITEM == 0) diagonals[place] = found;
        first_value += popcount(found.rows[0]) + popcount(found.rows[1]);
        SYNC();
    }
    if (!diagonals && ITEM == 0) starts[GROUP] = place;
}

KERNEL fill_diagonals(uint nrows, IN(uint) offsets, IN(Item) values, IN(uint) starts, IN(Diagonal) diagonals,
                      OUT(Item) moved_values) {
    FOR_SHARE (r, SLICE_ROWS) {
        uint next = offsets[min(GROUP * SLICE_ROWS + r, nrows)];
        for (uint place = starts[GROUP]; place < starts[GROUP + 1]; place++) {
            const Diagonal diagonal = diagonals[place];
            const uint rows = r < 32 ? diagonal.rows[0] : diagonal.rows[1];
            const uint before = (r < 32 ? 0 : popcount(diagonal.rows[0])) + popcount(rows & bits_below(r % 32));
            if (rows >> r % 32 & 1) moved_values[diagonal.first_value + before] = values[next++];
        }
    }
}
