/* A pass of a merge sort within each row. The prelude defines Item, Operand, to_operand, `before`, and HAS_NAN. */
#include "suitesparse/rows.cl"

INLINE bool overtakes(Item later, Item earlier, global Status *status) {
    const Operand x = to_operand(later), y = to_operand(earlier);
#if HAS_NAN
    if (isnan(x) || isnan(y)) return !isnan(x);
#endif
    return before(x, y, (Site){status});
}

/* Merges sorted runs of `width` in pairs. Each slot looks for its own item, so that every one is filled even if the
 * operator is no order. A NULL `places` stands for 0, 1, 2 ... */
KERNEL merge_runs(ROWS_PARAMETERS, Index width, IN(Item) items, IN(Index) places, global Status *status,
                  OUT(Item) merged_items, OUT(Index) merged_places) {
    FOR_TILE (p, count) {
        const Index begin = ROW_BEGIN(p), end = ROW_END(p);
        const Index rank = (p - begin) & (2 * width - 1);
        const Index left = p - rank;
        const Index left_count = min(width, end - left);
        const Index right = left + left_count;
        const Index right_count = min(width, end - right);
        /* How many of the items before this slot come from the left. */
        Index low = sub_sat(rank, right_count), high = min(rank, left_count);
        while (low < high) {
            const Index middle = low + (high - low) / 2;
            if (overtakes(items[right + rank - middle - 1], items[left + middle], status))
                high = middle;
            else
                low = middle + 1;
        }
        const bool from_right = low == left_count || (rank - low < right_count &&
                                                      overtakes(items[right + rank - low], items[left + low], status));
        const Index source = from_right ? right + rank - low : left + low;
        merged_items[p] = items[source];
        merged_places[p] = places ? places[source] : source;
    }
}
