/* The sliced form of a matrix (src/ops/slices.h). The prelude defines COLUMNS and SLICE. Indices have 32 bits.
 *
 * A slice is SLICE pieces. Entry k of piece p is at (slice_starts[p / SLICE] + k) * SLICE + p % SLICE.
 * A piece's target is the place of its row's result, or PARTIAL and the place of a partial sum if the row is split. */

#define COLUMNS_PLAIN 0
#define COLUMNS_WINDOWED 1
#define COLUMNS_RANKED 2

#define PARTIAL 0x80000000U

/* A row of several pieces. One work-item adds up a short one, and a work-group a long one. */
typedef struct {
    uint first, count, target;
} Split;

#define SHORT_SPLIT 16

/* Each tile of pieces has four windows. Two bits of a column choose one, and the rest count from its start. */
#define WINDOW_BITS 14
#define WINDOW_WIDTH (1U << WINDOW_BITS)

#if COLUMNS == COLUMNS_WINDOWED
typedef ushort Column;

INLINE uint window_of(uint4 starts, uint col) { return (col >= starts.y) + (col >= starts.z) + (col >= starts.w); }

INLINE uint window_start(uint4 starts, bool upper, bool odd) {
    return upper ? odd ? starts.w : starts.z : odd ? starts.y : starts.x;
}

INLINE Column pack_column(uint4 starts, uint col) {
    const uint window = window_of(starts, col);
    return (Column)(window << WINDOW_BITS | (col - window_start(starts, window & 2, window & 1)));
}

INLINE uint unpack_column(uint4 starts, uint code) {
    return window_start(starts, code & 2 * WINDOW_WIDTH, code & WINDOW_WIDTH) + code % WINDOW_WIDTH;
}

INLINE uint4 windows_of(IN(uint4) windows, uint piece) { return windows[piece / TILE]; }
#else
typedef uint Column;
INLINE Column pack_column(uint4 starts, uint col) { return col; }
INLINE uint unpack_column(uint4 starts, uint code) { return code; }
INLINE uint4 windows_of(IN(uint4) windows, uint piece) { return 0; }
#endif
