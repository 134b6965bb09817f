/* From flags to a selection, and from a selection to a list. */
#include "primitives/selection.cl"

KERNEL select_flagged(Index count, IN(uchar) flags, OUT(uint2) words, OUT(Index) counts) {
    local uint votes[VOTE_WORDS];
    SELECT_WHERE(p, p < count && flags[p], votes, words, counts);
}

KERNEL list_selected(IN(uint2) words, IN(Index) bases, OUT(Index) slots) {
    if (GROUP_SIZE == 1) {
        FOR_SELECTED (slot, rank, words, bases) slots[rank] = slot;
        return;
    }
    FOR_SHARE (slot, TILE) {
        const uint2 word = words[GROUP * TILE_WORDS + slot / 32];
        if (is_selected(word, slot)) slots[bases[GROUP] + rank_in_tile(word, slot)] = GROUP * TILE + slot;
    }
}

KERNEL rank_slots(Index count, IN(Index) slots, IN(uint2) words, IN(Index) bases, OUT(Index) ranks) {
    FOR_TILE (p, count) ranks[p] = rank_of(words, bases, slots[p]);
}
