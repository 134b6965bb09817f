/* Finds, for each position of x * A that the mask admits, the first inner index that has a term (src/ops/spmv/push.h).
 * `firsts` gets its complement, so that 0 means none; if `firsts` is NULL, only `present` is set. A push needs
 * them zeroed, and a pull writes every position.
 * The prelude defines ENTRIES_PER_LANE, and SHARES_ROWS, for devices on which a long row would hold up many lanes. */
#include "primitives/pattern.cl"

#define ENTRIES_ALONE 32         /* a work-item reads this much of a row before it asks its group for help */
#define SHARED_BATCH (4 * BATCH) /* and then each reads this much at once */
#define HUB_LANES 32             /* that list the pieces of a row which has more */
#define MOST_HUBS 256
#define NONE UINT_MAX
#define PIECE_LANES (1U << lane_bits)
#define PIECE ((uint)ENTRIES_PER_LANE << lane_bits)

enum { PIECES, TERMS };

INLINE uint reached_length(global const uint *offsets, global const uint *x_cols, global const uchar *x_present,
                           uint slot, uint *row) {
    *row = x_cols ? x_cols[slot] : slot;
    return !x_present || x_present[slot] ? offsets[*row + 1] - offsets[*row] : 0;
}

/* Lists every so many of a row's pieces. */
INLINE void cut_row(global const uint *offsets, uint row, uint piece, uint first, uint step, uint place, uint capacity,
                    global uint2 *pieces) {
    const uint begin = offsets[row], count = (offsets[row + 1] - begin + piece - 1) / piece;
    for (uint k = first; k < count && place + k < capacity; k += step)
        pieces[place + k] = (uint2)(row, begin + k * piece);
}

/* Cuts the rows that x lists into pieces (row, first entry), in no set order, and totals their entries. Pieces overflow
 * only where there are too many entries to push. The totals start zeroed, unless x has one tile. It also clears what
 * the push marks. */
KERNEL list_pieces(uint slots, IN(uint) x_cols, IN(uchar) x_present, IN(uint) offsets, uint lane_bits, uint capacity,
                   global uint *totals, OUT(uint2) pieces, uint marked_fours, OUT(uint4) marks) {
    local uint sums[2], group_place, hub_count;
    local uint2 hubs[MOST_HUBS]; /* a row, and the place of its pieces */
    for (uint four = get_global_id(0); four < marked_fours; four += get_global_size(0)) marks[four] = 0;
    uint own_pieces = 0, own_terms = 0, row;
    FOR_SHARE (i, 2) sums[i] = 0;
    if (ITEM == 0) hub_count = 0;
    FOR_TILE (slot, slots) {
        const uint length = reached_length(offsets, x_cols, x_present, slot, &row);
        own_pieces += (length + PIECE - 1) / PIECE;
        own_terms += length;
    }
    SYNC();
    uint place = own_pieces ? atomic_add(&sums[PIECES], own_pieces) : 0;
    if (own_pieces) atomic_add(&sums[TERMS], own_terms);
    SYNC();
    if (ITEM == 0 && GROUP == 0 && slots <= TILE) {
        group_place = 0;
        totals[PIECES] = sums[PIECES];
        totals[TERMS] = sums[TERMS];
    } else if (ITEM == 0 && sums[PIECES]) {
        group_place = atomic_add(&totals[PIECES], sums[PIECES]);
        atomic_add(&totals[TERMS], sums[TERMS]);
    }
    SYNC();
    if (own_pieces) place += group_place;
    FOR_TILE (slot, own_pieces ? slots : 0) {
        const uint count = (reached_length(offsets, x_cols, x_present, slot, &row) + PIECE - 1) / PIECE;
        const uint hub = SHARES_ROWS && count > HUB_LANES ? atomic_inc(&hub_count) : MOST_HUBS;
        if (hub < MOST_HUBS)
            hubs[hub] = (uint2)(row, place);
        else if (count)
            cut_row(offsets, row, PIECE, 0, 1, place, capacity, pieces);
        place += count;
    }
    SYNC();
    FOR_SHARE (k, min(hub_count, (uint)MOST_HUBS) * HUB_LANES) {
        const uint2 hub = hubs[k / HUB_LANES];
        cut_row(offsets, hub.x, PIECE, k % HUB_LANES, HUB_LANES, hub.y, capacity, pieces);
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

/* The first column that x has among `count` entries of a row, which lie `stride` apart. */
INLINE uint first_in_batch(global const uint *cols, global const uchar *x_present, uint p, const uint count,
                           uint stride, uint end) {
    uint inner[SHARED_BATCH], first = NONE;
    UNROLL for (uint k = 0; k < count; k++) inner[k] = cols[min(p + k * stride, end - 1)];
    UNROLL for (uint k = 0; k < count; k++) first = min(first, !x_present || x_present[inner[k]] ? inner[k] : NONE);
    return first;
}

INLINE void record(uint row, uint first, global uchar *present, global uint *firsts) {
    if (firsts)
        firsts[row] = ~first;
    else
        present[row] = first != NONE;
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
        const bool is_admitted = admits_dense(MASK, row);
        const uint begin = is_admitted ? back_offsets[row] : 0, end = is_admitted ? back_offsets[row + 1] : 0;
        const uint stop = SHARES_ROWS ? min(begin + ENTRIES_ALONE, end) : end;
        uint first = NONE;
        for (uint p = begin; p < stop && first == NONE; p += BATCH)
            first = first_in_batch(back_cols, x_present, p, BATCH, 1, stop);
        if (first != NONE || stop == end) record(row, first, present, firsts);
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
        for (uint p = back_offsets[row] + ENTRIES_ALONE; p < end && first == NONE; p += SHARED_BATCH * GROUP_SIZE) {
            const uint own =
                p + ITEM < end ? first_in_batch(back_cols, x_present, p + ITEM, SHARED_BATCH, GROUP_SIZE, end) : NONE;
            if (own != NONE) atomic_min(&found, own);
            SYNC();
            first = found;
            SYNC();
        }
        if (ITEM == 0) record(row, first, present, firsts);
    }
#endif
}
