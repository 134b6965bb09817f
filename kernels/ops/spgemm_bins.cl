/* Chooses the method for each row of A * B, from the row's entries and its terms. */
enum { MERGE_FEW, MERGE_MANY, SWEEP, GIANT_ROW };

KERNEL choose_methods(Index nrows, IN(Index) a_offsets, IN(Index) a_cols, Index b_nrows, IN(Index) b_offsets,
                      uint few_ways, uint many_ways, uint longest_merge, Index longest_row, global Status *status,
                      OUT(uchar) merges_few, OUT(uchar) merges_many, OUT(uchar) sweeps) {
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
        used = 1U << method | (uint)(ways > longest_row) << GIANT_ROW;
    }
    if (row < b_nrows && b_offsets[row + 1] - b_offsets[row] > longest_row) used |= 1U << GIANT_ROW;
    raise_flags(status, &gathered, used);
}
