/* src/ops/spmv/hot_columns.h */
#include "ops/spmv/panel_choice.cl"

#define MOST_USES 0xffffU

KERNEL count_uses(uint count, IN(uint) cols, global uint *uses) {
    FOR_TILE (p, count) atomic_inc(&uses[cols[p]]);
}

/* The most used columns get the lowest keys. */
KERNEL keys_from_uses(uint ncols, IN(uint) uses, OUT(uint) keys) {
    FOR_TILE (col, ncols) keys[col] = MOST_USES - min(uses[col], MOST_USES);
}

KERNEL assign_codes(uint ncols, uint hot, IN(uint) order, IN(uint) uses, OUT(uint) codes, OUT(uint) hottest,
                    OUT(uint) hot_uses) {
    FOR_TILE (rank, ncols) {
        const uint col = order[rank];
        codes[col] = rank < hot ? rank : hot + col;
        if (rank < hot) hottest[rank] = col, hot_uses[rank] = uses[col];
    }
}

/* Counts into the flags the sampled entries whose column is in the panel that they go to. */
KERNEL count_served(uint samples, PANEL_PARAMETERS, IN(uint) cols, IN(uint) codes, global Status *status) {
    uint served = 0;
    FOR_TILE (sample, samples) {
        const uint p = (uint)((ulong)sample * count / samples), code = codes[cols[p]];
        served += code / width == panel_of(PANELS, p, code);
    }
    if (served) atomic_add(&status->flags, served);
}
