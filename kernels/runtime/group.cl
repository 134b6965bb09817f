/* What every kernel starts with: work-group loops and the few primitives that have a faster form with warps or
 * sub-groups. Tiles have fixed sizes and a group's work-items share them out, so any work-group size is right. */

#include "runtime/constants.h"

#if HAS_SUBGROUPS
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define TILE_WORDS (TILE / 32)

#ifdef FIXED_GROUP_SIZE
#define GROUP_SIZE ((uint)FIXED_GROUP_SIZE)
#define KERNEL kernel __attribute__((reqd_work_group_size(FIXED_GROUP_SIZE, 1, 1))) void
#else
#define GROUP_SIZE ((uint)get_local_size(0))
#define KERNEL kernel void
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define IN(Type) global const Type *restrict
#define OUT(Type) global Type *restrict
#if defined FIXED_GROUP_SIZE && (FIXED_GROUP_SIZE & (FIXED_GROUP_SIZE - 1)) == 0
#define ITEM ((uint)get_local_id(0) % FIXED_GROUP_SIZE) /* the bound lets the compiler drop most index arithmetic */
#else
#define ITEM ((uint)get_local_id(0))
#endif
#define GROUP ((Index)get_group_id(0))
/* For a kernel that takes its tiles from the last to the first. It then starts on what most kernels leave in the cache,
 * and leaves there what they start on. */
#define GROUP_FROM_END (GROUP_SIZE == 1 ? GROUP : (Index)get_num_groups(0) - 1 - GROUP)
#if FIXED_GROUP_SIZE == 1
#define SYNC() /* a CPU's compiler takes several times as long over a kernel that has a barrier */
#else
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#endif

/* This work-item's share of 0 .. count - 1. */
#define FOR_SHARE(i, count) for (uint i = ITEM; i < (count); i += GROUP_SIZE)
/* This work-item's share of its group's tile of an array. */
#define FOR_TILE(p, count)                                                                                             \
    for (Index p = GROUP * TILE + ITEM, tile_end = min((Index)(count), GROUP * TILE + TILE); p < tile_end;             \
         p += GROUP_SIZE)

/* The same where each position is a wait for memory: if the launch has a work-item for each, it takes just that. */
#define FOR_SPREAD(p, count)                                                                                           \
    for (Index share = get_global_size(0) < (count) ? TILE : GROUP_SIZE, p = GROUP * share + ITEM,                     \
               share_end = min((Index)(count), GROUP * share + share);                                                 \
         p < share_end; p += GROUP_SIZE)

/* A tile in batches: a work-item starts the loads for BATCH slots before it uses the first. Slots may pass TILE. */
#if HAS_WARPS && FIXED_GROUP_SIZE * BATCH * 4 >= TILE
#define FOR_BATCHES(first) UNROLL for (uint first = 0; first < TILE; first += BATCH * GROUP_SIZE)
#else
#define FOR_BATCHES(first) for (uint first = 0; first < TILE; first += BATCH * GROUP_SIZE)
#endif
#define FOR_BATCH(k) UNROLL for (uint k = 0; k < BATCH; k++)
#define BATCH_SLOT(first, k) ((first) + (k)*GROUP_SIZE + ITEM)

/* A value of up to 8 bytes, from an argument. */
#define FROM_LITERAL(Type, literal)                                                                                    \
    (((union {                                                                                                         \
         ulong bits;                                                                                                   \
         Type value;                                                                                                   \
     }){literal})                                                                                                      \
         .value)

/* Where an operator is called: the row and column of each operand, and the place to report a failure. */
typedef struct {
    global Status *status;
    ulong xi, xj, yi, yj;
} Site;

INLINE void report_failure(global Status *status, uint operator_number, int code) {
    if (code < 0) atomic_min(&status->failures[operator_number], code);
}

INLINE uint bits_below(uint bit) { return (1U << bit) - 1; }

INLINE uint lowest_bit(uint bits) { return popcount(~bits & (bits - 1)); }

/* The first position in [low, high) whose item is not below `key`. */
INLINE Index lower_bound(IN(Index) sorted, Index low, Index high, Index key) {
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

INLINE uint scramble(uint key) {
    key = (key ^ key >> 15) * 0x9e3779b1U;
    key = (key ^ key >> 13) * 0x85ebca6bU;
    return key ^ key >> 16;
}

#if HAS_WARPS
INLINE uint warp_read(uint mine, uint lane) {
    uint theirs;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(theirs) : "r"(mine), "r"(lane));
    return theirs;
}

/* Defines name(value, lane), which is warp_read for any type. */
#define DEFINE_WARP_READER(name, Type)                                                                                 \
    INLINE Type name(Type mine, uint lane) {                                                                           \
        union {                                                                                                        \
            Type whole;                                                                                                \
            uint words[(sizeof(Type) + 3) / 4];                                                                        \
        } passed = {mine};                                                                                             \
        UNROLL for (uint k = 0; k < sizeof passed / 4; k++) passed.words[k] = warp_read(passed.words[k], lane);        \
        return passed.whole;                                                                                           \
    }

INLINE uint warp_ballot(bool value) {
    uint ballot;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                     : "=r"(ballot)
                     : "r"((uint)value));
    return ballot;
}

/* The sum of the numbers of the earlier lanes. */
INLINE uint warp_sum_before(uint number) {
    uint sum = number;
    UNROLL for (uint distance = 1; distance < 32; distance *= 2) {
        const uint earlier = warp_read(sum, ITEM - distance);
        if (ITEM % 32 >= distance) sum += earlier;
    }
    return sum - number;
}

INLINE void warp_sync(void) { __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }
#endif

/* Goes between a batch of loads and their uses, where a whole warp passes together. Without it, NVIDIA's compiler
 * saves registers by waiting for each load before it starts the next. */
INLINE void keep_loads_together(void) {
#if HAS_WARPS
    warp_sync();
#elif BATCH > 1
    mem_fence(CLK_LOCAL_MEM_FENCE);
#endif
}

/* Atomics on local memory, which a group of one does without. The first two return what was there before. */
INLINE uint take_turn(local uint *counter) { return GROUP_SIZE == 1 ? (*counter)++ : atomic_inc(counter); }

INLINE uint set_bit(local uint *words, uint bit) {
    if (GROUP_SIZE > 1) return atomic_or(&words[bit / 32], 1U << bit % 32);
    const uint before = words[bit / 32];
    words[bit / 32] = before | 1U << bit % 32;
    return before;
}

INLINE void lower_to(local uint *least, uint value) {
    if (GROUP_SIZE == 1)
        *least = min(*least, value);
    else
        atomic_min(least, value);
}

/* Sets one bit of a tile's zeroed words. Call it for every slot, in the order of FOR_SHARE. */
INLINE void vote(local uint *words, uint slot, bool value) {
#if HAS_WARPS
    const uint ballot = warp_ballot(value);
    if (slot % 32 == 0) words[slot / 32] = ballot;
#else
#if HAS_SUBGROUPS
    if (GROUP_SIZE > 1 && TILE % GROUP_SIZE == 0) { /* so that all work-items come together */
        const uint last = sub_group_reduce_max(slot / 32);
        for (uint word = sub_group_reduce_min(slot / 32); word <= last; word++) {
            const uint bits = sub_group_reduce_add(slot / 32 == word ? (uint)value << slot % 32 : 0);
            if (get_sub_group_local_id() == 0 && bits) atomic_or(&words[word], bits);
        }
        return;
    }
#endif
    if (GROUP_SIZE == 1)
        words[slot / 32] |= (uint)value << slot % 32;
    else if (value)
        atomic_or(&words[slot / 32], 1U << slot % 32);
#endif
}

/* The sum of the numbers of a tile's earlier words. Call it for every word, in the order of FOR_SHARE. */
INLINE uint sum_before_word(local const uint *numbers, uint word) {
#if HAS_WARPS
    return warp_sum_before(numbers[word]);
#else
    uint sum = 0;
    for (uint earlier = 0; earlier < word; earlier++) sum += numbers[earlier];
    return sum;
#endif
}

/* Raises flags in a Status with one global atomic a group. The whole group must call it. */
INLINE void raise_flags(global Status *status, local uint *gathered, uint flags) {
    if (ITEM == 0) *gathered = 0;
    SYNC();
    if (flags) atomic_or(gathered, flags);
    SYNC();
    if (ITEM == 0 && *gathered) atomic_or(&status->flags, *gathered);
}

/* Exclusive prefix sums over LANES numbers, in two steps with a barrier after each. */
INLINE void sum_lane_blocks(local const Index *lanes, local Index *blocks) {
    FOR_SHARE (block, LANES / 8) {
        Index sum = 0;
        for (uint k = 0; k < 8; k++) sum += lanes[block * 8 + k];
        blocks[block] = sum;
    }
}

INLINE Index sum_before_lane(local const Index *lanes, local const Index *blocks, uint lane) {
    Index sum = 0;
    for (uint block = 0; block < lane / 8; block++) sum += blocks[block];
    for (uint other = lane & ~7U; other < lane; other++) sum += lanes[other];
    return sum;
}
