/* Merge path (Green, McColl and Bader) over two sorted patterns. It needs alignment.cl. */

#define RUN 8 /* slots that one lane merges */
#define MERGE_LANES (TILE / RUN)
#define LANES_PER_WORD (32 / RUN)
#define KEY_BATCH (BATCH > 1 ? 8 : 1)

#if HAS_ROWS
typedef struct {
    Index row, col;
} Key;
#define LAST_KEY ((Key){~(Index)0, ~(Index)0})
INLINE bool not_after(Key a, Key b) { return a.row < b.row || (a.row == b.row && a.col <= b.col); }
INLINE bool same(Key a, Key b) { return a.row == b.row && a.col == b.col; }
#else
typedef Index Key;
#define LAST_KEY (~(Index)0)
INLINE bool not_after(Key a, Key b) { return a <= b; }
INLINE bool same(Key a, Key b) { return a == b; }
#endif

typedef struct {
    global const Index *rows, *cols;
    Index count;
} List;

#define LIST_PARAMETERS(name) IN(Index) name##_rows, IN(Index) name##_cols, Index name##_count
#define LIST(name) ((List){name##_rows, name##_cols, name##_count})

INLINE Key key_at(List list, Index p) {
#if HAS_ROWS
    return (Key){list.rows[p], list.cols[p]};
#else
    return list.cols[p];
#endif
}

INLINE Index row_start(List list, Index row) { return list.count ? list.rows[row] : 0; }

/* Splits the merged order after `slots` slots, which is known to happen between two other cuts.
 * A pair is never split: its right half goes before the cut. */
INLINE Cut cut_between(Cut low, Cut high, List left, List right, Index slots) {
    if (slots <= low.row + low.left + low.right) return low;
    if (slots >= high.row + high.left + high.right) return high;
#if HAS_OFFSETS
    while (low.row < high.row) {
        const Index middle = low.row + (high.row - low.row) / 2;
        const Cut row_end = {middle, row_start(left, middle + 1), row_start(right, middle + 1)};
        if (row_end.row + row_end.left + row_end.right < slots)
            low = (Cut){middle + 1, row_end.left, row_end.right};
        else
            high = row_end;
    }
#endif
    const Index entries = slots - low.row;
    Index a = max(low.left, entries - min(entries, high.right));
    for (Index last = min(high.left, entries - low.right); a < last;) {
        const Index middle = a + (last - a) / 2;
        if (not_after(key_at(left, middle), key_at(right, entries - 1 - middle)))
            a = middle + 1;
        else
            last = middle;
    }
    const Index b = entries - a;
    const bool splits_pair = a > low.left && b < high.right && same(key_at(left, a - 1), key_at(right, b));
    return (Cut){low.row, a, b + splits_pair};
}

INLINE Cut cut_at(Index nrows, List left, List right, Index slots) {
    return cut_between((Cut){0, 0, 0}, (Cut){nrows, left.count, right.count}, left, right, slots);
}

/* A tile's cuts lie TILE slots apart, give or take one. If a pair's right half came before the first cut, the tile
 * starts one slot late; if one was pulled in at the end, it may have no slot, and needs none. */
typedef struct {
    local const Key *keys;  /* the left keys, then the right ones, each list closed by LAST_KEY */
    local const uint *ends; /* for each row, where its left keys end and, 16 bits up, its right ones */
    uint lefts, rights, rows;
} Tile;

INLINE uint ends_of(Tile tile, uint row) { return HAS_OFFSETS ? tile.ends[row] : tile.lefts | tile.rights << 16; }
INLINE uint both_halves(uint ends) { return (ends & 0xffff) + (ends >> 16); }

/* Merges RUN slots from `first`, and returns their left bits, right bits, and the marks of pairs and row ends. */
INLINE uint3 merge_run(Tile tile, uint first) {
    uint row = 0;
    for (uint last = HAS_OFFSETS ? tile.rows : 0; row < last;) {
        const uint middle = (row + last) / 2;
        if (both_halves(tile.ends[middle]) + middle < first)
            row = middle + 1;
        else
            last = middle;
    }
    const uint begins = row ? ends_of(tile, row - 1) : 0;
    uint ends = ends_of(tile, row);
    const uint entries = first - row;
    local const Key *right_keys = tile.keys + tile.lefts + 1;
    uint a = max(begins & 0xffff, entries - min(entries, ends >> 16));
    for (uint high = min(ends & 0xffff, entries - (begins >> 16)); a < high;) {
        const uint middle = (a + high) / 2;
        if (not_after(tile.keys[middle], right_keys[entries - 1 - middle]))
            a = middle + 1;
        else
            high = middle;
    }
    uint b = entries - a;
    Key left = tile.keys[a], right = right_keys[b];
    uint3 bits = 0;
    /* Without rows, LAST_KEY stands in for the checks of bounds, and the slots past the end are cleared afterwards. */
    UNROLL for (uint k = 0; k < RUN; k++) {
        const bool has_left = !HAS_OFFSETS || a < (ends & 0xffff), has_right = !HAS_OFFSETS || b < ends >> 16;
        const bool take_left = has_left && (!has_right || not_after(left, right));
        const bool take_right = has_right && !take_left;
        const bool ends_row = !has_left && !has_right && row < tile.rows;
        if (take_left) bits.x |= 1U << k;
        if (HAS_OFFSETS && take_right) bits.y |= 1U << k;
        if (ends_row || (has_left && has_right && same(left, right))) bits.z |= 1U << k;
        a += take_left;
        b += take_right;
        const Key next = tile.keys[take_left ? a : tile.lefts + 1 + b];
        if (take_left)
            left = next;
        else
            right = next;
        if (ends_row) ends = ends_of(tile, ++row);
    }
    if (!HAS_OFFSETS)
        bits = (uint3)(bits.x, ~bits.x, bits.z) & bits_below(min((uint)RUN, tile.lefts + tile.rights - first));
    return bits;
}

typedef struct {
    uint4 merged[TILE_WORDS];
    Cut bounds[2];
    Key keys[TILE + 3 + RUN];
    uint ends[HAS_OFFSETS ? TILE + 2 : 1];
    uint lefts[MERGE_LANES], rights[MERGE_LANES], marks[MERGE_LANES], tallies[TILE_WORDS];
} MergeRoom;

/* Merges the tile between the room's bounds. The whole group must call it, and can then ask for merged_word. */
INLINE void merge_tile(local MergeRoom *room, List left, List right) {
    SYNC();
    const Cut from = room->bounds[0], to = room->bounds[1];
    const Tile tile = {room->keys, room->ends, (uint)(to.left - from.left), (uint)(to.right - from.right),
                       (uint)(to.row - from.row)};

    const uint entries = tile.lefts + tile.rights;
    for (uint first = ITEM; first < entries; first += KEY_BATCH * GROUP_SIZE) {
        Key batch[KEY_BATCH];
        UNROLL for (uint k = 0; k < KEY_BATCH; k++) {
            const uint i = min(first + k * GROUP_SIZE, entries - 1);
            batch[k] =
                key_at(i < tile.lefts ? left : right, i < tile.lefts ? from.left + i : from.right + (i - tile.lefts));
        }
        UNROLL for (uint k = 0; k < KEY_BATCH; k++) {
            const uint i = first + k * GROUP_SIZE;
            if (i < entries) room->keys[i + (i >= tile.lefts)] = batch[k];
        }
    }
    if (ITEM == 0) room->keys[tile.lefts] = room->keys[entries + 1] = LAST_KEY;
#if HAS_OFFSETS
    FOR_SHARE (row, tile.rows + 1) {
        const bool is_last = row == tile.rows;
        const Index left_end = is_last ? to.left : row_start(left, from.row + row + 1);
        const Index right_end = is_last ? to.right : row_start(right, from.row + row + 1);
        room->ends[row] = (uint)(left_end - from.left) | (uint)(right_end - from.right) << 16;
    }
#endif
    SYNC();

    FOR_SHARE (lane, MERGE_LANES) {
        const uint3 bits = lane * RUN < entries + tile.rows ? merge_run(tile, lane * RUN) : (uint3)0;
        room->lefts[lane] = bits.x, room->rights[lane] = bits.y, room->marks[lane] = bits.z;
    }
    SYNC();

    /* The right half of a pair moves into the left half's slot, and leaves its own empty. */
    FOR_SHARE (w, TILE_WORDS) {
        const uint lane = w * LANES_PER_WORD;
        uint3 bits = 0;
        UNROLL for (uint k = 0; k < LANES_PER_WORD; k++) bits |=
            (uint3)(room->lefts[lane + k], room->rights[lane + k], room->marks[lane + k]) << k * RUN;
        const uint pairs = bits.x & bits.z;
        const uint emptied = pairs << 1 | (w ? (room->lefts[lane - 1] & room->marks[lane - 1]) >> (RUN - 1) : 0);
        const uint has_right = (bits.y & ~emptied) | pairs;
        const uint4 word = (uint4)(bits.x, has_right, bits.z & ~bits.x, 0);
        room->merged[w] = word;
        room->tallies[w] =
            pack_tallies((Cut){.row = popcount(word.z), .left = popcount(word.x), .right = popcount(word.y)});
    }
    SYNC();
}

/* Call it for every word, in the order of FOR_SHARE. */
INLINE uint4 merged_word(local const MergeRoom *room, uint w) {
    return (uint4)(room->merged[w].xyz, sum_before_word(room->tallies, w));
}
