/* A work-item merges the at most WAYS rows of B that its row of A picks, with the head of each in a register.
 * Neighbouring work-items write far apart, so with STAGE a warp gathers that many entries of each and writes them
 * together. */
#include "ops/spgemm/row.cl"

#define FOR_WAYS(k) UNROLL for (uint k = 0; k < WAYS; k++)
#define TOGETHER (STAGE ? 8 : 1) /* ways whose loads start before the first is used */

KERNEL merge_rows(ROW_PARAMETERS) {
    const Index number = (Index)get_global_id(0);
    const Index row = number >= count ? 0 : ROW(number);
    const Index first = a_offsets[row], ways = number < count ? a_offsets[row + 1] - first : 0;
    Index next[WAYS], end[WAYS];
    uint head[WAYS];
    FOR_WAYS (k) {
        next[k] = k < ways ? b_offsets[a_cols[first + k]] : 0;
        end[k] = k < ways ? b_offsets[a_cols[first + k] + 1] : 0;
    }
    FOR_WAYS (k) head[k] = next[k] < end[k] ? (uint)b_cols[next[k]] : NO_COLUMN;
    AValue held[TOGETHER];
    if (FILLS && TOGETHER == WAYS)
        UNROLL for (uint k = 0; k < TOGETHER; k++) if (k < ways) held[k] = a_values[(first + k) & a_step];

    Index place = FILLS ? (Index)starts[row] : 0;
#if STAGE
    local uint staged_cols[FIXED_GROUP_SIZE][STAGE + 1];
    local TValue staged_values[FIXED_GROUP_SIZE][STAGE + 1];
#endif
    for (bool more = true; more;) {
        uint made = 0;
        for (; !STAGE || made < STAGE; made++) {
            uint col = NO_COLUMN;
            FOR_WAYS (k) col = min(col, head[k]);
            if (col == NO_COLUMN) break;
#if FILLS
            Sum sum = {0};
#endif
            /* Work-items advance different ways, so a load inside a branch would be waited for once for each way. */
            UNROLL for (uint base = 0; base < WAYS; base += TOGETHER) {
                if (SERIAL && head[base] != col) continue; /* a core gains from the branch */
                XValue b[TOGETHER];
                bool meets[TOGETHER];
                UNROLL for (uint j = 0, k = base; j < TOGETHER; j++, k++) {
                    meets[j] = head[k] == col;
                    if (FILLS && meets[j]) b[j] = b_values[next[k] & b_step];
                    next[k] += meets[j];
                    if (meets[j]) head[k] = NO_COLUMN;
                    if (meets[j] && next[k] < end[k]) head[k] = (uint)b_cols[next[k]];
                }
#if FILLS
                UNROLL for (uint j = 0, k = base; j < TOGETHER; j++, k++) {
                    if (!meets[j]) continue;
                    const AValue a = TOGETHER == WAYS ? held[j] : a_values[(first + k) & a_step];
                    sum = join(sum, (Sum){term(a, b[j], row, a_cols[first + k], col, status), true}, status);
                }
#endif
            }
#if STAGE
            staged_cols[ITEM][made] = col;
            staged_values[ITEM][made] = sum.value;
#elif FILLS
            cols[place + made] = col;
            values[place + made] = sum.value;
#endif
        }
#if STAGE
        warp_sync();
        UNROLL for (uint step = 0; step < STAGE; step++) {
            const uint owner = ITEM / 32 * 32 + (step * 32 + ITEM % 32) / STAGE, k = ITEM % STAGE;
            const uint p = warp_read(place, owner) + k;
            if (k >= warp_read(made, owner)) continue;
            cols[p] = staged_cols[owner][k];
            values[p] = staged_values[owner][k];
        }
        warp_sync();
        more = warp_ballot(made == STAGE) != 0;
#else
        more = false;
#endif
        place += made;
    }
    if (!FILLS && number < count) starts[row] = place;
}
