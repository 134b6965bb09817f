/* Merge path (Green, McColl and Bader) over two sorted patterns. The prelude defines HAS_OFFSETS (CSR) and HAS_ROWS
 * (COO); with neither, the patterns are sparse vectors. */
#include "primitives/alignment.cl"
#include "primitives/selection.cl"

#ifndef RUN
#define RUN 8 /* slots that one lane merges */
#endif
#define MERGE_LANES (TILE / RUN)
#define LANES_PER_WORD (32 / RUN)

#if HAS_ROWS
typedef struct {
    Index row, col;
} Key;
INLINE bool not_after(Key a, Key b) { return a.row < b.row || (a.row == b.row && a.col <= b.col); }
INLINE bool same(Key a, Key b) { return a.row == b.row && a.col == b.col; }
#else
typedef Index Key;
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

/* Splits the merged order after `slots` slots. A pair is never split: its right half goes before the cut. */
INLINE Cut cut_at(Index nrows, List left, List right, Index slots) {
    if (slots == 0) return (Cut){0, 0, 0};
    if (slots >= nrows + left.count + right.count) return (Cut){nrows, left.count, right.count};
    Index row = 0, left_begin = 0, right_begin = 0, left_end = left.count, right_end = right.count;
#if HAS_OFFSETS
    for (Index last = nrows - 1; row < last;) {
        const Index middle = row + (last - row) / 2;
        if (row_start(left, middle + 1) + row_start(right, middle + 1) + middle < slots)
            row = middle + 1;
        else
            last = middle;
    }
    left_begin = row_start(left, row), left_end = row_start(left, row + 1);
    right_begin = row_start(right, row), right_end = row_start(right, row + 1);
#endif
    const Index entries = slots - row;
    Index a = max(left_begin, entries - min(entries, right_end));
    for (Index high = min(left_end, entries - right_begin); a < high;) {
        const Index middle = a + (high - a) / 2;
        if (not_after(key_at(left, middle), key_at(right, entries - 1 - middle)))
            a = middle + 1;
        else
            high = middle;
    }
    const Index b = entries - a;
    const bool splits_pair = a > left_begin && b < right_end && same(key_at(left, a - 1), key_at(right, b));
    return (Cut){row, a, b + splits_pair};
}

KERNEL cut_tiles(Index nrows, LIST_PARAMETERS(left), LIST_PARAMETERS(right), Index tiles, OUT(Cut) cuts) {
    const Index tile = (Index)get_global_id(0);
    if (tile <= tiles) cuts[tile] = cut_at(nrows, LIST(left), LIST(right), tile * TILE);
}

/* A tile's cuts lie TILE slots apart, give or take one. If a pair's right half came before the first cut, the tile
 * starts one slot late; if one was pulled in at the end, it may have no slot, and needs none. */
typedef struct {
    local const Key *keys;  /* the left keys, then the right ones */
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
    local const Key *right_keys = tile.keys + tile.lefts;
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
    UNROLL for (uint k = 0; k < RUN; k++) {
        const bool has_left = a < (ends & 0xffff), has_right = b < ends >> 16;
        const bool take_left = has_left && (!has_right || not_after(left, right));
        const bool take_right = has_right && !take_left;
        const bool ends_row = HAS_OFFSETS && !has_left && !has_right && row < tile.rows;
        bits.x |= (uint)take_left << k;
        bits.y |= (uint)take_right << k;
        bits.z |= (uint)(ends_row || (has_left && has_right && same(left, right))) << k;
        a += take_left;
        b += take_right;
        const Key next = tile.keys[take_left ? a : tile.lefts + b];
        if (take_left)
            left = next;
        else
            right = next;
        if (ends_row) ends = ends_of(tile, ++row);
    }
    return bits;
}

KERNEL align_tiles(Index nrows, LIST_PARAMETERS(left), LIST_PARAMETERS(right), uint self_cutting, uint select_either,
                   global Cut *cuts, OUT(uint4) words, OUT(uint2) selection, OUT(Index) counts) {
    local Cut bounds[2];
    local Key keys[TILE + 2];
    local uint ends[HAS_OFFSETS ? TILE + 2 : 1];
    local uint lefts[MERGE_LANES], rights[MERGE_LANES], marks[MERGE_LANES], tallies[TILE_WORDS];
    local uint4 merged[TILE_WORDS];
    const List left = LIST(left), right = LIST(right);

    FOR_SHARE (side, 2) bounds[side] = self_cutting ? cut_at(nrows, left, right, (GROUP + side) * TILE) : cuts[GROUP + side];
    SYNC();
    const Cut from = bounds[0], to = bounds[1];
    if (self_cutting && ITEM == 0) cuts[GROUP] = from;
    const Tile tile = {keys, ends, (uint)(to.left - from.left), (uint)(to.right - from.right), (uint)(to.row - from.row)};

    const uint entries = tile.lefts + tile.rights;
    for (uint first = ITEM; first < entries; first += 2 * BATCH * GROUP_SIZE) {
        Key batch[2 * BATCH];
        UNROLL for (uint k = 0; k < 2 * BATCH; k++) {
            const uint i = min(first + k * GROUP_SIZE, entries - 1);
            batch[k] = key_at(i < tile.lefts ? left : right, i < tile.lefts ? from.left + i : from.right + (i - tile.lefts));
        }
        UNROLL for (uint k = 0; k < 2 * BATCH; k++) if (first + k * GROUP_SIZE < entries) keys[first + k * GROUP_SIZE] = batch[k];
    }
#if HAS_OFFSETS
    FOR_SHARE (row, tile.rows + 1) {
        const bool is_last = row == tile.rows;
        const Index left_end = is_last ? to.left : row_start(left, from.row + row + 1);
        const Index right_end = is_last ? to.right : row_start(right, from.row + row + 1);
        ends[row] = (uint)(left_end - from.left) | (uint)(right_end - from.right) << 16;
    }
#endif
    SYNC();

    FOR_SHARE (lane, MERGE_LANES) {
        const uint3 bits = lane * RUN < entries + tile.rows ? merge_run(tile, lane * RUN) : (uint3)0;
        lefts[lane] = bits.x, rights[lane] = bits.y, marks[lane] = bits.z;
    }
    SYNC();

    FOR_SHARE (w, TILE_WORDS) {
        const uint lane = w * LANES_PER_WORD;
        uint4 word = 0;
        UNROLL for (uint k = 0; k < LANES_PER_WORD; k++) word |=
            (uint4)(lefts[lane + k], rights[lane + k], marks[lane + k], 0) << k * RUN;
        const uint pairs = word.x & word.z;
        word.z |= pairs << 1 | (w ? (lefts[lane - 1] & marks[lane - 1]) >> (RUN - 1) : 0);
        word.w = select_either ? word.x | (word.y & ~word.z) : pairs;
        merged[w] = word;
        tallies[w] = popcount(word.x) | popcount(word.y) << 10 | popcount(word.w) << 20;
    }
    SYNC();

    /* Fewer than 1024 slots precede a word, so three running counts fit in one integer. */
    FOR_SHARE (w, TILE_WORDS) {
        uint before = 0;
        for (uint earlier = 0; earlier < w; earlier++) before += tallies[earlier];
        const uint4 word = merged[w];
        words[GROUP * TILE_WORDS + w] = (uint4)(word.xyz, (before & 1023) | (before >> 10 & 1023) << 16);
        selection[GROUP * TILE_WORDS + w] = (uint2)(word.w, before >> 20);
        if (w == TILE_WORDS - 1) counts[GROUP] = (before >> 20) + popcount(word.w);
    }
}
