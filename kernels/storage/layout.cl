/* From one layout's indices to another's. */

/* Where the first key of each tile, and of one more, falls among the sorted items. */
KERNEL find_spans(Index tiles, IN(Index) sorted, Index skipped, Index length, OUT(Index) spans) {
    const Index tile = (Index)get_global_id(0);
    if (tile <= tiles) spans[tile] = lower_bound(sorted + skipped, 0, length, tile * TILE + skipped);
}

/* ranks[k] is the number of items below k. With `skipped`, of those after the first that are at most k: the row of
 * entry k, if they are offsets. A key searches only what its tile spans; without `spans`, the tile finds that first. */
KERNEL rank_keys(Index count, IN(Index) sorted, Index skipped, Index length, IN(Index) spans, OUT(Index) ranks) {
    local Index span[2];
    FOR_SHARE (side, 2)
        span[side] =
            spans ? spans[GROUP + side] : lower_bound(sorted + skipped, 0, length, (GROUP + side) * TILE + skipped);
    SYNC();
    Index low = span[0];
    FOR_TILE (key, count) ranks[key] = next_lower_bound(sorted + skipped, &low, span[1], key + skipped);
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

/* Leaves the length in the flags, or UINT_MAX if it is no shorter. */
/* `count` is that of the rows in CSR, and of the entries in COO. */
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
