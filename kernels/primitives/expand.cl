/* src/primitives/expand.h */

/* The last source in [low, high] whose first pair is not after this one. */
INLINE Index source_of(IN(ulong) firsts, Index low, Index high, ulong pair) {
    while (low < high) {
        const Index middle = high - (high - low) / 2;
        if (firsts[middle] <= pair)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Each pair searches only the sources that its tile spans. */
KERNEL expand(Index source_count, IN(ulong) begins, IN(ulong) firsts, ulong first, Index count, OUT(Index) sources,
              OUT(Index) positions) {
    local Index span[2];
    FOR_SHARE (side, 2)
        span[side] = source_of(firsts, 0, source_count - 1, first + min((GROUP + side) * TILE, count - 1));
    SYNC();
    FOR_TILE (p, count) {
        const Index source = source_of(firsts, span[0], span[1], first + p);
        sources[p] = source;
        positions[p] = (Index)(begins[source] + (first + p - firsts[source]));
    }
}
