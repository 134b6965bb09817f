/* Chooses the method for each row of A * B, from the row's entries and its terms. */
enum { MERGE_FEW, MERGE_MANY, SWEEP };

KERNEL choose_methods(Index nrows, IN(Index) a_offsets, IN(Index) a_cols, IN(Index) b_offsets, uint few_ways,
                      uint many_ways, uint longest_merge, global Status *status, OUT(uchar) merges_few,
                      OUT(uchar) merges_many, OUT(uchar) sweeps) {
    local uint gathered;
    const Index row = (Index)get_global_id(0);
    uint used = 0;
    if (row < nrows) {
        const Index begin = a_offsets[row], ways = a_offsets[row + 1] - begin;
        ulong terms = 0;
        for (Index a = begin; ways <= many_ways && a < begin + ways; a++)
            terms += b_offsets[a_cols[a] + 1] - b_offsets[a_cols[a]];
        const uint method = ways > many_ways || terms > longest_merge ? SWEEP
                            : ways > few_ways                         ? MERGE_MANY
                                                                      : MERGE_FEW;
        merges_few[row] = method == MERGE_FEW;
        merges_many[row] = method == MERGE_MANY;
        sweeps[row] = method == SWEEP;
        used = 1U << method;
    }
    raise_flags(status, &gathered, used);
}
