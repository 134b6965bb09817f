/* ops/spmv/chunks.cl, with one work-item for each chunk, as suits a CPU core: it goes from one row's end to the next,
 * in a plain loop. */
#include "ops/spmv/chunks.cl"

#if HAS_LAYERS
INLINE bool find_term(Product in, Index row, Index p, TValue *found) {
    uint count;
    global const TValue *layers = find_layers(in, p, &count);
    *found = layers[0];
    for (uint k = 1; k < count; k++) *found = add(*found, layers[k * in.block_pieces], (Site){0});
    return true;
}
#else
INLINE bool find_term(Product in, Index row, Index p, TValue *found) {
    Index at = in.cols[p];
    const bool is_hole = HAS_HOLES && holes_from(in.holes, p, 1);
    if (!find_in_x(in, &at) || (is_hole && !COMPLETE)) return false;
    *found = is_hole ? in.holes.identity
                     : term(in.a[A_IS_ISO ? 0 : p], in.x[X_IS_ISO ? 0 : at], row, in.cols[p], 0, in.status);
    return true;
}
#endif

/* Entries `p` to `end` of the row with this rank; there is at least one. The loop carries a bare value: with a Sum,
 * which LLVM packs into an integer register, FP32 is five times slower. */
INLINE Sum fold_row(Product in, Index rank, Index p, Index end) {
    const Index row = row_of(in, rank);
    if (!COMPLETE && !admits(in.mask, 0, row)) return (Sum){0};
    TValue sum, next;
    while (!find_term(in, row, p++, &sum))
        if (p == end) return (Sum){0};
    for (; p < end; p++)
        if (find_term(in, row, p, &next)) sum = add(sum, next, (Site){in.status});
    return (Sum){sum, true};
}

INLINE void fold_chunk(Product in, global const RowEnds *row_ends, global Link *links, Index count, Index stride,
                       Chunk chunk) {
    const RowEnds overlap = chunk.number ? row_ends[chunk.begin / 32] : (RowEnds){0};
    const Index first_rank = overlap.before + popcount(overlap.bits);
    const bool shares_head = chunk.number && !overlap.bits;
    Index p = chunk.begin + 32 - clz(overlap.bits), rank = first_rank;
    Sum head = {0};
    for (Index first = chunk.begin + (chunk.number ? OVERLAP : 0); first < chunk.end; first += 32)
        for (uint ends = row_ends[first / 32].bits; ends; ends &= ends - 1, rank++) {
            const Index row_end = first + lowest_bit(ends) + 1;
            const Sum sum = fold_row(in, rank, p, row_end);
            if (shares_head && rank == first_rank)
                head = sum;
            else
                finish_row(in, rank, sum);
            p = row_end;
        }
    if (shares_head && rank > first_rank) share_row(in, links, count, stride, chunk, false, first_rank, head);
    if (p < chunk.cut && chunk.end < count)
        share_row(in, links, count, stride, chunk, true, rank, fold_row(in, rank, p, chunk.cut));
}

KERNEL multiply_chunks(CHUNK_PARAMETERS ENDING_PARAMETERS) {
    OPEN_BUNDLE;
    OPEN_ENDING;
    const Product in = PRODUCT;
    const Chunk chunk = chunk_at((Index)get_global_id(0), stride, count);
    write_empty_rows(in.out, in.mask);
    if (chunk.begin < chunk.end) fold_chunk(in, row_ends, links, count, stride, chunk);
    FINISH_FOLDS
}
