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
