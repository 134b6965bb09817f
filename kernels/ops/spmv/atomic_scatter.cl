/* src/ops/spmv/atomic_scatter.c. */
#include "ops/product.cl"
#include "ops/spmv/picking.cl"
#include "primitives/pattern.cl"

KERNEL clear_sums(Index count, ulong identity, OUT(uchar) present, OUT(Bits) sums) {
    FOR_TILE (p, count) {
        present[p] = false;
        sums[p] = (Bits)identity;
    }
}

/* The matrix has a row for each position of x, which is dense. */
KERNEL scatter_terms(Index nrows, OPERAND_PARAMETERS(AValue, a), OPERAND_PARAMETERS(XValue, x), ulong identity,
                     global uchar *present, global Bits *sums) {
    const Index tile = GROUP * TILE, last = min(tile + TILE, a_count) - 1;
    const Index low = row_at(PATTERN(a), nrows, tile), high = row_at(PATTERN(a), nrows, last);
    FOR_TILE (p, a_count) {
        const Index inner = a_layout == LAYOUT_CSR ? lower_bound(a_rows + 1, low, high, p + 1) : a_rows[p];
        if (!has_dense_entry(PATTERN(x), inner)) continue;
        const Index position = a_cols[p];
        const TValue next = term(a_values[p & a_step], x_values[inner & x_step], position, inner, 0, 0);
        if (add_to_sum(sums + position, 0, next) == (Bits)identity) present[position] = true;
    }
}
