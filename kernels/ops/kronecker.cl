/* Lists the pairs of entries of two COO matrices in the order of their Kronecker product. A row of A takes up its
 * length times B's count of places, and within those a row of B takes up the product of the two lengths. */
#include "primitives/pattern.cl"

KERNEL pair_entries(OPERAND_PARAMETERS(uchar, a), OPERAND_PARAMETERS(uchar, b), Index b_nrows, Index b_ncols,
                    OUT(Index) rows, OUT(Index) cols, OUT(Index) from_a, OUT(Index) from_b) {
    FOR_TILE (p, a_count * b_count) {
        Index a_begin, a_end, b_begin, b_end;
        const Index a_row = a_rows[p / b_count];
        find_row(PATTERN(a), a_row, &a_begin, &a_end);
        const Index in_a_row = p - a_begin * b_count;
        const Index b_row = b_rows[in_a_row / (a_end - a_begin)];
        find_row(PATTERN(b), b_row, &b_begin, &b_end);
        const Index in_both = in_a_row - b_begin * (a_end - a_begin);
        const Index a = a_begin + in_both / (b_end - b_begin), b = b_begin + in_both % (b_end - b_begin);
        rows[p] = a_row * b_nrows + b_row;
        cols[p] = a_cols[a] * b_ncols + b_cols[b];
        from_a[p] = a;
        from_b[p] = b;
    }
}
