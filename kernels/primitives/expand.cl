/* src/primitives/expand.h */
#include "primitives/spans.cl"

/* Each pair searches only the sources that its tile spans, and a lone work-item steps through them. */
KERNEL expand(Index source_count, IN(ulong) begins, IN(ulong) firsts, ulong first, Index count, OUT(Index) sources,
              OUT(Index) positions) {
    local Index span[2];
    FOR_SHARE (side, 2)
        span[side] = source_of(firsts, 0, source_count - 1, first + min((GROUP + side) * TILE, count - 1));
    SYNC();
    Index source = span[0];
    FOR_TILE (p, count) {
        if (GROUP_SIZE > 1) source = source_of(firsts, span[0], span[1], first + p);
        while (GROUP_SIZE == 1 && firsts[source + 1] <= first + p) source++;
        sources[p] = source;
        positions[p] = (Index)(begins[source] + (first + p - firsts[source]));
    }
}
