/* Ranks the keys 0, 1, 2 ... among sorted items, a tile of keys for each group (src/primitives/ranks.h). */

typedef struct {
    global const Index *sorted;
    Index skipped, low, high; /* the tile's ranks lie from `low` to `high` */
} Ranker;

/* Without `spans`, the group finds its own. The whole group must call it. */
INLINE Ranker open_ranker(global const Index *sorted, Index skipped, Index length, global const Index *spans,
                          local Index *span) {
    FOR_SHARE (side, 2)
        span[side] =
            spans ? spans[GROUP + side] : lower_bound(sorted + skipped, 0, length, (GROUP + side) * TILE + skipped);
    SYNC();
    return (Ranker){sorted + skipped, skipped, span[0], span[1]};
}

/* For the slots of a batch. Their searches go in step, so that the loads overlap. A lone work-item meets every key, and
 * so goes on from its last answer. */
INLINE void rank_batch(Ranker *r, uint first, Index ranks[BATCH]) {
    const Index base = GROUP * TILE + r->skipped;
    FOR_BATCH (k) {
        while (GROUP_SIZE == 1 && r->low < r->high && r->sorted[r->low] < base + first + k) r->low++;
        ranks[k] = r->low;
    }
    for (Index rest = GROUP_SIZE == 1 ? 0 : r->high - r->low; rest > 0;) {
        const Index step = max(rest / 2, (Index)1);
        FOR_BATCH (k) ranks[k] += r->sorted[ranks[k] + step - 1] < base + BATCH_SLOT(first, k) ? step : 0;
        rest -= step;
    }
}
