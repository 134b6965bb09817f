/* A group marks the columns of one row of A * B in a bitmap. Without `cols` it counts them into `offsets`; with it, the
 * offsets have been scanned and it lists them. */
#define WIDEST_BITMAP (128 * TILE)

KERNEL mark_row(IN(Index) a_offsets, IN(ulong) b_begins, IN(ulong) firsts, IN(Index) b_cols, uint ncols,
                global Index *offsets, OUT(Index) cols) {
    local uint bitmap[WIDEST_BITMAP / 32];
    local Index lanes[LANES], blocks[LANES / 8];
    const uint words = (ncols + 31) / 32, share = (words + LANES - 1) / LANES;
    FOR_SHARE (word, words) bitmap[word] = 0;
    SYNC();
    /* Up to 32 work-items share a row of B. */
    const uint team = min(GROUP_SIZE, 32U), teams = GROUP_SIZE / team;
    for (Index a = a_offsets[GROUP] + ITEM / team; a < a_offsets[GROUP + 1] && ITEM < teams * team; a += teams) {
        const Index end = (Index)(b_begins[a] + firsts[a + 1] - firsts[a]);
        for (Index b = (Index)b_begins[a] + ITEM % team; b < end; b += team) {
            const uint col = (uint)b_cols[b];
            if (team == 1)
                bitmap[col / 32] |= 1U << col % 32;
            else
                atomic_or(&bitmap[col / 32], 1U << col % 32);
        }
    }
    SYNC();
    FOR_SHARE (lane, LANES) {
        uint count = 0;
        for (uint word = lane * share; word < min(lane * share + share, words); word++) count += popcount(bitmap[word]);
        lanes[lane] = count;
    }
    SYNC();
    sum_lane_blocks(lanes, blocks);
    SYNC();
    if (!cols && ITEM == 0) offsets[GROUP] = sum_before_lane(lanes, blocks, LANES);
    FOR_SHARE (lane, cols ? min((uint)LANES, words) : 0) {
        Index place = offsets[GROUP] + sum_before_lane(lanes, blocks, lane);
        for (uint word = lane * share; word < min(lane * share + share, words); word++)
            for (uint bits = bitmap[word]; bits; bits &= bits - 1)
                cols[place++] = word * 32 + popcount(~bits & (bits - 1));
    }
}
