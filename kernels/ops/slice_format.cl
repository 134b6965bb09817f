/* The sliced form of a matrix (src/ops/slices.h). The prelude defines COLUMNS, SLICE_LANES and WIDTH. Indices have 32
 * bits.
 *
 * A slice is SLICE pieces, stored step by step: step k holds entry k of each. slice_starts counts steps.
 * A piece's target is the place of its row's result, or PARTIAL and the place of a partial sum if the row is split. */

#define COLUMNS_PLAIN 0
#define COLUMNS_WINDOWED 1
#define COLUMNS_HOT 2

#define SLICE (SLICE_LANES * WIDTH)

/* Neighbouring lanes take neighbouring pieces, so that they read x together; a lane's own pieces lie side by side. */
INLINE uint place_in_step(uint piece) { return piece % SLICE_LANES * WIDTH + piece % SLICE / SLICE_LANES; }

#define PARTIAL 0x80000000U

/* A row of several pieces. One work-item adds up a short one, and a work-group a long one. */
typedef struct {
    uint first, count, target;
} Split;

#define SHORT_SPLIT 64

/* With hot columns, a work-group is one of `groups` that share the slices of a panel (src/ops/panels.h). */
typedef struct {
    uint first_code, first_slice, slices, number, groups;
} Job;

/* Each tile of pieces has four windows. Two bits of a column choose one, and the rest count from its start. */
#define WINDOW_BITS 14
#define WINDOW_WIDTH (1U << WINDOW_BITS)

#if COLUMNS == COLUMNS_WINDOWED
typedef ushort Column;

/* What to add to a code to get its column. */
INLINE uint window_shift(uint4 starts, uint code) {
    const uint lower = code & WINDOW_WIDTH ? starts.y - WINDOW_WIDTH : starts.x;
    const uint upper = code & WINDOW_WIDTH ? starts.w - 3 * WINDOW_WIDTH : starts.z - 2 * WINDOW_WIDTH;
    return select(lower, upper, code & 2 * WINDOW_WIDTH);
}

INLINE Column pack_column(uint4 starts, uint col) {
    const uint window = (col >= starts.y) + (col >= starts.z) + (col >= starts.w);
    return (Column)(col - window_shift(starts, window << WINDOW_BITS));
}

INLINE uint unpack_column(uint4 starts, uint code) { return code + window_shift(starts, code); }
INLINE uint4 windows_of(IN(uint4) windows, uint piece) { return windows[piece / TILE]; }
#else
typedef uint Column;
INLINE Column pack_column(uint4 starts, uint col) { return col; }
INLINE uint unpack_column(uint4 starts, uint code) { return code; }
INLINE uint4 windows_of(IN(uint4) windows, uint piece) { return 0; }
#endif
