/* Flags the first of each run of sorted tuples at one position. A vector has no `rows`. */
KERNEL flag_firsts(Index count, IN(Index) rows, IN(Index) cols, OUT(uchar) flags) {
    FOR_TILE (p, count) flags[p] = p == 0 || cols[p] != cols[p - 1] || (rows && rows[p] != rows[p - 1]);
}
