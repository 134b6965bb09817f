/* Columns that lie in a few narrow windows take 16 bits each: two choose a window, and the rest count from its start.
 */
#define WINDOWS 4
#define WINDOW_BITS 14
#define WINDOW_WIDTH (1U << WINDOW_BITS)
#define NO_WINDOW INT_MAX

/* Each window starts at the lowest column that the earlier ones miss. The columns fit if starts[WINDOWS] is NO_WINDOW.
 * The whole group must call it. */
INLINE void find_windows(global const uint *cols, uint count, local uint *starts) {
    FOR_SHARE (window, WINDOWS + 1) starts[window] = NO_WINDOW;
    SYNC();
    for (uint window = 0; window <= WINDOWS; window++) {
        const uint covered = window ? starts[window - 1] + WINDOW_WIDTH : 0;
        uint lowest = NO_WINDOW;
        if (covered < NO_WINDOW)
            FOR_SHARE (i, count) lowest = cols[i] >= covered ? min(lowest, cols[i]) : lowest;
        atomic_min(&starts[window], lowest);
        SYNC();
    }
}

/* What to add to a code to get its column. */
INLINE uint window_shift(uint4 starts, uint code) {
    const uint lower = code & WINDOW_WIDTH ? starts.y - WINDOW_WIDTH : starts.x;
    const uint upper = code & WINDOW_WIDTH ? starts.w - 3 * WINDOW_WIDTH : starts.z - 2 * WINDOW_WIDTH;
    return select(lower, upper, code & 2 * WINDOW_WIDTH);
}

INLINE ushort pack_column(uint4 starts, uint col) {
    const uint window = (col >= starts.y) + (col >= starts.z) + (col >= starts.w);
    return (ushort)(col - window_shift(starts, window << WINDOW_BITS));
}

INLINE uint unpack_column(uint4 starts, uint code) { return code + window_shift(starts, code); }
