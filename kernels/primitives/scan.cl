/* Exclusive prefix sums. Each lane takes a run of consecutive numbers. */

#define RUN (TILE / LANES)

INLINE void sum_lanes(Index tile, Index count, global const Index *numbers, local Index *lanes, local Index *blocks) {
    FOR_SHARE (lane, LANES) {
        const Index first = tile * TILE + lane * RUN;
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
    sum_lanes(GROUP, count, numbers, lanes, blocks);
    if (ITEM == 0) tile_sums[GROUP] = sum_before_lane(lanes, blocks, LANES);
}

/* Unless the tiles' sums have been scanned, each tile adds up those before it. A lone group takes them all in turn. */
KERNEL scan_tiles(Index count, global Index *numbers, IN(Index) tile_sums, uint are_scanned, global Total *total) {
    local Index lanes[LANES], blocks[LANES / 8], earlier_lanes[LANES], earlier_blocks[LANES / 8];
    FOR_SHARE (lane, LANES) {
        Index sum = 0;
        for (Index tile = lane; !are_scanned && tile < GROUP; tile += LANES) sum += tile_sums[tile];
        earlier_lanes[lane] = sum;
    }
    SYNC();
    sum_lane_blocks(earlier_lanes, earlier_blocks);
    SYNC();
    Index start = are_scanned ? tile_sums[GROUP] : sum_before_lane(earlier_lanes, earlier_blocks, LANES);
    for (Index tile = GROUP; tile <= (get_num_groups(0) == 1 ? count / TILE : GROUP); tile++) {
        sum_lanes(tile, count, numbers, lanes, blocks);
        FOR_SHARE (lane, LANES) {
            const Index first = tile * TILE + lane * RUN;
            Index run[RUN];
            UNROLL for (uint k = 0; k < RUN; k++) run[k] = first + k < count ? numbers[first + k] : 0;
            Index sum = start + sum_before_lane(lanes, blocks, lane);
            UNROLL for (uint k = 0; k < RUN; k++) {
                if (first + k <= count) numbers[first + k] = sum;
                if (first + k == count && total) *total = sum;
                sum += run[k];
            }
        }
        start += sum_before_lane(lanes, blocks, LANES);
        SYNC();
    }
}
