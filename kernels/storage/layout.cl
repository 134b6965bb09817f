/* From one layout's indices to another's. */

/* Each entry searches only the rows that its tile spans. */
KERNEL rows_from_offsets(Index nrows, Index count, IN(Index) offsets, OUT(Index) rows) {
    local Index span[2];
    FOR_SHARE (side, 2) span[side] = lower_bound(offsets + 1, 0, nrows, min((GROUP + side) * TILE + 1, count));
    SYNC();
    Index low = span[0];
    FOR_TILE (p, count) rows[p] = next_lower_bound(offsets + 1, &low, span[1], p + 1);
}

KERNEL offsets_from_rows(Index nrows, Index count, IN(Index) rows, OUT(Index) offsets) {
    local Index span[2];
    FOR_SHARE (side, 2) span[side] = lower_bound(rows, 0, count, (GROUP + side) * TILE);
    SYNC();
    Index low = span[0];
    FOR_TILE (row, nrows + 1) offsets[row] = next_lower_bound(rows, &low, span[1], row);
}

KERNEL mark_present(Index count, IN(Index) cols, OUT(uchar) present) {
    FOR_TILE (p, count) present[cols[p]] = 1;
}

/* Every position, in order. A vector has no `rows`. */
KERNEL list_positions(Index ncols, Index count, OUT(Index) rows, OUT(Index) cols) {
    FOR_TILE (p, count) {
        if (rows) rows[p] = p / ncols;
        cols[p] = rows ? p % ncols : p;
    }
}

/* Raises the flag of each length that a row has; the last flag stands for all longer ones. */
KERNEL flag_row_lengths(Index nrows, IN(Index) offsets, global Status *status) {
    local uint gathered;
    uint lengths = 0;
    FOR_TILE (row, nrows) lengths |= 1U << min(offsets[row + 1] - offsets[row], (Index)31);
    raise_flags(status, &gathered, lengths);
}
