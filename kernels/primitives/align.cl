/* Writes the alignment of two patterns, and selects the positions that are in both, or in either. */
#include "primitives/alignment.cl"
#include "primitives/merge_path.cl"

/* A group finds its outermost cuts first, so that the other searches stay within a small stretch of memory. */
KERNEL cut_tiles(Index nrows, LIST_PARAMETERS(left), LIST_PARAMETERS(right), Index tiles, OUT(Cut) cuts) {
    local Cut bounds[2];
    FOR_SHARE (side, 2)
        bounds[side] = cut_at(nrows, LIST(left), LIST(right), min((GROUP + side) * LANES, tiles) * TILE);
    SYNC();
    FOR_SHARE (i, LANES) {
        const Index tile = GROUP * LANES + i;
        if (tile <= tiles) cuts[tile] = cut_between(bounds[0], bounds[1], LIST(left), LIST(right), tile * TILE);
    }
}

KERNEL align_tiles(Index nrows, LIST_PARAMETERS(left), LIST_PARAMETERS(right), uint self_cutting, uint select_either,
                   global Cut *cuts, OUT(uint4) words, OUT(uint2) selection, OUT(Index) counts) {
    local MergeRoom room;
    local uint selected[TILE_WORDS];
    FOR_SHARE (side, 2)
        room.bounds[side] =
            self_cutting ? cut_at(nrows, LIST(left), LIST(right), (GROUP + side) * TILE) : cuts[GROUP + side];
    merge_tile(&room, LIST(left), LIST(right));
    if (self_cutting && ITEM == 0) cuts[GROUP] = room.bounds[0];
    FOR_SHARE (w, TILE_WORDS) selected[w] = popcount(entries_of(room.merged[w], select_either));
    SYNC();
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = merged_word(&room, w);
        const uint before = sum_before_word(selected, w);
        words[GROUP * TILE_WORDS + w] = word;
        selection[GROUP * TILE_WORDS + w] = (uint2)(entries_of(word, select_either), before);
        if (w == TILE_WORDS - 1) counts[GROUP] = before + selected[w];
    }
}
