/* Makes the SELL form. Rows are the non-empty ones, and `ends` holds the last entry of each. Pieces are numbered in the
 * order of the rows. A piece's key is its tile * (longest + 1), and the entries that it lacks of the longest. */
#include "ops/spmv/sell_format.cl"

INLINE uint row_begin(IN(uint) ends, uint row) { return row ? ends[row - 1] + 1 : 0; }
INLINE uint look_up(IN(uint) table, uint i) { return table ? table[i] : i; }

KERNEL count_pieces(uint rows, uint longest, IN(uint) ends, OUT(uint) counts) {
    FOR_TILE (row, rows) counts[row] = (ends[row] - row_begin(ends, row)) / longest + 1;
}

/* The pieces that pad the last tile are empty, and begin after the last entry. */
KERNEL place_pieces(uint pieces, uint rows, uint longest, IN(uint) ends, IN(uint) row_firsts, IN(uint) row_targets,
                    OUT(uint) begins, OUT(uint) keys, OUT(uint) targets) {
    FOR_TILE (piece, pieces + 1) {
        const uint row = lower_bound(row_firsts + 1, 0, rows, piece + 1);
        const uint begin = row_begin(ends, row) + (row < rows ? (piece - row_firsts[row]) * longest : 0);
        begins[piece] = begin;
        keys[piece] = GROUP * (longest + 1) + longest - (row < rows ? min(ends[row] + 1 - begin, longest) : 0);
        if (row < rows)
            targets[piece] = row_firsts[row + 1] - row_firsts[row] > 1 ? PARTIAL | piece : look_up(row_targets, row);
    }
}

KERNEL window_tiles(IN(uint) begins, IN(uint) cols, OUT(uint) windows, global Status *status) {
    local uint starts[WINDOWS + 1];
    const uint begin = begins[GROUP * TILE];
    find_windows(cols + begin, begins[GROUP * TILE + TILE] - begin, starts);
    const bool fits = starts[WINDOWS] == NO_WINDOW;
    FOR_SHARE (window, WINDOWS) windows[WINDOWS * GROUP + window] = fits ? starts[window] : NO_WINDOW;
    if (ITEM == 0) atomic_or(&status->flags, fits ? FOUND_NEAR : FOUND_FAR);
}

INLINE bool falls_into_runs(global const uint *cols, uint length, uint run) {
    bool does = run > 1 && length % run == 0;
    for (uint first = 0; first < length && does; first += run) does = cols[first + run - 1] - cols[first] == run - 1;
    return does;
}

/* The first piece of a slice is its longest. */
KERNEL measure_slices(uint pieces, uint longest, uint run, IN(uint) sorted_keys, IN(uint) begins, IN(uint) cols,
                      IN(uint4) windows, OUT(uchar) lengths, OUT(uint) steps, OUT(uint) units) {
    local uint lacks_runs[TILE_WORDS];
    FOR_SHARE (word, TILE_WORDS) lacks_runs[word] = 0;
    SYNC();
    FOR_TILE (piece, pieces) {
        const uint length = longest - sorted_keys[piece] % (longest + 1);
        lengths[piece] = (uchar)length;
        if (!falls_into_runs(cols + begins[piece], length, run)) set_bit(lacks_runs, piece % TILE / SLICE);
    }
    SYNC();
    FOR_SHARE (k, TILE / SLICE) {
        const uint slice = GROUP * (TILE / SLICE) + k, length = longest - sorted_keys[slice * SLICE] % (longest + 1);
        steps[slice] = length;
        units[slice] =
            column_units(windows_of(windows, slice * SLICE), lacks_runs[k / 32] >> k % 32 & 1 ? length : length / run);
    }
}

KERNEL fill_columns(uint pieces, uint run, IN(uint) begins, IN(uchar) lengths, IN(uint) slice_starts,
                    IN(uint) column_starts, IN(uint4) windows, IN(uint) cols, global ushort *sliced_cols) {
    FOR_TILE (piece, pieces) {
        const uint4 starts = windows_of(windows, piece);
        const uint slice = piece / SLICE, begin = begins[piece], length = lengths[piece];
        const uint steps = slice_starts[slice + 1] - slice_starts[slice];
        const uint stride = has_runs(starts, steps, column_starts[slice + 1] - column_starts[slice]) ? run : 1;
        global ushort *columns = sliced_cols + (size_t)column_starts[slice] * SLICE;
        for (uint step = 0, to = place_in_step(piece); step < steps; step += stride, to += SLICE) {
            const uint from = min(begin + step, begin + length - 1);
            if (is_near(starts))
                columns[to] = step < length ? pack_column(starts, cols[from]) : 0;
            else
                ((global uint *)columns)[to] = step < length ? cols[from] : 0;
        }
    }
}

KERNEL fill_values(uint pieces, IN(uint) begins, IN(uchar) lengths, IN(uint) slice_starts, IN(Item) values,
                   OUT(Item) sliced_values) {
    FOR_TILE (piece, pieces) {
        const uint slice = piece / SLICE, begin = begins[piece], last = begin + lengths[piece] - 1;
        for (uint step = slice_starts[slice], from = begin; step < slice_starts[slice + 1]; step++, from++)
            sliced_values[step * SLICE + place_in_step(piece)] = values[min(from, last)];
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
        splits[i] = (Split){row_firsts[row], row_firsts[row + 1] - row_firsts[row], look_up(row_targets, row)};
    }
}
