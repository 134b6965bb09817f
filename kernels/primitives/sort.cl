/* One pass of a stable radix sort. `starts` holds a number for each digit and tile, digit by digit. */

#define SORT_TILE 2048
#define DIGITS 16
#define RUN (SORT_TILE / LANES)

INLINE uint digit_of(Index key, uint shift) { return (uint)(key >> shift) % DIGITS; }
INLINE uint tile_length(Index count) { return (uint)min((Index)SORT_TILE, count - GROUP * SORT_TILE); }

KERNEL count_digits(Index count, uint shift, IN(Index) keys, OUT(Index) starts) {
    local uint counts[DIGITS];
    FOR_SHARE (digit, DIGITS) counts[digit] = 0;
    SYNC();
    FOR_SHARE (i, tile_length(count)) atomic_inc(&counts[digit_of(keys[GROUP * SORT_TILE + i], shift)]);
    SYNC();
    FOR_SHARE (digit, DIGITS) starts[digit * (Index)get_num_groups(0) + GROUP] = counts[digit];
}

/* Orders the tile in local memory first, so that keys of one digit leave together. Each lane counts the digits of a
 * run of keys; prefix sums over (digit, lane) then give each key its place. */
KERNEL distribute(Index count, uint shift, IN(Index) keys, IN(Index) carried, IN(Index) starts, OUT(Index) sorted_keys,
                  OUT(Index) sorted_carried) {
    local uchar digits[SORT_TILE];
    local ushort places[DIGITS * LANES], order[SORT_TILE];
    local Index lanes[LANES], blocks[LANES / 8], shifts[DIGITS];
    const Index first = GROUP * SORT_TILE;
    const uint length = tile_length(count);

    FOR_SHARE (i, SORT_TILE) digits[i] = i < length ? digit_of(keys[first + i], shift) : DIGITS - 1;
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
        if (lane * DIGITS % LANES == 0) shifts[digit] = starts[digit * (Index)get_num_groups(0) + GROUP] - sum;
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
        sorted_keys[target] = keys[first + i];
        sorted_carried[target] = carried ? carried[first + i] : first + i;
    }
}
