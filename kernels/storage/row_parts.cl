/* src/storage/row_parts.h. The prelude defines Item, a value. */
#include "primitives/pattern.cl"
#include "primitives/sequence.cl"
#include "storage/row_blocks.h"

/* A part's place counts from the start of its block of PARTS rows. */
KERNEL measure_parts(Index count, SEQUENCE_PARAMETERS(list), IN(Index) rows, IN(Index) cols, uint layout, Index entries,
                     long low, long high, long last_col, uint is_diagonal, OUT(Index) begins, OUT(Index) places,
                     OUT(ulong) block_sums) {
    local Index lengths[PARTS];
    local ulong lanes[LANES], eights[LANES / 8];
    const Index first = GROUP * PARTS;
    FOR_SHARE (k, PARTS) {
        Index begin = 0, end = 0;
        if (first + k < count) {
            const Index row = (Index)item_at(SEQUENCE(list), first + k);
            const long from = low + (is_diagonal ? row : 0), to = high + (is_diagonal ? row : 0);
            if (to >= 0 && from <= last_col) find_row((Pattern){rows, cols, 0, layout, entries}, row, &begin, &end);
            if (from > 0) begin = lower_bound(cols, begin, end, (Index)from);
            if (to < last_col) end = lower_bound(cols, begin, end, (Index)to + 1);
            begins[first + k] = begin;
        }
        lengths[k] = end - begin;
    }
    SYNC();
    FOR_SHARE (lane, LANES) {
        ulong sum = 0;
        UNROLL for (uint k = 0; k < PARTS_PER_LANE; k++) sum += lengths[lane * PARTS_PER_LANE + k];
        lanes[lane] = sum;
    }
    SYNC();
    FOR_SHARE (eight, LANES / 8) {
        ulong sum = 0;
        UNROLL for (uint k = 0; k < 8; k++) sum += lanes[eight * 8 + k];
        eights[eight] = sum;
    }
    SYNC();
    FOR_SHARE (lane, LANES) {
        ulong place = 0;
        for (uint eight = 0; eight < lane / 8; eight++) place += eights[eight];
        for (uint other = lane & ~7U; other < lane; other++) place += lanes[other];
        for (uint k = lane * PARTS_PER_LANE; k < (lane + 1) * PARTS_PER_LANE; k++) {
            if (first + k < count) places[first + k] = (Index)place;
            place += lengths[k];
        }
        if (lane == LANES - 1) block_sums[GROUP] = place;
    }
}

/* The last block that begins before this entry of the result. */
INLINE Index block_before(global const ulong *bases, Index blocks, ulong entry) {
    Index block = 0;
    for (Index rest = blocks; rest > 1; rest -= rest / 2)
        if (bases[block + rest / 2] < entry) block += rest / 2;
    return block;
}

/* The last part that begins at `place` or before. A lone work-item goes on from its last answer. */
INLINE uint part_at(local const Index *starts, Index place, uint part) {
    if (GROUP_SIZE == 1) {
        while (part + 1 < PARTS && starts[part + 1] <= place) part++;
        return part;
    }
    part = 0;
    UNROLL for (uint step = PARTS / 2; step > 0; step /= 2) part += starts[part + step] <= place ? step : 0;
    return part;
}

/* The result is cut at the start of each block, and at each multiple of COPIED. The first groups begin at the former,
 * and write their rows' offsets too; the others at the latter. */
KERNEL copy_parts(Index count, Index blocks, IN(Index) begins, IN(Index) places, IN(ulong) bases, IN(Index) cols,
                  IN(Item) values, Index shift, OUT(Index) offsets, OUT(Index) taken_cols, OUT(Item) taken_values) {
    local Index starts[PARTS], distances[PARTS];
    const bool begins_block = GROUP < blocks;
    const ulong cut = (ulong)(GROUP - blocks + 1) * COPIED;
    const Index block = begins_block ? GROUP : block_before(bases, blocks, cut), base = (Index)bases[block];
    const Index first = begins_block ? base : (Index)cut, block_end = (Index)bases[block + 1];
    const Index end = min(block_end, first / COPIED * COPIED + COPIED);
    FOR_SHARE (k, PARTS) {
        const Index row = block * PARTS + k, start = row < count ? base + places[row] : block_end;
        starts[k] = start;
        distances[k] = row < count ? begins[row] - start : 0;
        if (begins_block && offsets && row < count) offsets[row] = start;
    }
    if (GROUP == 0 && ITEM == 0 && offsets) offsets[count] = (Index)bases[blocks];
    SYNC();
    uint part = 0;
    for (Index next = first + ITEM; next < end; next += BATCH * GROUP_SIZE) {
        Index loaded_cols[BATCH];
        Item loaded[BATCH];
        FOR_BATCH (k) {
            const Index place = min(next + k * GROUP_SIZE, end - 1);
            part = part_at(starts, place, part);
            loaded_cols[k] = cols[place + distances[part]];
            if (values) loaded[k] = values[place + distances[part]];
        }
        FOR_BATCH (k) {
            if (next + k * GROUP_SIZE >= end) continue;
            taken_cols[next + k * GROUP_SIZE] = loaded_cols[k] - shift;
            if (values) taken_values[next + k * GROUP_SIZE] = loaded[k];
        }
    }
}
