/* Writes the alignment of two patterns, and selects the positions that are in both, or in either. */
#include "primitives/alignment.cl"
#include "primitives/merge_path.cl"
#include "primitives/selection.cl"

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

KERNEL align_tiles(LIST_PARAMETERS(left), LIST_PARAMETERS(right), uint select_either, IN(Cut) cuts, OUT(uint4) words,
                   OUT(uint2) selection, OUT(Index) counts) {
    local MergeRoom room;
    local uint votes[VOTE_WORDS];
    FOR_SHARE (side, 2) room.bounds[side] = cuts[GROUP + side];
    merge_tile(&room, LIST(left), LIST(right));
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = merged_word(&room, w);
        words[GROUP * TILE_WORDS + w] = word;
        votes[w] = entries_of(word, select_either);
    }
    publish_votes(votes, selection, counts);
}
