/* keep_flagged (src/storage/filter.h) in one launch. So that none waits for another, each tile counts the flags before
 * it by itself. The prelude defines Item, a value. */

typedef struct {
    uint votes[TILE_WORDS], tallies[TILE_WORDS], before[TILE_WORDS];
    uint in_earlier_tiles;
} Room;

INLINE uint count_earlier_flags(IN(uchar) flags) {
    uint count = 0;
    FOR_SHARE (k, (uint)GROUP * (TILE / 16)) {
        const uint4 bits = popcount(as_uint4(((global const uchar16 *)flags)[k] != (uchar16)0));
        count += (bits.x + bits.y + bits.z + bits.w) / 8;
    }
    return count;
}

INLINE uint kept_before(local const Room *room, uint slot) {
    return room->in_earlier_tiles + room->before[slot / 32] + popcount(room->votes[slot / 32] & bits_below(slot % 32));
}

/* The tiles cover one slot more than there are entries, which is the last offset. Any array may be missing. */
KERNEL keep_few(Index count, IN(uchar) flags, Index nrows, IN(Index) offsets, IN(Index) rows, IN(Index) cols,
                IN(Item) values, global Total *total, OUT(Index) kept_offsets, OUT(Index) kept_rows,
                OUT(Index) kept_cols, OUT(Item) kept_values) {
    local Room room;
    const Index first = GROUP * TILE;
    FOR_SHARE (word, TILE_WORDS) room.votes[word] = 0;
    if (ITEM == 0) room.in_earlier_tiles = 0;
    SYNC();
    const uint earlier = count_earlier_flags(flags);
    if (earlier) atomic_add(&room.in_earlier_tiles, earlier);
    FOR_SHARE (slot, TILE) vote(room.votes, slot, first + slot < count && flags[first + slot]);
    SYNC();
    FOR_SHARE (word, TILE_WORDS) room.tallies[word] = popcount(room.votes[word]);
    SYNC();
    FOR_SHARE (word, TILE_WORDS) room.before[word] = sum_before_word(room.tallies, word);
    SYNC();

    if (total && ITEM == 0 && count - first < TILE) *total = kept_before(&room, (uint)(count - first));
    FOR_SHARE (slot, TILE) {
        if (!(room.votes[slot / 32] >> slot % 32 & 1)) continue;
        const uint place = kept_before(&room, slot);
        if (rows) kept_rows[place] = rows[first + slot];
        if (cols) kept_cols[place] = cols[first + slot];
        if (values) kept_values[place] = values[first + slot];
    }
    const Index begin = offsets ? lower_bound(offsets, 0, nrows + 1, first) : 0;
    const Index end = offsets ? lower_bound(offsets, begin, nrows + 1, first + TILE) : 0;
    FOR_SHARE (k, (uint)(end - begin)) kept_offsets[begin + k] = kept_before(&room, (uint)(offsets[begin + k] - first));
}
