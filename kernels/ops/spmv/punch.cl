/* src/ops/spmv/holes.h. A group takes a change. Each step of its search waits for memory, so it probes many places at
 * once. */
#include "ops/spmv/scoo_format.h"
#include "storage/changes.cl"

/* Sets `low` to the first k below `high` for which `is_before` does not hold. The whole group must run it. */
#define SEARCH(k, low, high, is_before, passed)                                                                        \
    while (low < high) {                                                                                               \
        const uint step = (high - low - 1) / (GROUP_SIZE + 1) + 1;                                                     \
        if (ITEM == 0) passed = 0;                                                                                     \
        SYNC();                                                                                                        \
        const uint k = min(low + (ITEM + 1) * step, high) - 1;                                                         \
        if (is_before) take_turn(&passed);                                                                             \
        SYNC();                                                                                                        \
        low = min(low + passed * step, high);                                                                          \
        if (passed < GROUP_SIZE) high = min(low + step, high) - 1;                                                     \
        SYNC();                                                                                                        \
    }

KERNEL punch_rows(CHANGES_PARAMETERS, IN(uint) offsets, IN(uint) cols, global uint *holes) {
    local uint passed;
    const uint row = changed_row(CHANGES, GROUP), col = changed_col(CHANGES, GROUP), end = offsets[row + 1];
    uint low = offsets[row], high = end;
    SEARCH(p, low, high, cols[p] < col, passed)
    if (ITEM == 0 && low < end && cols[low] == col) atomic_or(&holes[low / 32], 1U << low % 32);
}

/* The entries of a block are in the order of this. A row's pieces all count as its first, so its columns rise. */
INLINE ulong order_of(uint col, uint place, uint stripe_bits, uint first_place, uint end_place) {
    const uint side = (place >= first_place) + (place >= end_place);
    return (ulong)(col >> stripe_bits) << 34 | (ulong)side << 32 | col;
}

KERNEL punch_rounds(CHANGES_PARAMETERS, uint round_slots, uint block_pieces, uint stripe_bits, uint turn_bits,
                    IN(uint) row_firsts, IN(BlockStart) starts, IN(uint) codes, IN(ushort) places, global uint *holes) {
    local uint passed;
    const uint row = changed_row(CHANGES, GROUP), col = changed_col(CHANGES, GROUP);
    const uint first = row_firsts[row], end = row_firsts[row + 1];
    const ulong wanted = order_of(col, 0, stripe_bits, 0, 1);
    for (uint block = first / block_pieces; first < end && block * block_pieces < end; block++) {
        const uint first_place = sub_sat(first, block * block_pieces), end_place = end - block * block_pieces;
        const uint base = starts[block].round * round_slots, count = starts[block + 1].entry - starts[block].entry;
#define ORDER_AT(k)                                                                                                    \
    order_of(codes[base + SLOT_OF_ENTRY(k)] >> turn_bits, places[base + SLOT_OF_ENTRY(k)], stripe_bits, first_place,   \
             end_place)
        uint low = 0, high = count;
        SEARCH(k, low, high, ORDER_AT(k) < wanted, passed)
        const uint slot = base + SLOT_OF_ENTRY(low);
        if (ITEM == 0 && low < count && ORDER_AT(low) == wanted) atomic_or(&holes[slot / 32], 1U << slot % 32);
    }
}
