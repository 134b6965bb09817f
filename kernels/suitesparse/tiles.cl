/* Copies a tile's tuples into those of the whole matrix, from place `at` on. The prelude defines Item. */
KERNEL place_tile(Index count, IN(Index) rows, IN(Index) cols, IN(Item) values, Index value_step, Index at,
                  Index first_row, Index first_col, OUT(Index) all_rows, OUT(Index) all_cols, OUT(Item) all_values) {
    FOR_TILE (p, count) {
        all_rows[at + p] = first_row + rows[p];
        all_cols[at + p] = first_col + cols[p];
        all_values[at + p] = values[p & value_step];
    }
}
