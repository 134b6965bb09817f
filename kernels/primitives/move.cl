/* Moves items of any size. The prelude defines Item. */

KERNEL gather(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    FOR_BATCHES (first) {
        Item batch[BATCH];
        FOR_BATCH (k) batch[k] = items[positions[min(GROUP * TILE + BATCH_SLOT(first, k), count - 1)]];
        FOR_BATCH (k) {
            const uint slot = BATCH_SLOT(first, k);
            if (slot < TILE && GROUP * TILE + slot < count) result[GROUP * TILE + slot] = batch[k];
        }
    }
}

KERNEL scatter(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    FOR_TILE (p, count) result[positions[p]] = items[p];
}
