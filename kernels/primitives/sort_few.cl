/* A stable sort in two launches, for so few keys that the radix sort's launches would be most of the cost. Each tile is
 * sorted in local memory (Batcher), and each key then finds its place by searching every other tile. */
#include "primitives/sort_arrays.cl"

KERNEL sort_tiles(Index count, FROM_PARAMETERS, TO_PARAMETERS) {
    local Index ordered[TILE];
    local ushort origins[TILE];
    const Index first = GROUP * TILE;
    const uint length = (uint)min(count - first, (Index)TILE), padded = 2U << (31 - clz((length - 1) | 1));
    FOR_SHARE (i, padded) {
        ordered[i] = i < length ? keys[first + i] : ~(Index)0;
        origins[i] = (ushort)i;
    }
    SYNC();
    for (uint run = 2, distance = 1; run <= padded;) {
        FOR_SHARE (pair, padded / 2) {
            const uint low = 2 * pair - (pair & (distance - 1)), high = low + distance;
            const Index low_key = ordered[low], high_key = ordered[high];
            const ushort low_origin = origins[low], high_origin = origins[high];
            const bool falls = low_key > high_key || (low_key == high_key && low_origin > high_origin);
            if (falls != ((low & run) == 0)) continue;
            ordered[low] = high_key, ordered[high] = low_key;
            origins[low] = high_origin, origins[high] = low_origin;
        }
        SYNC();
        distance = distance > 1 ? distance / 2 : run;
        if (distance == run) run *= 2;
    }
    FOR_SHARE (i, length) MOVE_ENTRY(first + i, ordered[i], first + origins[i]);
}

KERNEL merge_tiles(Index count, FROM_PARAMETERS, TO_PARAMETERS) {
    const Index p = (Index)get_global_id(0);
    if (p >= count) return;
    const Index key = keys[p];
    Index place = 0;
    for (Index batch = 0; batch < count; batch += BATCH * TILE) {
        uint before[BATCH] = {0};
        for (uint step = TILE; step > 0; step /= 2)
            FOR_BATCH (k) {
                const Index q = batch + k * TILE + before[k] + step - 1, other = keys[min(q, count - 1)];
                if (before[k] < TILE && q < count && (other < key || (other == key && q < p))) before[k] += step;
            }
        FOR_BATCH (k) place += before[k];
    }
    MOVE_ENTRY(place, key, p);
}
