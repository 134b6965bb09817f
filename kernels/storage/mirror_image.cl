/* src/storage/mirror_image.h. The prelude defines Item, a value. */
#include "primitives/tile_ranks.cl"
#include "storage/mirror_sample.h"

/* The entry's own row is not known, but must be a column of the row that its column names. */
INLINE bool entry_has_mirror(global const Index *offsets, global const Index *cols, Index p) {
    Index low = offsets[cols[p]], high = offsets[cols[p] + 1];
    while (low < high) {
        const Index middle = low + (high - low) / 2, row = cols[middle];
        if (offsets[row] > p)
            high = middle;
        else if (offsets[row + 1] <= p)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

/* A sample has an entry and a row, so that neither a few long rows nor many short ones escape. */
KERNEL sample_mirrors(uint samples, Index count, Index nrows, Index ncols, IN(Index) offsets, IN(Index) cols,
                      OUT(MirrorSample) found) {
    const uint number = (uint)get_global_id(0);
    if (number >= samples) return;
    const Index p = (Index)(count / samples * number + scramble(number) % (count / samples + 1)) % count;
    const Index row = (Index)(nrows / samples * number + scramble(~number) % (nrows / samples + 1)) % nrows;
    const Index begin = offsets[row], length = offsets[row + 1] - begin;
    MirrorSample sample = {.falls = p > 0 && (cols[p] < cols[p - 1] || cols[p] < cols[p / 2])};
    sample.has_mirror = nrows == ncols && entry_has_mirror(offsets, cols, p);
    if (length > 0 && sample.has_mirror) {
        const Index col = cols[begin + scramble(number) % length], low = offsets[col], high = offsets[col + 1];
        const Index mirror = lower_bound(cols, low, high, row);
        const Index above = lower_bound(cols, offsets[row - (row > 0)], begin, col - (col > 0));
        sample.length = convert_uint_sat(length);
        sample.mirror_length = convert_uint_sat(high - low);
        sample.distance = convert_uint_sat(abs_diff(row, col));
        sample.has_mirror = mirror < high && cols[mirror] == row;
        sample.follows = above < begin && cols[above] <= col;
    }
    found[number] = sample;
}

/* Raises a flag if an entry has no mirror, and the groups that start after that do nothing. */
KERNEL mirror_values(Index count, Index nrows, IN(Index) offsets, IN(Index) cols, IN(Item) values, IN(Index) spans,
                     global Status *status, OUT(Item) mirrored) {
    local Index span[2];
    local uint has_failed, gathered;
    if (ITEM == 0) has_failed = atomic_or(&status->flags, 0);
    Ranker ranker = open_ranker(offsets, 1, nrows, spans, span);
    const uint length = has_failed ? 0 : (uint)min(count - GROUP * TILE, (Index)TILE);
    bool lacks_mirror = false;
    for (uint first = 0; first < length; first += BATCH * GROUP_SIZE) {
        Index rows[BATCH], places[BATCH], rest[BATCH], longest = 0;
        FOR_BATCH (k) places[k] = cols[GROUP * TILE + min(BATCH_SLOT(first, k), length - 1)];
        FOR_BATCH (k) {
            rest[k] = offsets[places[k] + 1] - offsets[places[k]];
            places[k] = min(offsets[places[k]], count - 1);
            longest = max(longest, rest[k]);
        }
        rank_batch(&ranker, first, rows);
        for (; longest > 1; longest -= longest / 2)
            FOR_BATCH (k) {
                const Index step = rest[k] / 2;
                places[k] += cols[places[k] + step] <= rows[k] ? step : 0;
                rest[k] -= step;
            }
        Item taken[BATCH];
        FOR_BATCH (k) {
            if (values) taken[k] = values[places[k]];
            lacks_mirror |= (BATCH_SLOT(first, k) < length) & ((rest[k] == 0) | (cols[places[k]] != rows[k]));
        }
        FOR_BATCH (k)
            if (values && BATCH_SLOT(first, k) < length) mirrored[GROUP * TILE + BATCH_SLOT(first, k)] = taken[k];
    }
    raise_flags(status, &gathered, lacks_mirror);
}
