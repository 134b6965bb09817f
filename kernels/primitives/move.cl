/* Moves items of any size. The prelude defines Item. */
#include "primitives/selection.cl"

/* With no positions, every result is the first item. */
KERNEL gather(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    FOR_BATCHES (first) {
        Item batch[BATCH];
        FOR_BATCH (k) batch[k] = items[positions ? positions[min(GROUP * TILE + BATCH_SLOT(first, k), count - 1)] : 0];
        FOR_BATCH (k) {
            const uint slot = BATCH_SLOT(first, k);
            if (slot < TILE && GROUP * TILE + slot < count) result[GROUP * TILE + slot] = batch[k];
        }
    }
}

KERNEL scatter(Index count, IN(Item) items, IN(Index) positions, IN(uchar) flags, OUT(Item) result,
               OUT(uchar) present) {
    FOR_TILE (p, count) {
        if (flags && !flags[p]) continue;
        result[positions[p]] = items[p];
        present[positions[p]] = 1;
    }
}

#define INDEX_AT(slot) (indices ? indices[slot] : (slot))

/* With `kept_indices`, an array of indices goes along, or else the slots' own numbers. */
KERNEL compact(IN(Item) items, IN(Index) indices, IN(uint2) words, IN(Index) bases, OUT(Item) result,
               OUT(Index) kept_indices) {
    if (GROUP_SIZE == 1) {
        FOR_SELECTED (slot, rank, words, bases) result[rank] = items[slot];
        if (kept_indices)
            FOR_SELECTED (slot, rank, words, bases) kept_indices[rank] = INDEX_AT(slot);
        return;
    }
    const Index base = bases[GROUP];
    FOR_BATCHES (first) {
        Item batch[BATCH];
        Index index[BATCH];
        uint2 word[BATCH];
        FOR_BATCH (k)
            word[k] = BATCH_SLOT(first, k) < TILE ? words[GROUP * TILE_WORDS + BATCH_SLOT(first, k) / 32] : (uint2)0;
        FOR_BATCH (k) {
            if (!is_selected(word[k], BATCH_SLOT(first, k))) continue;
            batch[k] = items[GROUP * TILE + BATCH_SLOT(first, k)];
            index[k] = INDEX_AT(GROUP * TILE + BATCH_SLOT(first, k));
        }
        FOR_BATCH (k) {
            if (!is_selected(word[k], BATCH_SLOT(first, k))) continue;
            const Index rank = base + rank_in_tile(word[k], BATCH_SLOT(first, k));
            result[rank] = batch[k];
            if (kept_indices) kept_indices[rank] = index[k];
        }
    }
}
