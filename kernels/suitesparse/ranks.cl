/* What follows from the order of each row's entries. */
#include "suitesparse/rows.cl"

KERNEL rank_in_row(ROWS_PARAMETERS, OUT(Index) ranks) {
    FOR_TILE (p, count) ranks[p] = p - ROW_BEGIN(p);
}

/* The flags start as 0. A NULL `places` stands for 0, 1, 2 ... */
KERNEL flag_leading(ROWS_PARAMETERS, Index wanted, IN(Index) places, OUT(uchar) flags) {
    FOR_TILE (p, count)
        if (p - ROW_BEGIN(p) < wanted) flags[places ? places[p] : p] = 1;
}
