/* src/storage/patch.h. A change's place is that of the first old entry that is not before it. Its step is 1 and the
 * entries that it gains, so that it is never negative; the later kernels get the steps scanned. The prelude defines
 * Item, a value. */
#include "primitives/pattern.cl"
#include "storage/changes.cl"

KERNEL place_changes(CHANGES_PARAMETERS, OPERAND_PARAMETERS(Item, old), OUT(Index) places, OUT(Index) steps) {
    const uint k = (uint)get_global_id(0);
    if (k >= change_count) return;
    Index place;
    const bool had = locate(PATTERN(old), changed_row(CHANGES, k), changed_col(CHANGES, k), &place);
    places[k] = place;
    steps[k] = 1 + !removes(CHANGES, k) - had;
}

/* Where a position goes that follows the first k changes. */
INLINE Index shifted(Index position, global const Index *steps, Index k) { return position + steps[k] - k; }

INLINE bool meets_entry(Changes log, global const Index *steps, uint k) {
    return steps[k + 1] - steps[k] == !removes(log, k);
}

/* Of the changes that have an entry's place, only the last can meet it. `rows` and `values` may be null. */
KERNEL shift_entries(CHANGES_PARAMETERS, IN(Index) places, IN(Index) steps, OPERAND_PARAMETERS(Item, old),
                     OUT(Index) rows, OUT(Index) cols, OUT(Item) values) {
    const Index tile = GROUP * TILE, end = min(tile + TILE, old_count);
    const Index low = lower_bound(places, 0, change_count, tile), high = lower_bound(places, low, change_count, end);
    FOR_BATCHES (first) {
        Index batch_cols[BATCH];
        Item batch_values[BATCH];
        FOR_BATCH (k) {
            const Index p = min(tile + BATCH_SLOT(first, k), end - 1);
            batch_cols[k] = old_cols[p];
            batch_values[k] = old_values[p & old_step];
        }
        FOR_BATCH (k) {
            const Index p = tile + BATCH_SLOT(first, k), passed = lower_bound(places, low, high, p + 1);
            if (p >= end || (passed > low && places[passed - 1] == p && meets_entry(CHANGES, steps, (uint)passed - 1)))
                continue;
            const Index to = shifted(p, steps, passed);
            cols[to] = batch_cols[k];
            if (values) values[to] = batch_values[k];
            if (rows) rows[to] = old_rows[p];
        }
    }
}

KERNEL shift_offsets(CHANGES_PARAMETERS, IN(Index) steps, Index nrows, IN(Index) old_offsets, OUT(Index) offsets) {
    const uint low = first_change_from(CHANGES, 0, change_count, GROUP * TILE, 0);
    const uint high = first_change_from(CHANGES, low, change_count, GROUP * TILE + TILE, 0);
    FOR_TILE (row, nrows + 1)
        offsets[row] = shifted(old_offsets[row], steps, first_change_from(CHANGES, low, high, row, 0));
}

KERNEL write_changes(CHANGES_PARAMETERS, IN(Index) places, IN(Index) steps, OUT(Index) rows, OUT(Index) cols,
                     OUT(Item) values) {
    const uint k = (uint)get_global_id(0);
    if (k >= change_count || removes(CHANGES, k)) return;
    const Index to = shifted(places[k], steps, k);
    cols[to] = changed_col(CHANGES, k);
    values[to] = CHANGED_VALUE(Item, CHANGES, k);
    if (rows) rows[to] = changed_row(CHANGES, k);
}
