/* src/ops/spmv_packing.h. Indices have 32 bits here. */
#include "ops/windows.cl"

#define MOST_USES 0xffffU

/* Each window starts at the lowest column that the earlier ones miss. Raises a flag if four do not cover the tile. */
KERNEL pack_windows(uint count, IN(uint) cols, OUT(uint) windows, OUT(ushort) packed, global Status *status) {
    local uint starts[4], gathered;
    FOR_SHARE (window, 4) starts[window] = INT_MAX;
    SYNC();
    for (uint window = 0; window < 4; window++) {
        const uint covered = window ? starts[window - 1] + WINDOW_WIDTH : 0;
        uint lowest = INT_MAX;
        FOR_TILE (p, count) lowest = cols[p] >= covered ? min(lowest, cols[p]) : lowest;
        atomic_min(&starts[window], lowest);
        SYNC();
    }
    uint misfit = 0;
    FOR_TILE (p, count) {
        const uint col = cols[p];
        const uint window = (col >= starts[1]) + (col >= starts[2]) + (col >= starts[3]);
        misfit |= col - starts[window] >= WINDOW_WIDTH;
        packed[p] = (ushort)(window << WINDOW_BITS | (col - starts[window]));
    }
    FOR_SHARE (window, 4) windows[4 * GROUP + window] = starts[window];
    raise_flags(status, &gathered, misfit);
}

KERNEL count_uses(uint count, IN(uint) cols, global uint *uses) {
    FOR_TILE (p, count) atomic_inc(&uses[cols[p]]);
}

/* The most used columns get the lowest keys. */
KERNEL keys_from_uses(uint ncols, IN(uint) uses, OUT(uint) keys) {
    FOR_TILE (col, ncols) keys[col] = MOST_USES - min(uses[col], MOST_USES);
}

/* Inverts the order, and reports how many columns are used at all. */
KERNEL rank_columns(uint ncols, IN(uint) sorted_keys, IN(uint) order, OUT(uint) ranks, global Status *status) {
    FOR_TILE (rank, ncols) {
        ranks[order[rank]] = rank;
        if (sorted_keys[rank] < MOST_USES && (rank + 1 == ncols || sorted_keys[rank + 1] == MOST_USES))
            status->total = rank + 1;
    }
}
