/* Lists the pairs of entries of two COO matrices in the order of their Kronecker product. A row of A takes up its
 * length times B's count of places, and within those a row of B takes up the product of the two lengths. */
#include "primitives/pattern.cl"

typedef struct {
    Index row, begin, length;
} Row;

/* Each entry's row, found once here and not again for every pair. */
KERNEL find_own_rows(Index count, IN(Index) rows, OUT(Row) found) {
    FOR_TILE (p, count) {
        const Index begin = lower_bound(rows, 0, p, rows[p]);
        found[p] = (Row){rows[p], begin, lower_bound(rows, p, count, rows[p] + 1) - begin};
    }
}

KERNEL pair_entries(Index a_count, IN(Row) a_rows, IN(Index) a_cols, Index b_count, IN(Row) b_rows, IN(Index) b_cols,
                    Index b_nrows, Index b_ncols, OUT(Index) rows, OUT(Index) cols, OUT(Index) from_a,
                    OUT(Index) from_b) {
    FOR_TILE (p, a_count * b_count) {
        const Row of_a = a_rows[p / b_count];
        const Index in_a_row = p - of_a.begin * b_count;
        const Row of_b = b_rows[in_a_row / of_a.length];
        const Index in_both = in_a_row - of_b.begin * of_a.length;
        const Index a = of_a.begin + in_both / of_b.length, b = of_b.begin + in_both % of_b.length;
        rows[p] = of_a.row * b_nrows + of_b.row;
        cols[p] = a_cols[a] * b_ncols + b_cols[b];
        from_a[p] = a;
        from_b[p] = b;
    }
}

/* For each of some positions of the product, the two entries that meet there. */
KERNEL find_factors(Index count, IN(Index) rows, IN(Index) cols, OPERAND_PARAMETERS(uchar, a),
                    OPERAND_PARAMETERS(uchar, b), Index b_nrows, Index b_ncols, OUT(uchar) found, OUT(Index) from_a,
                    OUT(Index) from_b) {
    FOR_TILE (p, count) {
        Index in_a, in_b;
        found[p] = locate(PATTERN(a), rows[p] / b_nrows, cols[p] / b_ncols, &in_a) &&
                   locate(PATTERN(b), rows[p] % b_nrows, cols[p] % b_ncols, &in_b);
        from_a[p] = found[p] ? in_a : 0;
        from_b[p] = found[p] ? in_b : 0;
    }
}
