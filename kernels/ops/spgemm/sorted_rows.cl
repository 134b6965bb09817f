/* The steps around the rows that expand-sort-compress makes, as a list of entries, for a product that goes by rows.
 * The prelude defines Start, and Value for its size. */

KERNEL flag_ways(IN(uint) list, uint first_listed, IN(Index) a_offsets, OUT(uchar) flags) {
    const Index row = list ? list[first_listed + GROUP] : GROUP;
    for (Index a = a_offsets[row] + ITEM; a < a_offsets[row + 1]; a += GROUP_SIZE) flags[a] = 1;
}

KERNEL count_sorted(Index count, IN(uint) list, uint first_listed, Index made, IN(Index) made_rows,
                    OUT(Start) lengths) {
    FOR_TILE (k, count) {
        const Index row = list ? list[first_listed + k] : k;
        lengths[row] = lower_bound(made_rows, 0, made, row + 1) - lower_bound(made_rows, 0, made, row);
    }
}

KERNEL place_sorted(Index made, IN(Index) made_rows, IN(Index) made_cols, IN(Value) made_values, IN(Start) starts,
                    OUT(Index) cols, OUT(Value) values) {
    Index row = 0, shift = 0;
    FOR_TILE (p, made) {
        if (made_rows[p] != row) shift = (Index)starts[made_rows[p]] - lower_bound(made_rows, 0, p, made_rows[p]);
        row = made_rows[p];
        cols[p + shift] = made_cols[p];
        values[p + shift] = made_values[p];
    }
}
