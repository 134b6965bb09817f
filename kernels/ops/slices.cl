/* Makes the sliced form. Rows are the non-empty ones, and `ends` holds the last entry of each. */
#include "ops/slice_format.cl"

INLINE uint row_begin(IN(uint) ends, uint row) { return row ? ends[row - 1] + 1 : 0; }
INLINE uint row_target(IN(uint) row_targets, uint row) { return row_targets ? row_targets[row] : row; }

KERNEL count_pieces(uint rows, uint longest, IN(uint) ends, OUT(uint) counts) {
    FOR_TILE (row, rows) counts[row] = (ends[row] - row_begin(ends, row)) / longest + 1;
}

/* A piece ends where the next begins. The pieces that pad the last tile are empty. */
KERNEL place_pieces(uint pieces, uint rows, uint longest, IN(uint) ends, IN(uint) row_firsts, IN(uint) row_targets,
                    OUT(uint) begins, OUT(uint) targets) {
    FOR_TILE (piece, pieces + 1) {
        const uint row = lower_bound(row_firsts + 1, 0, rows, piece + 1);
        begins[piece] = row_begin(ends, row) + (row < rows ? (piece - row_firsts[row]) * longest : 0);
        if (row < rows)
            targets[piece] = row_firsts[row + 1] - row_firsts[row] > 1 ? PARTIAL | piece : row_target(row_targets, row);
    }
}

/* Each window starts at the lowest column that the earlier ones miss. Raises a flag if a fifth would be needed. */
KERNEL find_windows(IN(uint) begins, IN(uint) cols, OUT(uint) windows, global Status *status) {
    local uint starts[5];
    const uint begin = begins[GROUP * TILE], count = begins[GROUP * TILE + TILE] - begin;
    FOR_SHARE (window, 5) starts[window] = INT_MAX;
    SYNC();
    for (uint window = 0; window < 5; window++) {
        const uint covered = window ? starts[window - 1] + WINDOW_WIDTH : 0;
        uint lowest = INT_MAX;
        if (covered < INT_MAX)
            FOR_SHARE (i, count) lowest = cols[begin + i] >= covered ? min(lowest, cols[begin + i]) : lowest;
        atomic_min(&starts[window], lowest);
        SYNC();
    }
    FOR_SHARE (window, 4) windows[4 * GROUP + window] = starts[window];
    if (ITEM == 0 && starts[4] != INT_MAX) atomic_or(&status->flags, 1);
}

KERNEL keys_from_lengths(uint pieces, uint longest, uint sorted_together, IN(uint) begins, OUT(uint) keys) {
    FOR_TILE (piece, pieces)
        keys[piece] = piece / sorted_together * (longest + 1) + longest - (begins[piece + 1] - begins[piece]);
}

/* The first piece of a slice is its longest. */
KERNEL measure_slices(uint pieces, uint longest, IN(uint) sorted_keys, OUT(uchar) lengths, OUT(uint) steps) {
    FOR_TILE (piece, pieces) {
        const uint length = longest - sorted_keys[piece] % (longest + 1);
        lengths[piece] = (uchar)length;
        if (piece % SLICE == 0) steps[piece / SLICE] = length;
    }
}

KERNEL fill_slices(uint pieces, IN(uint) order, IN(uint) begins, IN(uint) slice_starts, IN(uint4) windows,
                   IN(uint) cols, IN(Item) values, OUT(Column) sliced_cols, OUT(Item) sliced_values) {
    FOR_TILE (piece, pieces) {
        const uint4 starts = windows_of(windows, piece);
        const uint end = begins[order[piece] + 1];
        uint from = begins[order[piece]];
        for (uint step = slice_starts[piece / SLICE]; step < slice_starts[piece / SLICE + 1]; step++, from++) {
            const uint to = step * SLICE + place_in_step(piece);
            sliced_cols[to] = from < end ? pack_column(starts, cols[from]) : 0;
            if (sliced_values) sliced_values[to] = values[min(from, end - 1)];
        }
    }
}

KERNEL flag_splits(uint rows, uint long_ones, IN(uint) row_firsts, OUT(uchar) flags) {
    FOR_TILE (row, rows) {
        const uint count = row_firsts[row + 1] - row_firsts[row];
        flags[row] = count > 1 && (count > SHORT_SPLIT) == long_ones;
    }
}

KERNEL describe_splits(uint count, IN(uint) rows, IN(uint) row_firsts, IN(uint) row_targets, OUT(Split) splits) {
    FOR_TILE (i, count) {
        const uint row = rows[i];
        splits[i] = (Split){row_firsts[row], row_firsts[row + 1] - row_firsts[row], row_target(row_targets, row)};
    }
}
