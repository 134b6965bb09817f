/* For each entry of the result, intersects a row of A with a row of B'. A work-item takes a pair of rows by itself,
 * unless both are long and there is a warp to share them. Longer ones may be queued for a second kernel, where none
 * waits for its neighbours, and very long pairs may first be cut into pieces. If
 * A_IS_DENSE, the row of B' is walked, and each entry is looked up in A. */
#include "ops/product.cl"
#include "ops/spgemm/dots.h"
#include "primitives/pattern.cl"

#define SKEW 8 /* a row this many times longer than the other is searched, not walked */

typedef struct {
    global const Index *a_cols, *b_cols;
    global const uchar *a_present;
    global const AValue *a_values;
    global const XValue *b_values;
    Index a_step, b_step;
    global Status *status;
} Inputs;

#define INPUTS ((Inputs){a_cols, b_cols, a_present, a_values, b_values, a_step, b_step, status})

typedef struct {
    Index row, col, a, a_end, b, b_end;
} RowPair;

INLINE Index shorter_length(RowPair pair) { return min(pair.a_end - pair.a, pair.b_end - pair.b); }

INLINE TValue term_at(Inputs in, RowPair pair, Index a, Index b) {
    return term(in.a_values[a & in.a_step], in.b_values[b & in.b_step], pair.row, in.b_cols[b], pair.col, in.status);
}

INLINE bool dense_has(Inputs in, Index a) { return !in.a_present || in.a_present[a]; }

INLINE Sum look_up_each(Inputs in, RowPair pair) {
    Sum sum = {0};
    for (Index b = pair.b; b < pair.b_end; b++) {
        const Index a = pair.a + in.b_cols[b];
        if (dense_has(in, a)) sum = join(sum, (Sum){term_at(in, pair, a, b), true}, in.status);
    }
    return sum;
}

INLINE Sum walk(Inputs in, RowPair pair) {
    const bool searches_a = (pair.a_end - pair.a) / SKEW > pair.b_end - pair.b;
    const bool searches_b = (pair.b_end - pair.b) / SKEW > pair.a_end - pair.a;
    Sum sum = {0};
    for (Index a = pair.a, b = pair.b; a < pair.a_end && b < pair.b_end;) {
        const Index in_a = in.a_cols[a], in_b = in.b_cols[b];
        if (in_a == in_b) sum = join(sum, (Sum){term_at(in, pair, a, b), true}, in.status);
        a += in_a <= in_b;
        b += in_b <= in_a;
        if (searches_a && in_a < in_b) a = lower_bound(in.a_cols, a, pair.a_end, in_b);
        if (searches_b && in_b < in_a) b = lower_bound(in.b_cols, b, pair.b_end, in_a);
    }
    return sum;
}

#if HAS_WARPS
DEFINE_WARP_READER(read_index, Index)
DEFINE_WARP_READER(read_value, TValue)
DEFINE_WARP_READER(read_sum, Sum)
DEFINE_WARP_READER(read_pair, RowPair)

/* Looks for entry `k` of the shorter row in the longer one, from `*low` on, and leaves there where the search ended. A
 * spare lane only keeps step with the others. */
INLINE bool find_term(Inputs in, RowPair pair, Index k, bool is_spare, Index *low, TValue *value) {
    const bool a_is_shorter = pair.a_end - pair.a < pair.b_end - pair.b;
    global const Index *shorter = a_is_shorter ? in.a_cols : in.b_cols, *longer = a_is_shorter ? in.b_cols : in.a_cols;
    const Index own = (a_is_shorter ? pair.a : pair.b) + k, key = shorter[own];
    Index found = (a_is_shorter ? pair.b : pair.a) + (A_IS_DENSE ? key : *low);
    for (Index length = (a_is_shorter ? pair.b_end : pair.a_end) - found; !A_IS_DENSE && length > 1;
         length -= length / 2)
        if (longer[found + length / 2] <= key) found += length / 2;
    *low = found - (a_is_shorter ? pair.b : pair.a);
    const bool meets = !is_spare && (A_IS_DENSE ? dense_has(in, found) : longer[found] == key);
    if (meets) *value = term_at(in, pair, a_is_shorter ? own : found, a_is_shorter ? found : own);
    return meets;
}

/* Each lane looks for one entry of the shorter row. Every lane gets the sum. With ANY_ORDER, each adds up its own terms
 * first. */
INLINE Sum search_together(Inputs in, RowPair pair) {
    const Index length = shorter_length(pair);
    Index low = 0;
    Sum sum = {0};
    for (Index first = 0; first < length; first += 32) {
        const Index k = first + ITEM % 32;
        TValue value;
        const bool meets = find_term(in, pair, min(k, length - 1), k >= length, &low, &value);
        if (ANY_ORDER && meets) sum = join(sum, (Sum){value, true}, in.status);
        for (uint lanes = ANY_ORDER ? 0 : warp_ballot(meets); lanes; lanes &= lanes - 1)
            sum = join(sum, (Sum){read_value(value, lowest_bit(lanes)), true}, in.status);
        low = read_index(low, 31);
    }
    UNROLL for (uint distance = ANY_ORDER ? 16 : 0; distance > 0; distance /= 2) sum =
        join(sum, read_sum(sum, ITEM ^ distance), in.status);
    return sum;
}

/* The same for each lane's own pair, whose shorter row has `length` entries. Those are laid end to end, so that all
 * lanes have one to look for. */
INLINE Sum search_pooled(Inputs in, RowPair pair, uint length) {
    const uint start = warp_sum_before(length), total = warp_read(start + length, 31), lane = ITEM % 32;
    Sum sum = {0};
    for (uint first = 0; first < total; first += 32) {
        uint owner = 0;
        UNROLL for (uint step = 16; step > 0; step /= 2) owner +=
            warp_read(start, owner + step) <= first + lane ? step : 0;
        const RowPair theirs = read_pair(pair, owner);
        const uint k = first + lane - warp_read(start, owner);
        Index low = 0;
        TValue value;
        const uint met = warp_ballot(first + lane < total && find_term(in, theirs, k, false, &low, &value));
        const uint begin = sub_sat(start, first), end = sub_sat(start + length, first);
        uint lanes = begin < 32 ? (end < 32 ? met & bits_below(end) : met) & ~bits_below(begin) : 0;
        for (; warp_ballot(lanes); lanes &= lanes - 1) {
            const TValue next = read_value(value, lowest_bit(lanes));
            if (lanes) sum = join(sum, (Sum){next, true}, in.status);
        }
    }
    return sum;
}
#endif

#define PAIR_PARAMETERS Index count, Index nrows, uint layout, IN(Index) rows, IN(Index) cols
#define PAIR_AT(p) row_at((Pattern){rows, cols, 0, layout, count}, nrows, p), cols[p]

INLINE RowPair find_pair(Pattern a, Pattern b, Index row, Index col) {
    RowPair pair = {row, col};
    if (A_IS_DENSE) {
        pair.a = row * a.count;
        pair.a_end = pair.a + a.count;
    } else {
        find_row(a, row, &pair.a, &pair.a_end);
    }
    find_row(b, col, &pair.b, &pair.b_end);
    return pair;
}

KERNEL count_dot_pieces(PAIR_PARAMETERS, Index piece_length, OPERAND_PARAMETERS(AValue, a),
                        OPERAND_PARAMETERS(XValue, b), OUT(ulong) begins, OUT(ulong) lengths) {
    FOR_TILE (p, count) {
        const Index length = shorter_length(find_pair(PATTERN(a), PATTERN(b), PAIR_AT(p)));
        begins[p] = 0;
        lengths[p] = length / piece_length + (length % piece_length != 0);
    }
}

/* A stretch of the shorter row, and the part of the other that can meet it. */
INLINE RowPair piece_of(Inputs in, RowPair pair, Index piece, Index piece_length) {
    if (shorter_length(pair) <= piece_length) return pair;
    const bool cuts_a = pair.a_end - pair.a < pair.b_end - pair.b;
    global const Index *cut = cuts_a ? in.a_cols : in.b_cols, *other = cuts_a ? in.b_cols : in.a_cols;
    const Index begin = (cuts_a ? pair.a : pair.b) + piece * piece_length;
    const Index end = begin + min(piece_length, (cuts_a ? pair.a_end : pair.b_end) - begin);
    if (A_IS_DENSE) return (RowPair){pair.row, pair.col, pair.a, pair.a_end, begin, end};
    const Index other_end = cuts_a ? pair.b_end : pair.a_end;
    const Index low = lower_bound(other, cuts_a ? pair.b : pair.a, other_end, cut[begin]);
    const Index high = lower_bound(other, low, other_end, cut[end - 1] + 1);
    return cuts_a ? (RowPair){pair.row, pair.col, begin, end, low, high}
                  : (RowPair){pair.row, pair.col, low, high, begin, end};
}

/* A queue has its two lengths, and then a place for each pair. Those for a warp fill it from the front, and those for a
 * group from the back. */
#define QUEUED(k) queue[QUEUE_LENGTHS + (k)]

INLINE void enqueue(global uint *queue, uint count, uint p, bool is_for_group) {
    const uint turn = atomic_inc(&queue[is_for_group]);
    QUEUED(is_for_group ? count - 1 - turn : turn) = p;
}

/* `pieces` says which piece of its pair each item is; NULL if none was cut. One lane in 2^spread has an item. */
KERNEL multiply_dots(PAIR_PARAMETERS, IN(Index) pieces, uint spread, Index piece_length, OPERAND_PARAMETERS(AValue, a),
                     OPERAND_PARAMETERS(XValue, b), global Status *status, OUT(uchar) found, OUT(TValue) values,
                     global uint *queue, Index shortest_queued, Index shortest_for_group) {
    const Inputs in = INPUTS;
    FOR_SHARE (lane, LANES) {
        const Index p = lane & bits_below(spread) ? count : (GROUP * LANES + lane) >> spread;
        RowPair pair = {0};
        if (p < count) pair = find_pair(PATTERN(a), PATTERN(b), PAIR_AT(p));
        if (p < count && pieces) pair = piece_of(in, pair, pieces[p], piece_length);
        const bool is_queued = HAS_WARPS && queue && shorter_length(pair) >= shortest_queued;
        if (is_queued) enqueue(queue, (uint)count, (uint)p, shorter_length(pair) >= shortest_for_group);
        if (is_queued) pair.b_end = pair.b;
        const Index length = shorter_length(pair), longer = max(pair.a_end - pair.a, pair.b_end - pair.b);
        const bool is_shared = HAS_WARPS && length >= WHOLE_WARP_ROW;
        const bool is_pooled =
            HAS_WARPS && !is_shared && length > 0 && (length >= LONG_ROW || (!A_IS_DENSE && longer >= SEARCHED_ROW));
        Sum sum = {0};
        if (!is_shared && !is_pooled) sum = A_IS_DENSE ? look_up_each(in, pair) : walk(in, pair);
#if HAS_WARPS
        if (warp_ballot(is_pooled)) {
            const Sum pooled = search_pooled(in, pair, is_pooled ? (uint)length : 0);
            if (is_pooled) sum = pooled;
        }
        for (uint lanes = warp_ballot(is_shared); lanes; lanes &= lanes - 1) {
            const Sum shared = search_together(in, read_pair(pair, lowest_bit(lanes)));
            if (ITEM % 32 == lowest_bit(lanes)) sum = shared;
        }
#endif
        if (p < count) found[p] = sum.found;
        if (p < count) values[p] = sum.value;
    }
}

#if HAS_WARPS
#define WARPS (GROUP_SIZE / 32)

/* The longest come first. Each warp of a group takes a piece of such a pair, and their sums are added in order. */
KERNEL multiply_queued_dots(PAIR_PARAMETERS, OPERAND_PARAMETERS(AValue, a), OPERAND_PARAMETERS(XValue, b),
                            global Status *status, OUT(uchar) found, OUT(TValue) values, IN(uint) queue) {
    local Sum sums[WARPS];
    const Inputs in = INPUTS;
    const uint warp = ITEM / 32;
    for (uint k = GROUP; k < queue[true]; k += get_num_groups(0)) {
        const uint p = QUEUED(count - 1 - k);
        const RowPair pair = find_pair(PATTERN(a), PATTERN(b), PAIR_AT(p));
        const Index piece_length = (shorter_length(pair) + GROUP_SIZE - 1) / GROUP_SIZE * 32;
        Sum sum = {0};
        if (warp * piece_length < shorter_length(pair))
            sum = search_together(in, piece_of(in, pair, warp, piece_length));
        if (ITEM % 32 == 0) sums[warp] = sum;
        SYNC();
        for (uint later = 1; ITEM == 0 && later < WARPS; later++) sum = join(sum, sums[later], status);
        if (ITEM == 0) found[p] = sum.found;
        if (ITEM == 0) values[p] = sum.value;
        SYNC();
    }
    const uint last_group = get_num_groups(0) - 1;
    for (uint k = warp * get_num_groups(0) + last_group - GROUP; k < queue[false]; k += get_num_groups(0) * WARPS) {
        const uint p = QUEUED(k);
        const Sum sum = search_together(in, find_pair(PATTERN(a), PATTERN(b), PAIR_AT(p)));
        if (ITEM % 32 == 0) found[p] = sum.found;
        if (ITEM % 32 == 0) values[p] = sum.value;
    }
}
#endif
