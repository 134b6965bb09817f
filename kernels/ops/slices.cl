/* Makes the sliced form. Rows are the non-empty ones. Each is one run, or several (src/ops/panels.h), and `ends` holds
 * the last entry of each run. Pieces are numbered in the order of the rows.
 * A piece's key is its class * (longest + 1), and the entries that it lacks of the longest. */
#include "ops/slice_format.cl"

INLINE uint run_begin(IN(uint) ends, uint run) { return run ? ends[run - 1] + 1 : 0; }
INLINE uint look_up(IN(uint) table, uint i) { return table ? table[i] : i; }

KERNEL count_pieces(uint runs, uint longest, IN(uint) ends, IN(uint) by_row, OUT(uint) counts) {
    FOR_TILE (i, runs) counts[i] = (ends[look_up(by_row, i)] - run_begin(ends, look_up(by_row, i))) / longest + 1;
}

/* The class is the panel. The pieces that pad the last tile are empty, and begin after the last entry. */
KERNEL place_pieces(uint pieces, uint runs, uint longest, uint last_panel, IN(uint) ends, IN(uint) by_row,
                    IN(uint) run_rows, IN(uint) entry_panels, IN(uint) run_firsts, IN(uint) row_firsts,
                    IN(uint) row_targets, OUT(uint) begins, OUT(uint) keys, OUT(uint) targets) {
    FOR_TILE (piece, pieces + 1) {
        const uint i = lower_bound(run_firsts + 1, 0, runs, piece + 1);
        if (i == runs) {
            begins[piece] = run_begin(ends, runs);
            keys[piece] = last_panel * (longest + 1) + longest;
            continue;
        }
        const uint run = look_up(by_row, i), row = look_up(run_rows, i);
        const uint begin = run_begin(ends, run) + (piece - run_firsts[i]) * longest;
        begins[piece] = begin;
        keys[piece] =
            (entry_panels ? entry_panels[begin] : 0) * (longest + 1) + longest - min(ends[run] + 1 - begin, longest);
        targets[piece] = row_firsts[row + 1] - row_firsts[row] > 1 ? PARTIAL | piece : look_up(row_targets, row);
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

KERNEL class_by_tile(uint pieces, uint longest, global uint *keys) {
    FOR_TILE (piece, pieces) keys[piece] += piece / TILE * (longest + 1);
}

/* The first piece of a slice is its longest, unless another class starts within it. */
KERNEL measure_slices(uint pieces, uint longest, IN(uint) sorted_keys, OUT(uchar) lengths, OUT(uint) steps) {
    FOR_TILE (piece, pieces) {
        uint lacking = sorted_keys[piece] % (longest + 1);
        lengths[piece] = (uchar)(longest - lacking);
        if (piece % SLICE) continue;
        if (sorted_keys[piece] / (longest + 1) != sorted_keys[piece + SLICE - 1] / (longest + 1))
            for (uint k = 1; k < SLICE; k++) lacking = min(lacking, sorted_keys[piece + k] % (longest + 1));
        steps[piece / SLICE] = longest - lacking;
    }
}

/* A slice goes to the panel of its first piece. */
KERNEL find_panel_starts(uint panels, uint pieces, uint longest, IN(uint) sorted_keys, IN(uint) slice_starts,
                         OUT(uint2) starts) {
    FOR_TILE (panel, panels + 1) {
        const uint slice = (lower_bound(sorted_keys, 0, pieces, panel * (longest + 1)) + SLICE - 1) / SLICE;
        starts[panel] = (uint2)(slice, slice_starts[slice]);
    }
}

KERNEL fill_slices(uint pieces, IN(uint) order, IN(uint) begins, IN(uchar) lengths, IN(uint) slice_starts,
                   IN(uint4) windows, IN(uint) cols, IN(uint) entries, IN(Item) values, OUT(Column) sliced_cols,
                   OUT(Item) sliced_values) {
    FOR_TILE (piece, pieces) {
        const uint4 starts = windows_of(windows, piece);
        uint from = begins[order[piece]];
        const uint end = from + lengths[piece];
        for (uint step = slice_starts[piece / SLICE]; step < slice_starts[piece / SLICE + 1]; step++, from++) {
            const uint to = step * SLICE + place_in_step(piece);
            sliced_cols[to] = from < end ? pack_column(starts, cols[from]) : 0;
            if (sliced_values) sliced_values[to] = values[look_up(entries, min(from, end - 1))];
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
        splits[i] = (Split){row_firsts[row], row_firsts[row + 1] - row_firsts[row], look_up(row_targets, row)};
    }
}
