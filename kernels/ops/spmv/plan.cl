/* src/ops/spmv/plan.h */
#include "ops/spmv/chunk.h"
#include "ops/spmv/row_ends.cl"
#include "primitives/selection.cl"

KERNEL flag_csr_ends(Index nrows, IN(Index) offsets, OUT(uchar) ends, OUT(uchar) has_row) {
    FOR_TILE (row, nrows) {
        const bool has_entries = offsets[row] < offsets[row + 1];
        has_row[row] = has_entries;
        if (has_entries) ends[offsets[row + 1] - 1] = 1;
    }
}

KERNEL flag_coo_ends(Index count, IN(Index) rows, OUT(uchar) ends) {
    FOR_TILE (p, count) ends[p] = p + 1 == count || rows[p] != rows[p + 1];
}

KERNEL flag_rows(Index count, IN(Index) row_ids, OUT(uchar) has_row) {
    FOR_TILE (rank, count) has_row[row_ids[rank]] = 1;
}

KERNEL pack_row_ends(Index count, IN(uint2) words, IN(Index) bases, OUT(RowEnds) row_ends) {
    FOR_TILE (word, count) row_ends[word] = (RowEnds){words[word].x, rank_of(words, bases, word * 32)};
}

KERNEL list_row_ends(Index count, IN(RowEnds) row_ends, OUT(Index) last_entries) {
    FOR_TILE (p, count)
        if (row_ends[p / 32].bits >> p % 32 & 1) last_entries[rank_of_entry(row_ends, p)] = p;
}

/* The first chunk from `low` on that has a higher rank at `offset`, or else `high`. */
INLINE Index first_chunk_above(global const RowEnds *row_ends, Index stride, Index offset, Index low, Index high,
                               Index rank) {
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (rank_of_entry(row_ends, middle * stride + offset) > rank)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Links each chunk whose overlap with the one before has no row's end, and raises a flag if there is one. */
KERNEL link_chunks(Index stride, Index chunks, IN(RowEnds) row_ends, global Status *status, OUT(Link) links) {
    local uint gathered;
    const Index chunk = (Index)get_global_id(0);
    const bool is_linked = chunk > 0 && chunk < chunks && !row_ends[chunk * stride / 32].bits;
    if (is_linked) {
        const Index rank = row_ends[chunk * stride / 32].before;
        links[chunk] = (Link){rank ? first_chunk_above(row_ends, stride, stride - 1, 0, chunk, rank - 1) : 0,
                              first_chunk_above(row_ends, stride, stride + OVERLAP, chunk, chunks - 1, rank)};
    }
    raise_flags(status, &gathered, is_linked);
}
