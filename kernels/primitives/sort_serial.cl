/* A pass of the radix sort for a CPU, where a group is one work-item. */
#include "primitives/sort.cl"

KERNEL distribute(PASS_PARAMETERS) {
    Index next[DIGITS];
    for (uint digit = 0; digit < DIGITS; digit++) next[digit] = starts[START_OF(digit)];
    for (Index p = GROUP * SORT_TILE, end = p + tile_length(count); p < end; p++) {
        const Index target = next[digit_of(keys[p], shift)]++;
        sorted_keys[target] = keys[p];
        sorted_carried[target] = carried ? carried[p] : p;
    }
}

/* Every pass, in one work-item. They go to and fro between the spare arrays and the sorted ones, and end in those. */
KERNEL sort_alone(Index count, uint passes, global const Index *keys, global const Index *carried,
                  global Index *spare_keys, global Index *spare_carried, global Index *sorted_keys,
                  global Index *sorted_carried) {
    for (uint pass = 0; pass < passes; pass++) {
        global Index *to_keys = (passes - pass) % 2 ? sorted_keys : spare_keys;
        global Index *to_carried = (passes - pass) % 2 ? sorted_carried : spare_carried;
        uint next[DIGITS + 1] = {0};
        for (Index p = 0; p < count; p++) next[digit_of(keys[p], pass * DIGIT_BITS) + 1]++;
        for (uint digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
        for (Index p = 0; p < count; p++) {
            const uint target = next[digit_of(keys[p], pass * DIGIT_BITS)]++;
            to_keys[target] = keys[p];
            to_carried[target] = carried ? carried[p] : p;
        }
        keys = to_keys, carried = to_carried;
    }
}
