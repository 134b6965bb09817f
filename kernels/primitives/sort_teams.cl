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
/* One statement for all eight bits, since NVIDIA's compiler takes its time over each. */
#define MATCH_BIT(bit)                                                                                                 \
    "and.b32 v, %1, " #bit "; setp.ne.u32 p, v, 0; vote.sync.ballot.b32 v, p, 0xffffffff; @!p not.b32 v, v;"           \
    "and.b32 %0, %0, v;"
INLINE uint lanes_with_digit(uint digit, local uint *votes) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; .reg .b32 v; mov.b32 %0, -1;" MATCH_BIT(1) MATCH_BIT(2) MATCH_BIT(4) MATCH_BIT(8)
                         MATCH_BIT(16) MATCH_BIT(32) MATCH_BIT(64) MATCH_BIT(128) "}"
                     : "=&r"(lanes)
                     : "r"(digit));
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
    const uint rounds = from ? (uint)min(sub_sat(count + 31, first) / 32, (Index)ROUNDS) : 0;
    FOR_ROUNDS (k) items[k] = k < rounds ? (from + first)[32 * k] : first + 32 * k;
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
    FOR_ROUNDS (k) items[k] = own + 32 * k < length ? (keys + first + own)[32 * k] : ~(Index)0;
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

    /* Each array is loaded while the one before it leaves. A sort has no cargo unless it carries something. */
    Index targets[ROUNDS];
    FOR_ROUNDS (k) places[k] += counts[team][DIGIT_OF(items[k])];
    const uint arrays = 1U + !!sorted_carried + !!sorted_cargo;
    _Pragma("unroll 1") for (uint array = 0; array < arrays; array++) {
        global Index *const to = array == 0 ? sorted_keys : array == 1 ? sorted_carried : sorted_cargo;
        FOR_ROUNDS (k) ordered[places[k]] = items[k];
        if (array + 1 < arrays) load_stretch(items, array == 0 ? carried : cargo, first + own, count);
        SYNC();
        if (array == 0)
            FOR_ROUNDS (k) targets[k] = shifts[DIGIT_OF(ordered[BATCH_SLOT(0, k)])] + BATCH_SLOT(0, k);
        FOR_ROUNDS (k)
            if (BATCH_SLOT(0, k) < length) to[targets[k]] = ordered[BATCH_SLOT(0, k)];
        SYNC();
    }
}
