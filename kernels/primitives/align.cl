/* Merge path (Green, McColl and Bader) over two sorted patterns. */
#include "primitives/alignment.cl"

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

/* A group finds its outermost cuts first, so that the other searches stay within a small stretch of memory. */
KERNEL cut_tiles(Index nrows, LIST_PARAMETERS(left), LIST_PARAMETERS(right), Index tiles, OUT(Cut) cuts) {
    local Cut bounds[2];
    FOR_SHARE (side, 2) bounds[side] = cut_at(nrows, LIST(left), LIST(right), min((GROUP + side) * LANES, tiles) * TILE);
    SYNC();
    FOR_SHARE (i, LANES) {
        const Index tile = GROUP * LANES + i;
        if (tile <= tiles) cuts[tile] = cut_between(bounds[0], bounds[1], LIST(left), LIST(right), tile * TILE);
    }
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
    local uint lefts[MERGE_LANES], rights[MERGE_LANES], marks[MERGE_LANES];
    local uint tallies[TILE_WORDS], selected[TILE_WORDS];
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

    /* The right half of a pair moves into the left half's slot, and leaves its own empty. */
    FOR_SHARE (w, TILE_WORDS) {
        const uint lane = w * LANES_PER_WORD;
        uint3 bits = 0;
        UNROLL for (uint k = 0; k < LANES_PER_WORD; k++) bits |= (uint3)(lefts[lane + k], rights[lane + k], marks[lane + k]) << k * RUN;
        const uint pairs = bits.x & bits.z;
        const uint emptied = pairs << 1 | (w ? (lefts[lane - 1] & marks[lane - 1]) >> (RUN - 1) : 0);
        const uint has_right = (bits.y & ~emptied) | pairs;
        const uint4 word = (uint4)(bits.x, has_right, bits.z & ~bits.x, select_either ? bits.x | has_right : pairs);
        merged[w] = word;
        tallies[w] = popcount(word.x) | popcount(word.y) << 10 | popcount(word.z) << 20;
        selected[w] = popcount(word.w);
    }
    SYNC();

    FOR_SHARE (w, TILE_WORDS) {
        const uint2 before = (uint2)(sum_before_word(tallies, w), sum_before_word(selected, w));
        const uint4 word = merged[w];
        words[GROUP * TILE_WORDS + w] = (uint4)(word.xyz, before.x);
        selection[GROUP * TILE_WORDS + w] = (uint2)(word.w, before.y);
        if (w == TILE_WORDS - 1) counts[GROUP] = before.y + popcount(word.w);
    }
}
