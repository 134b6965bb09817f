/* A pass of the radix sort for a CPU, where a group is one work-item. */
#include "primitives/sort.cl"

KERNEL distribute(PASS_PARAMETERS) {
    Index next[DIGITS];
    for (uint digit = 0; digit < DIGITS; digit++) next[digit] = starts[START_OF(digit)];
    for (Index p = GROUP * SORT_TILE, end = p + tile_length(count); p < end; p++) {
        const Index target = next[DIGIT_OF(keys[p])]++;
        MOVE_ENTRY(target, keys[p], p);
    }
}

#define REUSED_PARAMETERS(name) global Index *name##_keys, global Index *name##_carried, global Index *name##_cargo

/* Every pass, in one work-item. They go to and fro between the spare arrays and the final ones, and end in those. */
KERNEL sort_alone(Index count, uint passes, global const Index *keys, global const Index *carried,
                  global const Index *cargo, REUSED_PARAMETERS(spare), REUSED_PARAMETERS(final)) {
    for (uint pass = 0; pass < passes; pass++) {
        const uint shift = pass * DIGIT_BITS, mask = DIGITS - 1;
        const bool to_final = (passes - pass) % 2;
        global Index *sorted_keys = to_final ? final_keys : spare_keys;
        global Index *sorted_carried = to_final ? final_carried : spare_carried;
        global Index *sorted_cargo = to_final ? final_cargo : spare_cargo;
        uint next[DIGITS + 1] = {0};
        for (Index p = 0; p < count; p++) next[DIGIT_OF(keys[p]) + 1]++;
        for (uint digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
        for (Index p = 0; p < count; p++) {
            const uint target = next[DIGIT_OF(keys[p])]++;
            MOVE_ENTRY(target, keys[p], p);
        }
        keys = sorted_keys, carried = sorted_carried, cargo = sorted_cargo;
    }
}
