/* A pass of the radix sort for GPUs, with a work-item for each digit. A team of 32 ranks its stretch of the tile 32
 * keys at a time. The tile is then ordered in local memory, so that keys of one digit leave together. */
#include "primitives/sort.cl"
#include "runtime/group_sum.cl"

#define TEAMS (FIXED_GROUP_SIZE / 32)
#define ROUNDS (SORT_TILE / FIXED_GROUP_SIZE)
#define FOR_ROUNDS(k) UNROLL for (uint k = 0; k < ROUNDS; k++)

typedef union {
    Index ordered[SORT_TILE];
    uint votes[2 * TEAMS * DIGITS]; /* while keys are ranked without warps; rounds take the two halves in turn */
} Tile;

/* The team's lanes that have this digit in this round. */
#if HAS_WARPS
#define team_sync warp_sync
INLINE uint lanes_with_digit(uint digit, local uint *votes) {
    uint lanes = ~0U;
    UNROLL for (uint bit = 0; bit < DIGIT_BITS; bit++) {
        const bool set = digit >> bit & 1;
        const uint voted = warp_ballot(set);
        lanes &= set ? voted : ~voted;
    }
    return lanes;
}
#else
#define team_sync SYNC
INLINE uint lanes_with_digit(uint digit, local uint *votes) {
    atomic_or(&votes[digit], 1U << ITEM % 32);
    SYNC();
    return votes[digit];
}
#endif

INLINE void load_stretch(Index items[ROUNDS], global const Index *from, Index first, Index count) {
    FOR_ROUNDS (k) items[k] = from && first + 32 * k < count ? from[first + 32 * k] : first + 32 * k;
}

INLINE void put_in_order(local Index *ordered, const uint places[ROUNDS], const Index items[ROUNDS]) {
    SYNC();
    FOR_ROUNDS (k) ordered[places[k]] = items[k];
}

INLINE void send(global Index *to, const Index targets[ROUNDS], local const Index *ordered, uint length) {
    SYNC();
    FOR_ROUNDS (k)
        if (BATCH_SLOT(0, k) < length) to[targets[k]] = ordered[BATCH_SLOT(0, k)];
}

/* Where the tile's keys with this work-item's digit go. */
INLINE Index find_start(global const Index *starts, local uint *sums) {
    if (SCANNED) return starts[START_OF(ITEM)];
    uint before = 0, total = 0;
    _Pragma("unroll 16") for (uint tile = 0; tile < get_num_groups(0); tile++) {
        const uint keys_there = (uint)starts[tile * DIGITS + ITEM];
        total += keys_there;
        before += tile < GROUP ? keys_there : 0;
    }
    return group_sum_before(total, sums, &total) + before;
}

KERNEL distribute(PASS_PARAMETERS) {
    local Tile tile;
    local Index shifts[DIGITS];
    local uint counts[TEAMS][DIGITS], sums[GROUP_SUM_ROOM];
    local Index *const ordered = tile.ordered;
    const uint length = tile_length(count), lane = ITEM % 32, team = ITEM / 32, own = team * 32 * ROUNDS + lane;
    const Index first = GROUP * SORT_TILE;
    Index items[ROUNDS];
    uint places[ROUNDS];

    /* Padding has the highest digit, and so stays at the end. */
    FOR_ROUNDS (k) items[k] = own + 32 * k < length ? keys[first + own + 32 * k] : ~(Index)0;
    const Index start = find_start(starts, sums);
    UNROLL for (uint digit = lane; digit < DIGITS; digit += 32) counts[team][digit] = 0;
    FOR_SHARE (word, HAS_WARPS ? 0 : 2 * TEAMS * DIGITS) tile.votes[word] = 0;
    team_sync();
    FOR_ROUNDS (k) {
        local uint *const votes = tile.votes + (k % 2 * TEAMS + team) * DIGITS;
        const uint digit = DIGIT_OF(items[k]), peers = lanes_with_digit(digit, votes);
        const uint earlier_peers = popcount(peers & bits_below(lane)), before = counts[team][digit];
        team_sync();
        if (earlier_peers == 0) counts[team][digit] = before + popcount(peers);
        if (earlier_peers == 0 && !HAS_WARPS) votes[digit] = 0;
        if (HAS_WARPS) team_sync();
        places[k] = before + earlier_peers;
    }
    SYNC();

    uint total = 0;
    UNROLL for (uint w = 0; w < TEAMS; w++) total += counts[w][ITEM];
    uint place = group_sum_before(total, sums, &total);
    shifts[ITEM] = start - place;
    UNROLL for (uint w = 0; w < TEAMS; w++) {
        const uint keys_here = counts[w][ITEM];
        counts[w][ITEM] = place;
        place += keys_here;
    }
    SYNC();

    /* Each array is loaded while the one before it leaves. */
    Index targets[ROUNDS];
    FOR_ROUNDS (k) ordered[places[k] += counts[team][DIGIT_OF(items[k])]] = items[k];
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
