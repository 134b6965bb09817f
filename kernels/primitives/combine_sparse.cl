/* Applies a rule along a stored alignment: one pass to count, if the patterns alone do not tell, and one to write. */
#include "primitives/combine_tile.cl"

KERNEL decide(INPUT_PARAMETERS, IN(Cut) cuts, IN(uint4) words, OUT(uint2) selection, OUT(Index) counts,
              global Status *status) {
    local Word unpacked[TILE_WORDS];
    local uint votes[VOTE_WORDS];
    FOR_SHARE (w, TILE_WORDS) {
        const uint4 word = words[GROUP * TILE_WORDS + w];
        unpacked[w] = unpack(cuts[GROUP], word, candidates_of(word));
    }
    clear_votes(votes);
    decide_tile(INPUTS, THE_RULE, unpacked, votes, status);
    publish_votes(votes, selection, counts);
}

KERNEL fill(INPUT_PARAMETERS, IN(Cut) cuts, IN(uint4) words, IN(uint2) selection, IN(Index) bases, OUTPUT_PARAMETERS) {
    local Word unpacked[TILE_WORDS];
    FOR_SHARE (w, TILE_WORDS) {
        const uint2 chosen = selection[GROUP * TILE_WORDS + w];
        unpacked[w] = unpack(cuts[GROUP], words[GROUP * TILE_WORDS + w], (Counted){chosen.x, bases[GROUP] + chosen.y});
    }
    SYNC();
    fill_tile(INPUTS, THE_RULE, unpacked, OUTPUT);
}
