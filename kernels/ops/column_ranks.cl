/* src/ops/column_ranks.h */

#define MOST_USES 0xffffU

KERNEL count_uses(uint count, IN(uint) cols, global uint *uses) {
    FOR_TILE (p, count) atomic_inc(&uses[cols[p]]);
}

/* The most used columns get the lowest keys. */
KERNEL keys_from_uses(uint ncols, IN(uint) uses, OUT(uint) keys) {
    FOR_TILE (col, ncols) keys[col] = MOST_USES - min(uses[col], MOST_USES);
}

/* Also reports how many columns are used at all. */
KERNEL invert_order(uint ncols, IN(uint) sorted_keys, IN(uint) order, OUT(uint) ranks, global Status *status) {
    FOR_TILE (rank, ncols) {
        ranks[order[rank]] = rank;
        if (sorted_keys[rank] < MOST_USES && (rank + 1 == ncols || sorted_keys[rank + 1] == MOST_USES))
            status->total = rank + 1;
    }
}
