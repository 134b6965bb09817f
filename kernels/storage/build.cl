/* Looks at tuples before and after they are sorted. A vector has no `rows`. */

enum { OUT_OF_BOUNDS = 1, UNSORTED = 2, COLS_UNSORTED = 4, NEIGHBOURS_REPEAT = 8 };

INLINE Index row_at(IN(Index) rows, Index p) { return rows ? rows[p] : 0; }

KERNEL inspect(Index nrows, Index ncols, Index count, IN(Index) rows, IN(Index) cols, global Status *status) {
    local uint gathered;
    uint findings = 0;
    FOR_TILE (p, count) {
        const Index row = row_at(rows, p), col = cols[p];
        if (row >= nrows || col >= ncols) findings |= OUT_OF_BOUNDS;
        if (p == 0) continue;
        const Index last_row = row_at(rows, p - 1), last_col = cols[p - 1];
        if (row < last_row || (row == last_row && col < last_col)) findings |= UNSORTED;
        if (col < last_col) findings |= COLS_UNSORTED;
        if (row == last_row && col == last_col) findings |= NEIGHBOURS_REPEAT;
    }
    raise_flags(status, &gathered, findings);
}

/* Flags the first of each run of sorted tuples at one position. */
KERNEL flag_firsts(Index count, IN(Index) rows, IN(Index) cols, OUT(uchar) flags) {
    FOR_TILE (p, count) flags[p] = p == 0 || cols[p] != cols[p - 1] || row_at(rows, p) != row_at(rows, p - 1);
}
