/* How a tile learns the counts of the tiles before it within one launch (src/runtime/status.h). It waits for them, so
 * there may be several tiles only where groups start in order. */

/* Posts this tile's count, and returns the sum of the earlier ones. `stamp` tells this launch's posts from old ones. */
INLINE Index look_back(volatile global ulong *posts, ulong stamp, uint count, local uint *sum) {
    if (ITEM == 0) {
        posts[GROUP] = stamp << 16 | count;
        *sum = 0;
    }
    SYNC();
    FOR_SHARE (tile, (uint)GROUP) {
        ulong post = posts[tile];
        while (post >> 16 != stamp) post = posts[tile];
        atomic_add(sum, (uint)post & 0xffff);
    }
    SYNC();
    return *sum;
}
