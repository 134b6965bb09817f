/* src/primitives/inspect.h. A vector has no `rows`. */
#include "primitives/findings.h"

INLINE Index row_at(IN(Index) rows, Index p) { return rows ? rows[p] : 0; }

KERNEL inspect(Index nrows, Index ncols, Index count, IN(Index) rows, IN(Index) cols, global Status *status) {
    local uint gathered;
    uint findings = 0;
    FOR_TILE (p, count) {
        const Index row = row_at(rows, p), col = cols[p];
        if (row >= nrows || col >= ncols) findings |= OUT_OF_BOUNDS;
        if (p == 0) continue;
        const Index last_row = row_at(rows, p - 1), last_col = cols[p - 1];
        if (row < last_row || (row == last_row && col < last_col)) findings |= UNSORTED;
        if (col < last_col) findings |= COLS_UNSORTED;
        if (row == last_row && col == last_col) findings |= NEIGHBOURS_REPEAT;
    }
    raise_flags(status, &gathered, findings);
}
