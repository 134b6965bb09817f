/* Applies a rule along a stored alignment. */
#include "primitives/combine_tile.cl"

#if !PATTERNS_DECIDE
#include "primitives/merge_path.cl"

/* Takes the place of align_tiles where the mask, a lookup or the operator has a say in what is selected. */
KERNEL align_and_decide(INPUT_PARAMETERS, IN(Cut) cuts, OUT(uint4) words, OUT(uint2) selection, OUT(Index) counts,
                        Index walked_count) {
    local MergeRoom room;
    local Word unpacked[TILE_WORDS];
    local uint votes[VOTE_WORDS];
    FOR_SHARE (side, 2) room.bounds[side] = cuts[GROUP + side];
    merge_tile(&room, FIRST_LIST, SECOND_LIST);
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = merged_word(&room, w);
        words[GROUP * TILE_WORDS + w] = word;
        unpacked[w] = unpack(room.bounds[0], word, candidates_of(word));
    }
    clear_votes(votes);
    decide_tile(INPUTS, THE_RULE, unpacked, votes);
    publish_votes(votes, selection, counts);
}
#endif

KERNEL fill(INPUT_PARAMETERS, IN(Cut) cuts, IN(uint4) words, IN(uint2) selection, IN(Index) bases, OUTPUT_PARAMETERS) {
    local Word unpacked[TILE_WORDS];
    FOR_SHARE (w, TILE_WORDS) {
        const uint2 chosen = selection[GROUP * TILE_WORDS + w];
        unpacked[w] = unpack(cuts[GROUP], words[GROUP * TILE_WORDS + w], (Counted){chosen.x, bases[GROUP] + chosen.y});
    }
    SYNC();
    fill_tile(INPUTS, THE_RULE, unpacked, OUTPUT);
}
