/* A pass of the radix sort for any GPU, with a counter for each digit and lane. That limits it to 16 digits. */
#include "primitives/sort.cl"

#define RUN (SORT_TILE / LANES)

/* Orders the tile in local memory first, so that keys of one digit leave together. Each lane counts the digits of a
 * run of keys; prefix sums over (digit, lane) then give each key its place. */
KERNEL distribute(PASS_PARAMETERS) {
    local uchar digits[SORT_TILE];
    local ushort places[DIGITS * LANES], order[SORT_TILE];
    local Index lanes[LANES], blocks[LANES / 8], shifts[DIGITS];
    const Index first = GROUP * SORT_TILE;
    const uint length = tile_length(count);

    FOR_SHARE (i, SORT_TILE) digits[i] = i < length ? DIGIT_OF(keys[first + i]) : DIGITS - 1;
    FOR_SHARE (i, DIGITS * LANES) places[i] = 0;
    SYNC();
    FOR_SHARE (lane, LANES)
        for (uint k = 0; k < RUN; k++) places[digits[lane * RUN + k] * LANES + lane]++;
    SYNC();
    FOR_SHARE (lane, LANES) {
        uint sum = 0;
        for (uint k = 0; k < DIGITS; k++) sum += places[lane * DIGITS + k];
        lanes[lane] = sum;
    }
    SYNC();
    sum_lane_blocks(lanes, blocks);
    SYNC();
    FOR_SHARE (lane, LANES) {
        uint sum = (uint)sum_before_lane(lanes, blocks, lane);
        const uint digit = lane * DIGITS / LANES;
        if (lane * DIGITS % LANES == 0) shifts[digit] = starts[START_OF(digit)] - sum;
        for (uint k = 0; k < DIGITS; k++) {
            const uint keys_here = places[lane * DIGITS + k];
            places[lane * DIGITS + k] = (ushort)sum;
            sum += keys_here;
        }
    }
    SYNC();
    FOR_SHARE (lane, LANES)
        for (uint i = lane * RUN; i < lane * RUN + RUN; i++) order[places[digits[i] * LANES + lane]++] = (ushort)i;
    SYNC();
    FOR_SHARE (place, length) {
        const uint i = order[place];
        const Index target = shifts[digits[i]] + place;
        MOVE_ENTRY(target, keys[first + i], first + i);
    }
}
