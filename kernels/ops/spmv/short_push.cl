/* src/ops/spmv/short_push.c. A slot's link is its column, and the next slot of its bucket plus 1. After the links there
 * is room to list the bitmap's words that are not 0. */
#include "ops/product.cl"
#include "primitives/pattern.cl"

#define SUMMARY (tables + BUCKETS)
#define BITMAP (SUMMARY + summary_words)

INLINE uint bucket_of(uint col) { return (col + (col >> 16) * 40503) % BUCKETS; }
INLINE uint first_bit(uint bits) { return 31 - clz(bits & -bits); }

INLINE uint count_bits(uint bits) {
    uint count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

KERNEL chain_terms(uint slots, uint stride, uint summary_words, IN(uint) offsets, IN(uint) cols, IN(AValue) a_values,
                   uint a_step, IN(uint) x_cols, IN(XValue) x_values, uint x_step, MASK_PARAMETERS, global uint *tables,
                   OUT(uint2) links, OUT(TValue) terms) {
    for (uint slot = get_global_id(0); slot < slots; slot += get_global_size(0)) {
        const uint source = slot / stride, inner = x_cols[source], p = offsets[inner] + slot % stride;
        if (p >= offsets[inner + 1] || !admits(MASK, 0, cols[p])) continue;
        const uint col = cols[p];
        terms[slot] = term(a_values[p & a_step], x_values[source & x_step], col, inner, 0, 0);
        links[slot] = (uint2)(col, atomic_xchg(&tables[bucket_of(col)], slot + 1));
        if (!atomic_or(&BITMAP[col / 32], 1U << col % 32)) atomic_or(&SUMMARY[col / 1024], 1U << col / 32 % 32);
    }
}

/* The sum of the earlier work-items' numbers. The last of `sums` is left with that of all. */
INLINE uint sum_before(local uint *sums, uint number) {
    uint sum = number;
    SYNC();
    sums[ITEM] = sum;
    for (uint distance = 1; distance < GROUP_SIZE; distance *= 2) {
        SYNC();
        if (ITEM >= distance) sum += sums[ITEM - distance];
        SYNC();
        sums[ITEM] = sum;
    }
    SYNC();
    return sum - number;
}

/* Lists the bits of some words in order, and clears those. Without `chosen`, they are the first `count`. */
INLINE uint list_bits(global uint *words, global const uint *chosen, uint count, local uint *sums, global uint *list) {
    const uint share = (count + GROUP_SIZE - 1) / GROUP_SIZE, begin = min(ITEM * share, count),
               end = min(begin + share, count);
    uint own = 0;
    for (uint k = begin; k < end; k++) own += count_bits(words[chosen ? chosen[k] : k]);
    uint place = sum_before(sums, own);
    for (uint k = begin; own && k < end; k++) {
        const uint word = chosen ? chosen[k] : k;
        uint bits = words[word];
        if (bits) words[word] = 0;
        for (; bits; bits &= bits - 1) list[place++] = word * 32 + first_bit(bits);
    }
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    return sums[GROUP_SIZE - 1];
}

#if PICKS_A_REAL
/* Order decides only between terms that tie with the best, as 0 and -0 do. */
INLINE TValue fold_chain(uint head, uint col, global const uint2 *links, global const TValue *terms) {
    uint first = UINT_MAX, last = 0;
    Sum best = {0};
    for (uint next = head; next; next = links[next - 1].y)
        if (links[next - 1].x == col) best = join(best, (Sum){terms[next - 1], true}, 0);
    for (uint next = head; next; next = links[next - 1].y) {
        if (links[next - 1].x != col || (terms[next - 1] != best.value && !isnan(best.value))) continue;
        first = min(first, next - 1);
        last = max(last, next - 1);
    }
    return add(add(terms[first], best.value, (Site){0}), terms[last], (Site){0});
}
#else
/* The terms between the first and the last may be added in any order. */
INLINE TValue fold_chain(uint next, uint col, global const uint2 *links, global const TValue *terms) {
    uint first = UINT_MAX, last = 0;
    Sum middle = {0};
    for (; next; next = links[next - 1].y) {
        if (links[next - 1].x != col) continue;
        const uint slot = next - 1, inner = slot < first ? first : slot > last ? last : slot;
        if (first < last) middle = join(middle, (Sum){terms[inner], true}, 0);
        first = min(first, slot);
        last = max(last, slot);
    }
    const Sum sum = join((Sum){terms[first], true}, middle, 0);
    return first < last ? add(sum.value, terms[last], (Site){0}) : sum.value;
}
#endif

KERNEL list_chains(uint slots, uint summary_words, global uint *tables, global uint *links, IN(TValue) terms,
                   global Total *total, global uint *cols, OUT(TValue) values) {
    local uint sums[GROUP_SIZE];
    global uint *marked_words = links + 2 * slots;
    const uint words = list_bits(SUMMARY, 0, summary_words, sums, marked_words);
    const uint count = list_bits(BITMAP, marked_words, words, sums, cols);
    if (ITEM == 0) *total = count;
    FOR_SHARE (k, count)
        values[k] = fold_chain(tables[bucket_of(cols[k])], cols[k], (global const uint2 *)links, terms);
    barrier(CLK_GLOBAL_MEM_FENCE);
    FOR_SHARE (k, count) atomic_xchg(&tables[bucket_of(cols[k])], 0);
}
