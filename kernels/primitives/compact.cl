/* From flags to a selection, and from a selection to a list. */
#include "primitives/selection.cl"

KERNEL select_flagged(Index count, IN(uchar) flags, OUT(uint2) words, OUT(Index) counts) {
    local uint votes[VOTE_WORDS];
    clear_votes(votes);
    FOR_BATCHES (first) {
        bool batch[BATCH];
        FOR_BATCH (k) {
            const Index p = GROUP * TILE + BATCH_SLOT(first, k);
            batch[k] = p < count && flags[p];
        }
        FOR_BATCH (k)
            if (BATCH_SLOT(first, k) < TILE) vote(votes, BATCH_SLOT(first, k), batch[k]);
    }
    publish_votes(votes, words, counts);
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
