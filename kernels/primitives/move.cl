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

KERNEL scatter(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    FOR_TILE (p, count) result[positions[p]] = items[p];
}

KERNEL compact(IN(Item) items, IN(uint2) words, IN(Index) bases, OUT(Item) result) {
    if (GROUP_SIZE == 1) {
        FOR_SELECTED (slot, rank, words, bases) result[rank] = items[slot];
        return;
    }
    const Index base = bases[GROUP];
    FOR_BATCHES (first) {
        Item batch[BATCH];
        uint2 word[BATCH];
        FOR_BATCH (k)
            word[k] = BATCH_SLOT(first, k) < TILE ? words[GROUP * TILE_WORDS + BATCH_SLOT(first, k) / 32] : (uint2)0;
        FOR_BATCH (k)
            if (is_selected(word[k], BATCH_SLOT(first, k))) batch[k] = items[GROUP * TILE + BATCH_SLOT(first, k)];
        FOR_BATCH (k)
            if (is_selected(word[k], BATCH_SLOT(first, k)))
                result[base + rank_in_tile(word[k], BATCH_SLOT(first, k))] = batch[k];
    }
}
