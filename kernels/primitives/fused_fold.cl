/* A reduction in a fused kernel, with the prelude of fold_all.cl. */
typedef struct {
    Z value;
    uint found;
} Sum;

typedef struct {
    Z values[GROUP_SIZE];
    uchar found[GROUP_SIZE];
} Seats;

INLINE void join(Sum *sum, Z value, bool found) {
    if (found) sum->value = sum->found ? operate(sum->value, value, (Site){0}) : value;
    sum->found |= found;
}

INLINE void THIS_STEP(Sum *sum, Value value, bool present) { join(sum, value_to_z(value), present); }

/* Leaves the group's sum with its first work-item. */
#if HAS_WARPS
DEFINE_WARP_READER(read_lane, Sum)

INLINE void gather_group(Sum *sum, local Seats *seats) {
    UNROLL for (uint distance = 16; distance > 0; distance /= 2) {
        const Sum other = read_lane(*sum, ITEM ^ distance);
        join(sum, other.value, other.found);
    }
    if (ITEM % 32 == 0) seats->values[ITEM / 32] = sum->value;
    if (ITEM % 32 == 0) seats->found[ITEM / 32] = sum->found;
    SYNC();
    UNROLL for (uint warp = 1; warp < GROUP_SIZE / 32; warp++) if (ITEM == 0)
        join(sum, seats->values[warp], seats->found[warp]);
}
#else
INLINE void gather_group(Sum *sum, local Seats *seats) {
    for (uint width = GROUP_SIZE; width > 1; width = (width + 1) / 2) {
        const uint kept = (width + 1) / 2;
        if (ITEM >= kept && ITEM < width) {
            seats->values[ITEM] = sum->value;
            seats->found[ITEM] = sum->found;
        }
        SYNC();
        if (ITEM + kept < width) join(sum, seats->values[ITEM + kept], seats->found[ITEM + kept]);
    }
}
#endif

INLINE void post_sum(const Sum *sum, volatile global uint *words) {
    union {
        uint words[(sizeof(Z) + 3) / 4];
        Z value;
    } posted = {{0}};
    posted.value = sum->value;
    for (uint k = 0; k < sizeof posted / 4; k++) post_word(&words[k], posted.words[k]);
    post_word(&words[sizeof posted / 4], sum->found);
}

/* This work-item's share of what so many groups have posted. */
INLINE void collect_sums(Sum *sum, volatile global uint *all, uint groups) {
    sum->found = false;
    for (uint first = ITEM; first < groups; first += COLLECTED * GROUP_SIZE) {
        union {
            uint words[(sizeof(Z) + 3) / 4 + 1];
            Z value;
        } posted[COLLECTED];
        const uint last = (sizeof(Z) + 3) / 4;
        UNROLL for (uint j = 0; j < COLLECTED; j++) UNROLL for (uint k = 0; k <= last; k++) posted[j].words[k] =
            fetch_word(&all[min(first + j * GROUP_SIZE, groups - 1) * PARTIAL_WORDS + k]);
        UNROLL for (uint j = 0; j < COLLECTED; j++)
            join(sum, posted[j].value, posted[j].words[last] && first + j * GROUP_SIZE < groups);
    }
}
