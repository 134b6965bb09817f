/* Copies tiles into the whole matrix. The prelude defines Item. */

KERNEL add_lengths(Index nrows, IN(Index) offsets, Index first_row, global Index *next) {
    FOR_TILE (row, nrows) next[first_row + row] += offsets[row + 1] - offsets[row];
}

/* Each row goes to its `next` place; or with none, the tile's tuples go from place `at` on. */
KERNEL place_tile(Index count, IN(Index) rows, IN(Index) cols, IN(Item) values, Index value_step, IN(Index) offsets,
                  IN(Index) next, Index at, Index first_row, Index first_col, OUT(Index) all_rows, OUT(Index) all_cols,
                  OUT(Item) all_values) {
    FOR_TILE (p, count) {
        const Index row = rows[p], place = next ? next[first_row + row] + (p - offsets[row]) : at + p;
        if (!next) all_rows[place] = first_row + row;
        all_cols[place] = first_col + cols[p];
        all_values[place] = values[p & value_step];
    }
}
