/* The SELL form of a matrix (src/ops/spmv/sell.h). The prelude defines SLICE_LANES and WIDTH. Indices have 32 bits.
 *
 * A slice is SLICE pieces, stored step by step: step k holds entry k of each. slice_starts counts steps.
 * A piece's target is the place of its row's result, or PARTIAL and the place of a partial sum if the row is split.
 * A tile of pieces is near if it has windows, and then a step's columns take one unit of SLICE * 16 bits; otherwise
 * they take two. column_starts counts those units.
 * A slice with fewer units than its steps need has runs: it gives the first of each few columns, and the others follow.
 */
#include "ops/spmv/sell_records.h"
#include "ops/spmv/windows.cl"

#define SLICE (SLICE_LANES * WIDTH)

/* Neighbouring lanes take neighbouring pieces, so that they read x together; a lane's own pieces lie side by side. */
INLINE uint place_in_step(uint piece) { return piece % SLICE_LANES * WIDTH + piece % SLICE / SLICE_LANES; }

#define PARTIAL 0x80000000U
#define SHORT_SPLIT 64 /* pieces; one work-item adds up a short row, and a work-group a long one */

INLINE uint4 windows_of(global const uint4 *windows, uint piece) { return windows ? windows[piece / TILE] : NO_WINDOW; }
INLINE bool is_near(uint4 windows) { return windows.x != NO_WINDOW; }

/* Even, so that columns of 32 bits are aligned. */
INLINE uint column_units(uint4 windows, uint steps) {
    return is_near(windows) ? steps + (SLICE % 2 ? steps % 2 : 0) : 2 * steps;
}

INLINE bool has_runs(uint4 windows, uint steps, uint units) { return units < column_units(windows, steps); }
