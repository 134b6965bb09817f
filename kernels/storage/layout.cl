/* From one layout's indices to another's. */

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
