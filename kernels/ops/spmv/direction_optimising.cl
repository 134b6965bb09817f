/* Finds, for each position of x * A that the mask admits, the first inner index that has a term (src/ops/spmv/step.h).
 * `firsts` gets its complement, so that 0 means none; if `firsts` is NULL, only `present` is set. Both start zeroed.
 * The prelude defines ENTRIES_PER_LANE, and SHARES_ROWS, for devices on which a long row would hold up many lanes. */
#include "primitives/pattern.cl"

#define ENTRIES_ALONE 32 /* a work-item reads this much of a row before it asks its group for help */
#define NONE UINT_MAX
#define PIECE_LANES (1U << lane_bits)
#define PIECE ((uint)ENTRIES_PER_LANE << lane_bits)

enum { PIECES, TERMS };

INLINE uint reached_length(global const uint *offsets, global const uint *x_cols, global const uchar *x_present,
                           uint slot, uint *row) {
    *row = x_cols ? x_cols[slot] : slot;
    return !x_present || x_present[slot] ? offsets[*row + 1] - offsets[*row] : 0;
}

/* Cuts the rows that x lists into pieces (row, first entry), in no set order, and totals their entries. Pieces overflow
 * only where there are too many entries to push. */
KERNEL list_pieces(uint slots, IN(uint) x_cols, IN(uchar) x_present, IN(uint) offsets, uint lane_bits, uint capacity,
                   global uint *totals, OUT(uint2) pieces) {
    local uint sums[2], group_place;
    uint own_pieces = 0, own_terms = 0, row;
    FOR_SHARE (i, 2) sums[i] = 0;
    FOR_TILE (slot, slots) {
        const uint length = reached_length(offsets, x_cols, x_present, slot, &row);
        own_pieces += (length + PIECE - 1) / PIECE;
        own_terms += length;
    }
    SYNC();
    uint place = own_pieces ? atomic_add(&sums[PIECES], own_pieces) : 0;
    if (own_pieces) atomic_add(&sums[TERMS], own_terms);
    SYNC();
    if (ITEM == 0 && sums[PIECES]) {
        group_place = atomic_add(&totals[PIECES], sums[PIECES]);
        atomic_add(&totals[TERMS], sums[TERMS]);
    }
    SYNC();
    if (own_pieces == 0) return;
    place += group_place;
    FOR_TILE (slot, slots) {
        const uint length = reached_length(offsets, x_cols, x_present, slot, &row);
        for (uint done = 0; done < length && place < capacity; done += PIECE)
            pieces[place++] = (uint2)(row, offsets[row] + done);
    }
}

INLINE void push(uint lane_bits, uint count, global const uint2 *pieces, global const uint *offsets,
                 global const uint *cols, Mask mask, global uchar *present, global uint *firsts) {
    for (size_t i = get_global_id(0); i < (size_t)count * PIECE_LANES; i += get_global_size(0)) {
        const uint2 piece = pieces[i >> lane_bits];
        const uint end = min(piece.y + PIECE, offsets[piece.x + 1]);
        for (uint p = piece.y + (uint)i % PIECE_LANES; p < end; p += BATCH * PIECE_LANES) {
            uint reached[BATCH];
            bool admitted[BATCH];
            FOR_BATCH (k) reached[k] = cols[min(p + k * PIECE_LANES, end - 1)];
            FOR_BATCH (k) admitted[k] = admits_dense(mask, reached[k]) & (p + k * PIECE_LANES < end);
            FOR_BATCH (k) {
                if (admitted[k] && firsts) atomic_max(&firsts[reached[k]], ~piece.x);
                if (admitted[k] && !firsts) present[reached[k]] = 1;
            }
        }
    }
}

/* The first column that x has among BATCH entries of a row, which lie `stride` apart. */
INLINE uint first_in_batch(global const uint *cols, global const uchar *x_present, uint p, uint stride, uint end) {
    uint inner[BATCH], first = NONE;
    FOR_BATCH (k) inner[k] = cols[min(p + k * stride, end - 1)];
    FOR_BATCH (k) first = min(first, !x_present || x_present[inner[k]] ? inner[k] : NONE);
    return first;
}

INLINE void record(uint row, uint first, global uchar *present, global uint *firsts) {
    if (first != NONE && firsts) firsts[row] = ~first;
    if (first != NONE && !firsts) present[row] = 1;
}

/* Pushes if the pieces have at most `budget` entries. Otherwise each row of A' is read up to its first term. */
KERNEL search(uint budget, uint lane_bits, IN(uint) totals, IN(uint2) pieces, IN(uint) offsets, IN(uint) cols,
              uint back_nrows, IN(uint) back_offsets, IN(uint) back_cols, IN(uchar) x_present, MASK_PARAMETERS,
              global uchar *present, global uint *firsts) {
    if (totals && totals[TERMS] <= budget) {
        push(lane_bits, totals[PIECES], pieces, offsets, cols, MASK, present, firsts);
        return;
    }
#if SHARES_ROWS
    local uint waiting[TILE], waiting_count, found;
    if (ITEM == 0) waiting_count = 0;
    SYNC();
#endif
    FOR_TILE (row, back_nrows) {
        if (!admits_dense(MASK, row)) continue;
        const uint begin = back_offsets[row], end = back_offsets[row + 1];
        const uint stop = SHARES_ROWS ? min(begin + ENTRIES_ALONE, end) : end;
        uint first = NONE;
        for (uint p = begin; p < stop && first == NONE; p += BATCH)
            first = first_in_batch(back_cols, x_present, p, 1, stop);
        record(row, first, present, firsts);
#if SHARES_ROWS
        if (first == NONE && stop < end) waiting[atomic_inc(&waiting_count)] = row;
#endif
    }
#if SHARES_ROWS
    SYNC();
    for (uint i = 0; i < waiting_count; i++) {
        const uint row = waiting[i], end = back_offsets[row + 1];
        uint first = NONE;
        if (ITEM == 0) found = NONE;
        SYNC();
        for (uint p = back_offsets[row] + ENTRIES_ALONE; p < end && first == NONE; p += BATCH * GROUP_SIZE) {
            const uint own = p + ITEM < end ? first_in_batch(back_cols, x_present, p + ITEM, GROUP_SIZE, end) : NONE;
            if (own != NONE) atomic_min(&found, own);
            SYNC();
            first = found;
            SYNC();
        }
        if (ITEM == 0) record(row, first, present, firsts);
    }
#endif
}
