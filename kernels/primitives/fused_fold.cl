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

INLINE void post_sum(const Sum *sum, volatile global uint *words) {
    union {
        uint words[(sizeof(Z) + 3) / 4];
        Z value;
    } posted = {{0}};
    posted.value = sum->value;
    for (uint k = 0; k < sizeof posted / 4; k++) atomic_xchg(&words[k], posted.words[k]);
    atomic_xchg(&words[PARTIAL_WORDS - 1], sum->found);
}

/* This work-item's share of what so many groups have posted. */
INLINE void collect_sums(Sum *sum, volatile global uint *all, uint groups) {
    sum->found = false;
    FOR_SHARE (group, groups) {
        union {
            uint words[(sizeof(Z) + 3) / 4];
            Z value;
        } posted;
        for (uint k = 0; k < sizeof posted / 4; k++) posted.words[k] = fetch_word(&all[group * PARTIAL_WORDS + k]);
        join(sum, posted.value, fetch_word(&all[group * PARTIAL_WORDS + PARTIAL_WORDS - 1]));
    }
}
