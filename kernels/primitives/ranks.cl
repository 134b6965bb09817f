/* src/primitives/ranks.h */
#include "primitives/tile_ranks.cl"

KERNEL find_spans(Index tiles, IN(Index) sorted, Index skipped, Index length, OUT(Index) spans) {
    const Index tile = (Index)get_global_id(0);
    if (tile <= tiles) spans[tile] = lower_bound(sorted + skipped, 0, length, tile * TILE + skipped);
}

KERNEL rank_keys(Index count, IN(Index) sorted, Index skipped, Index length, IN(Index) spans, OUT(Index) ranks) {
    local Index span[2];
    Ranker ranker = open_ranker(sorted, skipped, length, spans, span);
    const uint keys = (uint)min(count - GROUP * TILE, (Index)TILE);
    FOR_BATCHES (first) {
        Index found[BATCH];
        rank_batch(&ranker, first, found);
        FOR_BATCH (k)
            if (BATCH_SLOT(first, k) < keys) ranks[GROUP * TILE + BATCH_SLOT(first, k)] = found[k];
    }
}
