/* Looks at the indices of a CSR matrix that a user gave. Whatever they hold, it reads only within the arrays. */
#include "primitives/findings.h"

KERNEL check_csr(Index nrows, Index ncols, Index count, IN(Index) offsets, IN(Index) cols, global Status *status) {
    local uint gathered;
    uint findings = 0;
    FOR_TILE (row, nrows + 1)
        if ((row == 0 && offsets[0] != 0) || (row == nrows ? offsets[row] != count : offsets[row] > offsets[row + 1]))
            findings |= BAD_OFFSETS;
    FOR_TILE (p, count) {
        if (cols[p] >= ncols) findings |= BAD_COLUMN;
        if (p > 0 && cols[p] <= cols[p - 1] && offsets[lower_bound(offsets, 0, nrows, p)] != p) findings |= BAD_ORDER;
    }
    raise_flags(status, &gathered, findings);
}
