/* Moves items of any size. The prelude defines Item. */

KERNEL gather(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    for (uint first = ITEM; first < TILE; first += BATCH * GROUP_SIZE) {
        Item batch[BATCH];
        UNROLL for (uint k = 0; k < BATCH; k++) batch[k] =
            items[positions[min(GROUP * TILE + first + k * GROUP_SIZE, count - 1)]];
        UNROLL for (uint k = 0; k < BATCH; k++) {
            const uint slot = first + k * GROUP_SIZE;
            if (slot < TILE && GROUP * TILE + slot < count) result[GROUP * TILE + slot] = batch[k];
        }
    }
}

KERNEL scatter(Index count, IN(Item) items, IN(Index) positions, OUT(Item) result) {
    FOR_TILE (p, count) result[positions[p]] = items[p];
}
