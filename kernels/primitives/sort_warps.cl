/* A pass of the radix sort for NVIDIA, with a work-item for each digit. A warp ranks its stretch of the tile 32 keys at
 * a time, finding equal digits by ballots. The tile is then ordered in local memory, so that keys of one digit leave
 * together. */
#include "primitives/sort.cl"

#define WARPS (FIXED_GROUP_SIZE / 32)
#define ROUNDS (SORT_TILE / FIXED_GROUP_SIZE)
#define FOR_ROUNDS(k) UNROLL for (uint k = 0; k < ROUNDS; k++)

INLINE uint lanes_with_digit(uint digit) {
    uint lanes = ~0U;
    UNROLL for (uint bit = 0; bit < DIGIT_BITS; bit++) {
        const bool set = digit >> bit & 1;
        const uint voted = warp_ballot(set);
        lanes &= set ? voted : ~voted;
    }
    return lanes;
}

INLINE void load_stretch(Index items[ROUNDS], IN(Index) from, Index first, Index count) {
    FOR_ROUNDS (k) items[k] = from && first + 32 * k < count ? from[first + 32 * k] : first + 32 * k;
}

INLINE void put_in_order(local Index *ordered, const uint places[ROUNDS], const Index items[ROUNDS]) {
    SYNC();
    FOR_ROUNDS (k) ordered[places[k]] = items[k];
}

INLINE void send(OUT(Index) to, const Index targets[ROUNDS], local const Index *ordered, uint length) {
    SYNC();
    FOR_ROUNDS (k)
        if (BATCH_SLOT(0, k) < length) to[targets[k]] = ordered[BATCH_SLOT(0, k)];
}

/* The sum of the numbers of the earlier work-items. */
INLINE uint sum_before_item(uint number, local uint *warp_sums) {
    uint sum = warp_sum_before(number);
    if (ITEM % 32 == 31) warp_sums[ITEM / 32] = sum + number;
    SYNC();
    UNROLL for (uint w = 0; w < WARPS; w++) sum += w < ITEM / 32 ? warp_sums[w] : 0;
    return sum;
}

/* Where the tile's keys with this work-item's digit go. */
INLINE Index find_start(IN(Index) starts, local uint *warp_sums) {
    if (SCANNED) return starts[START_OF(ITEM)];
    uint before = 0, total = 0;
    _Pragma("unroll 16") for (uint tile = 0; tile < get_num_groups(0); tile++) {
        const uint keys_there = (uint)starts[tile * DIGITS + ITEM];
        total += keys_there;
        before += tile < GROUP ? keys_there : 0;
    }
    return sum_before_item(total, warp_sums) + before;
}

KERNEL distribute(PASS_PARAMETERS) {
    local Index ordered[SORT_TILE], shifts[DIGITS];
    local uint counts[WARPS][DIGITS], warp_sums[WARPS];
    const uint length = tile_length(count), lane = ITEM % 32, warp = ITEM / 32, own = warp * 32 * ROUNDS + lane;
    const Index first = GROUP * SORT_TILE;
    Index items[ROUNDS];
    uint places[ROUNDS];

    /* Padding has the highest digit, and so stays at the end. */
    FOR_ROUNDS (k) items[k] = own + 32 * k < length ? keys[first + own + 32 * k] : ~(Index)0;
    const Index start = find_start(starts, warp_sums);
    UNROLL for (uint digit = lane; digit < DIGITS; digit += 32) counts[warp][digit] = 0;
    warp_sync();
    FOR_ROUNDS (k) {
        const uint digit = DIGIT_OF(items[k]), peers = lanes_with_digit(digit);
        const uint earlier_peers = popcount(peers & bits_below(lane)), before = counts[warp][digit];
        warp_sync();
        if (earlier_peers == 0) counts[warp][digit] = before + popcount(peers);
        warp_sync();
        places[k] = before + earlier_peers;
    }
    SYNC();

    uint total = 0;
    UNROLL for (uint w = 0; w < WARPS; w++) total += counts[w][ITEM];
    uint place = sum_before_item(total, warp_sums);
    shifts[ITEM] = start - place;
    UNROLL for (uint w = 0; w < WARPS; w++) {
        const uint keys_here = counts[w][ITEM];
        counts[w][ITEM] = place;
        place += keys_here;
    }
    SYNC();

    /* Each array is loaded while the one before it leaves. */
    Index targets[ROUNDS];
    FOR_ROUNDS (k) ordered[places[k] += counts[warp][DIGIT_OF(items[k])]] = items[k];
    if (sorted_carried) load_stretch(items, carried, first + own, count);
    SYNC();
    FOR_ROUNDS (k) {
        const uint slot = BATCH_SLOT(0, k);
        targets[k] = shifts[DIGIT_OF(ordered[slot])] + slot;
        if (slot < length) sorted_keys[targets[k]] = ordered[slot];
    }
    if (sorted_carried) put_in_order(ordered, places, items);
    if (sorted_cargo) load_stretch(items, cargo, first + own, count);
    if (sorted_carried) send(sorted_carried, targets, ordered, length);
    if (sorted_cargo) put_in_order(ordered, places, items);
    if (sorted_cargo) send(sorted_cargo, targets, ordered, length);
}
