/* Exclusive prefix sums. Each lane takes a run of consecutive numbers. */

#define RUN (TILE / LANES)

INLINE void sum_lanes(Index count, global const Index *numbers, local Index *lanes, local Index *blocks) {
    FOR_SHARE (lane, LANES) {
        const Index first = GROUP * TILE + lane * RUN;
        Index sum = 0;
        UNROLL for (uint k = 0; k < RUN; k++) sum += first + k < count ? numbers[first + k] : 0;
        lanes[lane] = sum;
    }
    SYNC();
    sum_lane_blocks(lanes, blocks);
    SYNC();
}

KERNEL sum_tiles(Index count, IN(Index) numbers, OUT(Index) tile_sums) {
    local Index lanes[LANES], blocks[LANES / 8];
    sum_lanes(count, numbers, lanes, blocks);
    if (ITEM == 0) tile_sums[GROUP] = sum_before_lane(lanes, blocks, LANES);
}

KERNEL scan_tiles(Index count, global Index *numbers, IN(Index) tile_starts, global Status *status) {
    local Index lanes[LANES], blocks[LANES / 8];
    sum_lanes(count, numbers, lanes, blocks);
    FOR_SHARE (lane, LANES) {
        const Index first = GROUP * TILE + lane * RUN;
        Index run[RUN];
        UNROLL for (uint k = 0; k < RUN; k++) run[k] = first + k < count ? numbers[first + k] : 0;
        Index sum = (tile_starts ? tile_starts[GROUP] : 0) + sum_before_lane(lanes, blocks, lane);
        UNROLL for (uint k = 0; k < RUN; k++) {
            if (first + k <= count) numbers[first + k] = sum;
            if (first + k == count && status) status->total = sum;
            sum += run[k];
        }
    }
}
