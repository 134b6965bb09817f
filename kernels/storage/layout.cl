/* From one layout's indices to another's. */

KERNEL mark_present(Index count, IN(Index) cols, IN(uchar) flags, OUT(uchar) present) {
    FOR_TILE (p, count)
        if (!flags || flags[p]) present[cols[p]] = 1;
}

/* From positions along the rows, or all of them if there is no list. A vector has no `rows`. */
KERNEL list_positions(Index ncols, Index count, IN(Index) positions, OUT(Index) rows, OUT(Index) cols) {
    FOR_TILE (p, count) {
        const Index position = positions ? positions[p] : p;
        if (rows) rows[p] = position / ncols;
        cols[p] = rows ? position % ncols : position;
    }
}

KERNEL join_positions(Index ncols, Index count, IN(Index) rows, IN(Index) cols, OUT(Index) positions) {
    FOR_TILE (p, count) positions[p] = rows[p] * ncols + cols[p];
}

/* Copies offsets, with empty rows after them. */
KERNEL pad_offsets(Index nrows, Index padded_rows, IN(Index) offsets, OUT(Index) padded) {
    FOR_TILE (row, padded_rows + 1) padded[row] = offsets[min(row, nrows)];
}

/* Leaves the length in the flags, or UINT_MAX if it is no shorter. `count` is that of the rows in CSR, and of the
 * entries in COO. */
KERNEL find_longest_row(Index count, IN(Index) offsets, IN(Index) rows, global Status *status) {
    local uint longest;
    Index own = 0;
    if (ITEM == 0) longest = 0;
    FOR_TILE (p, count) {
        if (offsets)
            own = max(own, offsets[p + 1] - offsets[p]);
        else if (own < count - p && rows[p + own] == rows[p] && (p == 0 || rows[p - 1] != rows[p]))
            own = lower_bound(rows, p + own, count, rows[p] + 1) - p;
    }
    SYNC();
    atomic_max(&longest, convert_uint_sat(own));
    SYNC();
    if (ITEM == 0) atomic_max(&status->flags, longest);
}
