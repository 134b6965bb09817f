/* src/ops/spmv/survey.h. A work-group takes a stretch. */
#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/row_ends.cl"
#include "ops/spmv/stretch.h"
#include "ops/spmv/windows.cl"

/* Whether the key is the first to set its bit. */
INLINE bool is_first(local uint *filter, uint key) {
    const uint bit = scramble(key) % FILTER_BITS;
    return !(atomic_or(&filter[bit / 32], 1U << bit % 32) >> bit % 32 & 1);
}

KERNEL survey_stretches(uint count, IN(uint) cols, IN(RowEnds) row_ends, IN(uint) row_ids, OUT(Stretch) found) {
    local uint sectors[FILTER_BITS / 32], diagonals[FILTER_BITS / 32], starts[WINDOWS + 1], totals[5];
    /* The place within each share varies, so that no period of the matrix is met in the same phase. */
    const uint share = count / (uint)get_num_groups(0);
    const uint begin = GROUP * share + scramble(GROUP) % (share - STRETCH + 1);
    FOR_SHARE (word, FILTER_BITS / 32) sectors[word] = diagonals[word] = 0;
    FOR_SHARE (k, 5) totals[k] = 0;
    find_windows(cols + begin, STRETCH, starts);
    uint new_sectors = 0, new_diagonals = 0, banded = 0;
    ulong run_ends = 0;
    FOR_SHARE (k, STRETCH) {
        const uint rank = rank_of_entry(row_ends, begin + k), col = cols[begin + k];
        const uint row = row_ids ? row_ids[rank] : rank;
        new_sectors += is_first(sectors, col / SECTOR_VALUES);
        new_diagonals += is_first(diagonals, scramble(row / SLICE_ROWS) + col - row);
        banded += abs_diff(row, col) < BAND;
        if (k + 1 < STRETCH && (cols[begin + k + 1] != col + 1 || rank_of_entry(row_ends, begin + k + 1) != rank))
            run_ends |= 1UL << k % RUN_PERIOD;
    }
    atomic_add(&totals[0], new_sectors);
    atomic_add(&totals[1], new_diagonals);
    atomic_add(&totals[2], banded);
    atomic_or(&totals[3], (uint)run_ends);
    atomic_or(&totals[4], (uint)(run_ends >> 32));
    SYNC();
    if (ITEM == 0)
        found[GROUP] = (Stretch){totals[0], totals[1], totals[2], starts[WINDOWS] == NO_WINDOW, {totals[3], totals[4]}};
}
