/* src/ops/hot_columns.h */

#define MOST_USES 0xffffU

KERNEL count_uses(uint count, IN(uint) cols, global uint *uses) {
    FOR_TILE (p, count) atomic_inc(&uses[cols[p]]);
}

/* The most used columns get the lowest keys. */
KERNEL keys_from_uses(uint ncols, IN(uint) uses, OUT(uint) keys) {
    FOR_TILE (col, ncols) keys[col] = MOST_USES - min(uses[col], MOST_USES);
}

KERNEL assign_codes(uint ncols, uint hot, IN(uint) order, OUT(uint) codes, OUT(uint) hottest) {
    FOR_TILE (rank, ncols) {
        codes[order[rank]] = rank < hot ? rank : hot + order[rank];
        if (rank < hot) hottest[rank] = order[rank];
    }
}
