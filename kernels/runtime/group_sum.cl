/* Prefix sums over a work-group whose size is fixed, and is 1 or a multiple of 8. */
#if HAS_WARPS || FIXED_GROUP_SIZE == 1
#define GROUP_SUM_ROOM (FIXED_GROUP_SIZE / 32 + 1)
#else
#define GROUP_SUM_ROOM (FIXED_GROUP_SIZE + FIXED_GROUP_SIZE / 8)
#endif

/* The sum of the numbers of the earlier work-items. It is also a barrier, and another must come before the next call.
 */
INLINE uint group_sum_before(uint mine, local uint *room, uint *total) {
#if FIXED_GROUP_SIZE == 1
    *total = mine;
    return 0;
#elif HAS_SUBGROUPS
    uint before = sub_group_scan_exclusive_add(mine); /* sub-groups of a one-dimensional group come in its order */
    if (get_sub_group_local_id() == get_sub_group_size() - 1) room[get_sub_group_id()] = before + mine;
    SYNC();
    *total = 0;
    for (uint other = 0; other < get_num_sub_groups(); other++) {
        before += other < get_sub_group_id() ? room[other] : 0;
        *total += room[other];
    }
    return before;
#else
#if HAS_WARPS
    enum { BLOCK = 32 };
    uint before = warp_sum_before(mine);
    if (ITEM % BLOCK == BLOCK - 1) room[ITEM / BLOCK] = before + mine;
#else
    enum { BLOCK = 8 };
    local uint *numbers = room + FIXED_GROUP_SIZE / BLOCK;
    uint before = 0;
    numbers[ITEM] = mine;
    SYNC();
    for (uint other = ITEM - ITEM % BLOCK; other < ITEM; other++) before += numbers[other];
    if (ITEM % BLOCK == BLOCK - 1) room[ITEM / BLOCK] = before + mine;
#endif
    SYNC();
    *total = 0;
    for (uint block = 0; block < FIXED_GROUP_SIZE / BLOCK; block++) {
        before += block < ITEM / BLOCK ? room[block] : 0;
        *total += room[block];
    }
    return before;
#endif
}
