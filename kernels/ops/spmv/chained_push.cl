/* src/ops/spmv/chained_push.c. A term's key is its position in the result, whose rows lie end to end. A slot's link is
 * its key, and the next slot of its bucket plus 1. The prelude defines IS_SHORT and FOLDING. */
#include "ops/product.cl"
#include "ops/spmv/chains.h"
#include "primitives/pattern.cl"
#include "runtime/arrivals.cl"

/* The terms of a picking push are its sums. */
#if FOLDING == BY_PICKING
#include "ops/spmv/picking.cl"
#define TERMS_PARAMETERS global Bits *terms, ulong identity
#else
#define TERMS_PARAMETERS global TValue *terms, ulong identity
#endif

#define TABLES_PARAMETERS                                                                                              \
    uint set_at, uint bucket_bits, uint bitmap_at, uint bitmap_words, uint region_bits, global uint *tables
#define SET (tables + set_at)
#define HAS_LONG_CHAIN SET[REGIONS]
#define ARRIVALS (SET + REGIONS + 1)
#define BUCKET(key) (SET + SET_HEADER + 2 * (((key) + ((key) >> bucket_bits) * 40503) & bits_below(bucket_bits)))
#define BITMAP (tables + bitmap_at)
#define SUMMARY (BITMAP + bitmap_words)

#define NO_KEY UINT_MAX

INLINE uint count_bits(uint bits) {
    if (BATCH > 1) return popcount(bits);
    uint count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

/* A source's slots are shared by `lanes` work-items; in a short push, each has one. In a long one, a word after the
 * links has a bit for each slot of a work-item whose term has marked its key, and with `has_gaps`, a slot beyond its
 * row is not written. */
KERNEL chain_terms(uint slots, uint stride, uint lanes, uint has_gaps, uint nrows, uint ncols, IN(uint) offsets,
                   IN(uint) cols, IN(AValue) a_values, uint a_step, IN(uint) x_rows, IN(uint) x_cols,
                   IN(XValue) x_values, IN(uchar) x_flags, uint x_layout, uint x_step, MASK_PARAMETERS,
                   TABLES_PARAMETERS, global uint2 *links, TERMS_PARAMETERS) {
#if FOLDING == ALL_EQUAL
    if (get_global_id(0) == 0) terms[0] = term(a_values[0], x_values[0], 0, 0, 0, 0);
#endif
    for (uint item = get_global_id(0); item < slots / stride * lanes; item += get_global_size(0)) {
        const uint source = item / lanes, listed = x_cols[source];
        const bool has_source = !x_flags || x_flags[source];
        const uint inner = has_source ? listed : 0, begin = offsets[inner];
        const uint length = has_source ? offsets[inner + 1] - begin : 0;
        const uint row = row_at((Pattern){x_rows, 0, 0, x_layout}, nrows, source);
        uint marks = 0;
        for (uint k = item % lanes, turn = 0; IS_SHORT ? turn == 0 : k < (has_gaps ? length : stride);
             k += lanes, turn++) {
            const uint slot = source * stride + k, p = begin + k;
            if (k >= length || !admits(MASK, row, cols[p])) {
                if (!has_gaps) links[slot] = (uint2)(NO_KEY, 0);
                continue;
            }
            const uint key = row * ncols + cols[p], bit = 1U << key % 32;
            const TValue own = term(a_values[p & a_step], x_values[source & x_step], cols[p], inner, row, 0);
            uint next = 0, earlier = 0;
#if FOLDING == BY_PICKING
            if (add_to_sum(terms + key, (Bits)identity, own)) continue; /* an earlier term has marked it */
#elif FOLDING == BY_CHAINS
            terms[slot] = own;
            next = atomic_xchg(BUCKET(key), slot + 1), earlier = atomic_inc(BUCKET(key) + 1);
#endif
            const uint marked = atomic_or(&BITMAP[key / 32], bit);
            if (FOLDING == BY_CHAINS || (!IS_SHORT && !(marked & bit))) links[slot] = (uint2)(key, next);
            marks |= (uint) !(marked & bit) << turn;
            if (earlier == LONGEST_CHAIN) atomic_or(&HAS_LONG_CHAIN, 1);
            if (IS_SHORT && !(marked & bit)) atomic_inc(&SET[key >> region_bits]);
            if (IS_SHORT && !marked) atomic_or(&SUMMARY[key / 1024], 1U << key / 32 % 32);
        }
        if (!IS_SHORT) ((global uint *)(links + slots))[item] = marks;
    }
}

/* The sum of the earlier work-items' numbers. The last of `sums` is left with that of all. */
INLINE uint sum_before(local uint *sums, uint number) {
    SYNC();
#if HAS_WARPS
    const uint in_warp = warp_sum_before(number);
    if (ITEM % 32 == 31) sums[ITEM / 32] = in_warp + number;
    SYNC();
    const uint sum = warp_read(warp_sum_before(sums[ITEM % 32 % (GROUP_SIZE / 32)]), ITEM / 32) + in_warp + number;
    SYNC();
    sums[ITEM] = sum;
#else
    uint sum = number;
    sums[ITEM] = sum;
    for (uint distance = 1; distance < GROUP_SIZE; distance *= 2) {
        SYNC();
        if (ITEM >= distance) sum += sums[ITEM - distance];
        SYNC();
        sums[ITEM] = sum;
    }
#endif
    SYNC();
    return sum - number;
}

/* A chain is in no order, so each walk along it picks the next few slots. They count from 1. */
INLINE TValue fold_chain(uint head, uint key, global const uint2 *links, global const TValue *terms) {
    enum { PICKED = 8 };
    Sum sum = {0};
    for (uint folded = 0; folded != UINT_MAX;) {
        uint picked[PICKED];
        UNROLL for (uint k = 0; k < PICKED; k++) picked[k] = UINT_MAX;
        for (uint next = head; next;) {
            const uint2 link = links[next - 1];
            uint passed = link.x == key && next > folded ? next : UINT_MAX;
            UNROLL for (uint k = 0; k < PICKED; k++) {
                const uint lower = min(picked[k], passed);
                passed = max(picked[k], passed);
                picked[k] = lower;
            }
            next = link.y;
        }
        UNROLL for (uint k = 0; k < PICKED; k++) {
            if (picked[k] != UINT_MAX) sum = join(sum, (Sum){terms[picked[k] - 1], true}, 0);
        }
        folded = picked[PICKED - 1];
    }
    return sum.value;
}

INLINE TValue fold_slots(uint slots, uint key, global const uint2 *links, global const TValue *terms) {
    Sum sum = {0};
    for (uint slot = 0; slot < slots; slot++)
        if (links[slot].x == key) sum = join(sum, (Sum){terms[slot], true}, 0);
    return sum.value;
}

#define FOLD_KEY(key, has_long_chain)                                                                                  \
    ((has_long_chain) && BUCKET(key)[1] > LONGEST_CHAIN                                                                \
         ? fold_slots(slots, key, (global const uint2 *)links, terms)                                                  \
         : fold_chain(*BUCKET(key), key, (global const uint2 *)links, terms))

/* All work-items share it out. */
INLINE void clear_stale(global uint *stale, uint words) {
    for (uint four = get_global_id(0); four < words / 4; four += get_global_size(0)) ((global uint4 *)stale)[four] = 0;
}

#if IS_SHORT
/* Lists the bits of `count` words in order, and clears those. They are the `chosen`, or else those from `first` on. */
INLINE uint list_bits(global uint *words, global const uint *chosen, uint first, uint count, local uint *sums,
                      global uint *list) {
    const uint share = (count + GROUP_SIZE - 1) / GROUP_SIZE, begin = min(ITEM * share, count),
               end = min(begin + share, count);
    uint own = 0;
    for (uint k = begin; k < end; k++) own += count_bits(words[chosen ? chosen[k] : first + k]);
    uint place = sum_before(sums, own);
    for (uint k = begin; own && k < end; k++) {
        const uint word = chosen ? chosen[k] : first + k;
        uint bits = words[word];
        if (bits) words[word] = 0;
        for (; bits; bits &= bits - 1) list[place++] = word * 32 + lowest_bit(bits);
    }
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    return sums[GROUP_SIZE - 1];
}

/* A group takes a region. All of them clear what the last push left in the other set. After the links there is room to
 * list the bitmap's words that are not 0. A vector has no offsets. */
KERNEL list_chains(uint slots, uint nrows, uint ncols, TABLES_PARAMETERS, uint stale_at, uint stale_words,
                   uint may_give_up, global uint *links, IN(TValue) terms, global Total *total, OUT(uint) offsets,
                   global uint *cols, OUT(TValue) values) {
    local uint sums[GROUP_SIZE], before, in_all;
    if (ITEM == 0) before = in_all = 0;
    SYNC();
    FOR_SHARE (region, (uint)get_num_groups(0)) {
        const uint count = SET[region];
        if (count && region < GROUP) atomic_add(&before, count);
        if (count) atomic_add(&in_all, count);
    }
    const bool has_long_chain = HAS_LONG_CHAIN;
    const uint count = SET[GROUP], first = GROUP << region_bits - 10;
    SYNC();
    if (GROUP == 0 && ITEM == 0) *total = in_all + (has_long_chain ? COUNT_ALARM : 0);
    clear_stale(tables + stale_at, stale_words);

    global uint *marked_words = links + 2 * slots + before, *keys = cols + before;
    const uint summary_words = count ? min(1U << region_bits - 10, (bitmap_words + 31) / 32 - first) : 0;
    list_bits(BITMAP, marked_words, 0, list_bits(SUMMARY, 0, first, summary_words, sums, marked_words), sums, keys);
    FOR_SHARE (k, FOLDING == ALL_EQUAL || (has_long_chain && may_give_up) ? 0 : count) {
        const uint key = keys[k];
        values[before + k] = FOLD_KEY(key, has_long_chain);
    }
    FOR_SHARE (row, offsets ? nrows + 1 : 0)
        if (row * ncols >> region_bits == GROUP) offsets[row] = before + lower_bound(keys, 0, count, row * ncols);
    barrier(CLK_GLOBAL_MEM_FENCE);
    FOR_SHARE (k, offsets ? count : 0) keys[k] %= ncols;
}
#else
/* A group takes a region, four words at a time. Each four get the number of bits before them there, in the place of the
 * summary. The regions' counts are posted after their bases, and the last group scans them. */
KERNEL rank_words(TABLES_PARAMETERS, global uint *bases, global Total *total) {
    local uint sums[GROUP_SIZE], arrived_last;
    const uint regions = get_num_groups(0);
    const uint end = min((GROUP + 1) << region_bits - 7, bitmap_words / 4);
    uint before = 0;
    for (uint first = GROUP << region_bits - 7; first < end; first += GROUP_SIZE) {
        const uint four = first + ITEM;
        const uint4 bits = four < end ? popcount(((global const uint4 *)BITMAP)[four]) : 0;
        const uint earlier = sum_before(sums, bits.x + bits.y + bits.z + bits.w);
        if (four < end) SUMMARY[four] = before + earlier;
        before += sums[GROUP_SIZE - 1];
    }
    if (ITEM == 0) post_word(&bases[regions + GROUP], before);
    const bool is_last = arrives_last(ARRIVALS, &arrived_last);
    before = 0;
    for (uint first = 0; is_last && first < regions; first += GROUP_SIZE) {
        const uint region = first + ITEM;
        const uint earlier = sum_before(sums, region < regions ? fetch_word(&bases[regions + region]) : 0);
        if (region < regions) bases[region] = before + earlier;
        before += sums[GROUP_SIZE - 1];
    }
    if (is_last && ITEM == 0) *total = before + (HAS_LONG_CHAIN ? COUNT_ALARM : 0);
}

INLINE uint rank_of_key(global const uint *bitmap, global const uint *summary, uint before_region, uint key) {
    uint rank = before_region + summary[key / 128] + popcount(bitmap[key / 32] & bits_below(key % 32));
    for (uint word = key / 128 * 4; word < key / 32; word++) rank += popcount(bitmap[word]);
    return rank;
}

#define RANK(key) rank_of_key(BITMAP, SUMMARY, bases[(key) >> region_bits], key)

KERNEL fold_chains(uint slots, uint stride, uint lanes, uint nrows, uint ncols, TABLES_PARAMETERS, uint stale_at,
                   uint stale_words, IN(uint) bases, IN(uint2) links, TERMS_PARAMETERS, OUT(uint) offsets,
                   OUT(uint) cols, OUT(TValue) values) {
    const bool has_long_chain = HAS_LONG_CHAIN;
    clear_stale(tables + stale_at, stale_words);
    for (uint item = get_global_id(0); item < slots / stride * lanes; item += get_global_size(0))
        for (uint marks = ((global const uint *)(links + slots))[item]; marks; marks &= marks - 1) {
            const uint key = links[item / lanes * stride + item % lanes + lowest_bit(marks) * lanes].x,
                       place = RANK(key);
            cols[place] = offsets ? key % ncols : key;
#if FOLDING == BY_PICKING
            values[place] = (TValue)(terms[key] ^ (Bits)identity);
            terms[key] = 0;
#elif FOLDING == BY_CHAINS
            values[place] = FOLD_KEY(key, has_long_chain);
#endif
        }
    for (uint row = get_global_id(0); offsets && row <= nrows; row += get_global_size(0))
        offsets[row] = RANK(row * ncols);
}
#endif
