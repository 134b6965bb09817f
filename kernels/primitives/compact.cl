/* From flags to a selection, and from a selection to a list. */
#include "primitives/posts.cl"
#include "primitives/selection.cl"

/* Given posts, it also scans the counts. */
KERNEL select_flagged(Index count, IN(uchar) flags, OUT(uint2) words, global Index *counts, ulong stamp,
                      global ulong *posts, global Total *total) {
    local uint votes[VOTE_WORDS];
    SELECT_WHERE(p, p < count && flags[p], votes, words, counts);
#if HAS_WARPS
    local uint sum;
    if (!posts) return;
    barrier(CLK_GLOBAL_MEM_FENCE);
    const uint own = (uint)counts[GROUP], before = (uint)look_back(posts, stamp, own, &sum);
    if (ITEM == 0) counts[GROUP] = before;
    if (ITEM == 0 && GROUP + 1 == get_num_groups(0)) counts[GROUP + 1] = before + own;
    if (ITEM == 0 && GROUP + 1 == get_num_groups(0) && total) *total = before + own;
#endif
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
