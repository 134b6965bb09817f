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

KERNEL choose_methods(Index nrows, IN(Index) a_offsets, IN(Index) a_cols, IN(Index) b_offsets, uint few_ways,
                      uint many_ways, uint longest_merge, uint shortest_gather, uint longest_gather,
                      global Status *status, OUT(uchar) merges_few, OUT(uchar) merges_many, OUT(uchar) gathers,
                      OUT(uchar) sweeps) {
    local uint gathered;
    const Index row = (Index)get_global_id(0);
    uint used = 0;
    if (row < nrows) {
        const Index begin = a_offsets[row], ways = a_offsets[row + 1] - begin;
        ulong terms = 0;
        for (Index a = begin; ways <= many_ways && a < begin + ways; a++)
            terms += b_offsets[a_cols[a] + 1] - b_offsets[a_cols[a]];
        const bool fits_team = terms > shortest_gather && terms <= longest_gather;
        const uint method = ways > many_ways || terms > longest_merge                 ? SWEEP
                            : fits_team && !follows_neighbour(a_offsets, a_cols, row) ? GATHER
                            : ways > few_ways                                         ? MERGE_MANY
                                                                                      : MERGE_FEW;
        merges_few[row] = method == MERGE_FEW;
        merges_many[row] = method == MERGE_MANY;
        gathers[row] = method == GATHER;
        sweeps[row] = method == SWEEP;
        used = 1U << method;
    }
    raise_flags(status, &gathered, used);
}
