/* src/ops/spmv/atomic_scatter.c. The prelude defines Bits, an unsigned type of a sum's size, and PLAIN_LOADS. */
#include "ops/product.cl"
#include "primitives/pattern.cl"

#if SUM_BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define SWAP_IF atom_cmpxchg
#else
#define SWAP_IF atomic_cmpxchg
#endif

KERNEL clear_sums(Index count, ulong identity, OUT(uchar) present, OUT(Bits) sums) {
    FOR_TILE (p, count) {
        present[p] = false;
        sums[p] = (Bits)identity;
    }
}

/* A term that would not change an earlier sum changes no later one, so most take no atomic. */
INLINE void add_to_sum(volatile global Bits *sum, TValue next) {
    for (Bits seen = PLAIN_LOADS ? *sum : SWAP_IF(sum, 0, 0);;) {
        const Bits wanted = (Bits)add((TValue)seen, next, (Site){0});
        if (wanted == seen) return;
        const Bits found = SWAP_IF(sum, seen, wanted);
        if (found == seen) return;
        seen = found;
    }
}

/* The matrix has a row for each position of x, which is dense. */
KERNEL scatter_terms(Index nrows, OPERAND_PARAMETERS(AValue, a), OPERAND_PARAMETERS(XValue, x), global uchar *present,
                     global Bits *sums) {
    const Index tile = GROUP * TILE, last = min(tile + TILE, a_count) - 1;
    const Index low = row_at(PATTERN(a), nrows, tile), high = row_at(PATTERN(a), nrows, last);
    FOR_TILE (p, a_count) {
        const Index inner = a_layout == LAYOUT_CSR ? lower_bound(a_rows + 1, low, high, p + 1) : a_rows[p];
        if (!has_dense_entry(PATTERN(x), inner)) continue;
        const Index position = a_cols[p];
        add_to_sum(sums + position, term(a_values[p & a_step], x_values[inner & x_step], position, inner, 0, 0));
        if (!PLAIN_LOADS || !present[position]) present[position] = true;
    }
}
