/* t = x * A, from the rows that x lists. The terms are listed with their columns, sorted by those, and folded. If x is
 * a matrix, t is its product as one long vector, of `size` positions. The prelude defines PART, and GUARDED, for
 * operators that must not see what the mask shuts out. */
#include "ops/product.cl"
#include "primitives/pattern.cl"
#include "primitives/selection.cl"
#include "primitives/spans.cl"

/* With no spans, each entry of x has `stride` slots, and those that its row does not fill get the column `size`. */
KERNEL list_terms(Index slots, Index stride, IN(ulong) begins, IN(ulong) firsts, Index x_nrows, Index ncols, Index size,
                  OPERAND_PARAMETERS(AValue, a), OPERAND_PARAMETERS(XValue, x), MASK_PARAMETERS, global Status *status,
                  OUT(Index) cols, OUT(TValue) terms) {
    local Index span[2];
    FOR_SHARE (side, firsts ? 2 : 0)
        span[side] = source_of(firsts, 0, x_count - 1, min((GROUP + side) * LANES, slots - 1));
    SYNC();
    FOR_SHARE (lane, (uint)min(slots - GROUP * LANES, (Index)LANES)) {
        const Index slot = GROUP * LANES + lane;
        const Index source = firsts ? source_of(firsts, span[0], span[1], slot) : slot / stride;
        const bool has_source = !x_present || x_present[source];
        const Index inner = has_source ? x_cols[source] : 0;
        const Index p = firsts ? (Index)(begins[source] + (slot - firsts[source])) : a_rows[inner] + slot % stride;
        const bool is_term = firsts || (has_source && p < a_rows[inner + 1]);
        const Index row = row_at(PATTERN(x), x_nrows, source), col = is_term ? a_cols[p] : 0;
        cols[slot] = is_term ? row * ncols + col : size;
        if (is_term && (!GUARDED || admits(MASK, row, col)))
            terms[slot] = term(a_values[p & a_step], x_values[source & x_step], col, inner, row, status);
    }
}

#define SORTED_PARAMETERS Index slots, IN(Index) cols, IN(Index) order, IN(TValue) terms, global Status *status
#define IS_PART(p) (slots - (p) >= PART && cols[p] == cols[(p) + PART - 1])

INLINE bool is_wanted(Mask mask, Index ncols, Index size, Index position) {
    const Index row = ncols < size ? position / ncols : 0;
    return position < size && admits(mask, row, position - row * ncols);
}

/* Selects the first term of each column that the mask admits. */
KERNEL select_columns(SORTED_PARAMETERS, Index ncols, Index size, MASK_PARAMETERS, OUT(TValue) parts, OUT(uint2) words,
                      OUT(Index) counts) {
    local uint votes[VOTE_WORDS];
    SELECT_WHERE(p, p < slots && (p == 0 || cols[p] != cols[p - 1]) && is_wanted(MASK, ncols, size, cols[p]), votes,
                 words, counts);
    FOR_SHARE (part, TILE / PART) {
        const Index p = GROUP * TILE + part * PART;
        if (p >= slots || !IS_PART(p) || !is_wanted(MASK, ncols, size, cols[p])) continue;
        TValue sum = terms[order[p]];
        for (uint k = 1; k < PART; k++) sum = add(sum, terms[order[p + k]], (Site){status});
        parts[p / PART] = sum;
    }
}

KERNEL fold_columns(SORTED_PARAMETERS, IN(TValue) parts, IN(uint2) words, IN(Index) bases, OUT(Index) t_cols,
                    OUT(TValue) t_values) {
    FOR_SHARE (lane, (uint)min(slots - GROUP * LANES, (Index)LANES)) {
        const Index first = GROUP * LANES + lane, col = cols[first];
        if (!is_selected(words[first / 32], (uint)first)) continue;
        TValue sum = terms[order[first]];
        for (Index p = first + 1; p < slots && cols[p] == col;) {
            const bool is_part = p % PART == 0 && IS_PART(p);
            sum = add(sum, is_part ? parts[p / PART] : terms[order[p]], (Site){status});
            p += is_part ? PART : 1;
        }
        const Index place = rank_of(words, bases, first);
        t_cols[place] = col;
        t_values[place] = sum;
    }
}
