/* A group sweeps one row of A * B in windows of columns, each of which starts at the next column that has a term. It
 * marks a window's columns in a bitmap, whose ranks are their places in the result. */
#include "ops/spgemm/row.cl"

typedef struct {
    uint marks[WINDOW_WORDS], started[FILLS ? WINDOW_WORDS : 1];
    ushort ranks[FILLS ? WINDOW_WORDS : 1];
    Index lanes[LANES], blocks[LANES / 8];
    uint next_low;
} Window;

/* The part of a row of B that is in the window. */
typedef struct {
    Index begin, end;
} Part;

/* Where one window is not enough, the first is empty, and only finds where to start. */
#define FOR_WINDOWS(window, low, high)                                                                                 \
    for (uint low = 0, high = ncols <= WINDOW ? ncols : 0; low != NO_COLUMN;                                           \
         low = close_window(window), high = min(low + WINDOW, ncols))

INLINE void open_window(local Window *window, uint width) {
    FOR_SHARE (word, (width + 31) / 32) window->marks[word] = 0;
    FOR_SHARE (word, FILLS ? (width + 31) / 32 : 0) window->started[word] = 0;
    if (ITEM == 0) window->next_low = NO_COLUMN;
    SYNC();
}

INLINE uint close_window(local const Window *window) {
    const uint next_low = window->next_low;
    SYNC();
    return next_low;
}

/* It lowers next_low to the first column after the part. Oclgrind cannot run it with `restrict` parameters. */
INLINE Part find_part(local Window *window, Index inner, global const Index *b_offsets, global const Index *b_cols,
                      uint low, uint high, uint ncols) {
    const Index row_end = b_offsets[inner + 1];
    Part part = {b_offsets[inner], row_end};
    if (low > 0) part.begin = lower_bound(b_cols, part.begin, row_end, low);
    if (high < ncols) part.end = low == high ? part.begin : lower_bound(b_cols, part.begin, row_end, high);
    if (part.end < row_end) lower_to(&window->next_low, (uint)b_cols[part.end]);
    return part;
}

/* Returns the number of marks, and with FILLS lists their columns from `place` on. */
INLINE Index rank_marks(local Window *window, uint low, uint high, global Index *cols, Index place) {
    const uint words = (high - low + 31) / 32, share = (words + LANES - 1) / LANES;
    FOR_SHARE (lane, LANES) {
        uint marked = 0;
        for (uint word = lane * share; word < min(lane * share + share, words); word++)
            marked += popcount(window->marks[word]);
        window->lanes[lane] = marked;
    }
    SYNC();
    sum_lane_blocks(window->lanes, window->blocks);
    SYNC();
#if FILLS
    FOR_SHARE (lane, min((uint)LANES, words)) {
        uint rank = (uint)sum_before_lane(window->lanes, window->blocks, lane);
        for (uint word = lane * share; word < min(lane * share + share, words); word++) {
            window->ranks[word] = (ushort)rank;
            rank += popcount(window->marks[word]);
        }
    }
    SYNC();
    FOR_SHARE (word, words) {
        Index p = place + window->ranks[word];
        for (uint bits = window->marks[word]; bits; bits &= bits - 1) cols[p++] = low + word * 32 + lowest_bit(bits);
    }
#endif
    return sum_before_lane(window->lanes, window->blocks, LANES);
}

#if FILLS
INLINE uint rank_of_mark(local const Window *window, uint bit) {
    return window->ranks[bit / 32] + popcount(window->marks[bit / 32] & bits_below(bit % 32));
}

/* The entry's sum so far, and then `value`. No other work-item may be at that column. */
INLINE TValue go_on_from(local Window *window, uint bit, global const TValue *entry, TValue value,
                         global Status *status) {
    return set_bit(window->started, bit) >> bit % 32 & 1 ? add(*entry, value, (Site){status}) : value;
}
#endif
