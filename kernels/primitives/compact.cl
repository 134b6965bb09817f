/* From flags to a selection, and from a selection to a list. */
#include "primitives/selection.cl"

KERNEL select_flagged(Index count, IN(uchar) flags, OUT(uint2) words, OUT(Index) counts) {
    local uint votes[VOTE_WORDS];
    clear_votes(votes);
    FOR_SHARE (slot, TILE) {
        const Index p = GROUP * TILE + slot;
        vote(votes, slot, p < count && flags[p]);
    }
    publish_votes(votes, words, counts);
}

KERNEL list_selected(IN(uint2) words, IN(Index) bases, OUT(Index) slots) {
    FOR_SHARE (slot, TILE) {
        const uint2 word = words[GROUP * TILE_WORDS + slot / 32];
        if (is_selected(word, slot)) slots[bases[GROUP] + rank_in_tile(word, slot)] = GROUP * TILE + slot;
    }
}
