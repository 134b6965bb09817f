/* Adds in one row of B at a time: those terms all have different columns, so they need no atomics, and every sum keeps
 * its order. */
#include "ops/spgemm/window.cl"

KERNEL sweep_ways(ROW_PARAMETERS) {
    local Window window;
    local Part parts[LANES];
    const Index row = ROW(GROUP), a_begin = a_offsets[row], a_end = a_offsets[row + 1];
    const uint team = min(GROUP_SIZE, 32U), teams = GROUP_SIZE / team;
    Index place = FILLS ? (Index)starts[row] : 0;
    FOR_WINDOWS (&window, low, high) {
        open_window(&window, high - low);
        for (Index first = a_begin; first < a_end; first += LANES) {
            const uint length = (uint)min(a_end - first, (Index)LANES);
            FOR_SHARE (k, length) parts[k] = find_part(&window, a_cols[first + k], b_offsets, b_cols, low, high, ncols);
            SYNC();
            for (uint k = ITEM / team; k < length && ITEM < teams * team; k += teams)
                _Pragma("unroll 4") for (Index b = parts[k].begin + ITEM % team; b < parts[k].end; b += team)
                    set_bit(window.marks, (uint)b_cols[b] - low);
            SYNC();
        }
        const Index marked = rank_marks(&window, low, high, cols, place);
#if FILLS
        for (Index first = a_begin; first < a_end && marked; first += LANES) {
            const uint length = (uint)min(a_end - first, (Index)LANES);
            FOR_SHARE (k, a_end - a_begin > LANES ? length : 0)
                parts[k] = find_part(&window, a_cols[first + k], b_offsets, b_cols, low, high, ncols);
            SYNC();
            for (uint k = 0; k < length; k++) {
                const Part part = parts[k];
                const AValue a = a_values[(first + k) & a_step];
                for (Index b = part.begin + ITEM; b < part.end; b += GROUP_SIZE) {
                    const uint col = (uint)b_cols[b];
                    const TValue value = term(a, b_values[b & b_step], row, a_cols[first + k], col, status);
                    global TValue *entry = &values[place + rank_of_mark(&window, col - low)];
                    *entry = go_on_from(&window, col - low, entry, value, status);
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }
        }
#endif
        place += marked;
    }
    if (!FILLS && ITEM == 0) starts[row] = place;
}
