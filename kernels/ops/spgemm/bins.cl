/* Chooses the method for each row of A * B, from the row's entries and its terms. */
enum { MERGE_FEW, MERGE_MANY, GATHER, SWEEP };

#define NEAR 64 /* rows of B that are this close lie in the same few cache lines, or will be wanted soon */

/* Whether a row with entries starts or ends near where the row before it does, as in a mesh. */
INLINE bool follows_neighbour(global const Index *offsets, global const Index *cols, Index row) {
    if (row == 0) return true;
    const Index before = offsets[row - 1], begin = offsets[row], end = offsets[row + 1];
    return before < begin &&
           (abs_diff(cols[before], cols[begin]) <= NEAR || abs_diff(cols[begin - 1], cols[end - 1]) <= NEAR);
}

/* Merging pays where neighbouring work-items read the same rows of B, so the group's rows vote on that. */
KERNEL choose_methods(Index nrows, IN(Index) a_offsets, IN(Index) a_cols, IN(Index) b_offsets, uint few_ways,
                      uint many_ways, uint longest_merge, uint longest_scattered_merge, uint shortest_gather,
                      uint longest_gather, global Status *status, OUT(uchar) merges_few, OUT(uchar) merges_many,
                      OUT(uchar) gathers, OUT(uchar) sweeps) {
    local uint gathered, strays;
    const Index row = (Index)get_global_id(0);
    const Index begin = a_offsets[min(row, nrows)], ways = a_offsets[min(row + 1, nrows)] - begin;
    if (ITEM == 0) strays = 0;
    SYNC();
    if (longest_gather && ways && !follows_neighbour(a_offsets, a_cols, row)) atomic_inc(&strays);
    ulong terms = 0;
    for (Index a = begin; ways <= many_ways && a < begin + ways; a++)
        terms += b_offsets[a_cols[a] + 1] - b_offsets[a_cols[a]];
    SYNC();
    const bool is_scattered = strays > GROUP_SIZE / 4;
    uint used = 0;
    if (row < nrows) {
        uint method = ways > few_ways ? MERGE_MANY : MERGE_FEW;
        if (terms > (is_scattered ? longest_scattered_merge : longest_merge)) method = SWEEP;
        if (is_scattered && terms > shortest_gather && terms <= longest_gather) method = GATHER;
        if (ways > many_ways) method = SWEEP;
        merges_few[row] = method == MERGE_FEW;
        merges_many[row] = method == MERGE_MANY;
        gathers[row] = method == GATHER;
        sweeps[row] = method == SWEEP;
        used = 1U << method;
    }
    raise_flags(status, &gathered, used);
}
