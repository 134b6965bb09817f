/* src/ops/spmv_plan.h */
#include "primitives/selection.cl"

KERNEL flag_csr_ends(Index nrows, IN(Index) offsets, Index longest_short, OUT(uchar) ends, OUT(uchar) has_row,
                     global Status *status) {
    local uint gathered;
    uint has_long_row = 0;
    FOR_TILE (row, nrows) {
        has_long_row |= offsets[row + 1] - offsets[row] > longest_short;
        const bool has_entries = offsets[row] < offsets[row + 1];
        has_row[row] = has_entries;
        if (has_entries) ends[offsets[row + 1] - 1] = 1;
    }
    raise_flags(status, &gathered, has_long_row);
}

KERNEL flag_coo_ends(Index count, IN(Index) rows, OUT(uchar) ends) {
    FOR_TILE (p, count) ends[p] = p + 1 == count || rows[p] != rows[p + 1];
}

KERNEL flag_rows(Index count, IN(Index) row_ids, OUT(uchar) has_row) {
    FOR_TILE (rank, count) has_row[row_ids[rank]] = 1;
}

/* A chunk in which no row ends, or that starts with a fresh row, links to itself. A row with more carries than
 * `most_carries` raises a flag. */
KERNEL link_chunks(Index count, Index chunk_entries, Index chunks, IN(uint2) words, IN(Index) bases, IN(Index) targets,
                   Index most_carries, global Status *status, OUT(Index) links) {
    const Index chunk = (Index)get_global_id(0);
    if (chunk >= chunks) return;
    const Index begin = chunk * chunk_entries;
    const Index rank = rank_of(words, bases, begin);
    const bool ends_a_row = rank_of(words, bases, min(begin + chunk_entries, count)) > rank;
    Index first = ends_a_row ? 0 : chunk;
    for (Index last = chunk; first < last;) {
        const Index middle = first + (last - first) / 2;
        if (rank_of(words, bases, (middle + 1) * chunk_entries - 1) < rank)
            first = middle + 1;
        else
            last = middle;
    }
    /* `first` is the first chunk whose last entry belongs to the row, so it and the later ones have a carry. */
    links[2 * chunk] = first;
    links[2 * chunk + 1] = targets ? targets[rank] : rank;
    if (chunk - first > most_carries) atomic_or(&status->flags, 1);
}
