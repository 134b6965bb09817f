/* src/ops/terms.h. The terms of a vector have no `rows`. */
#include "primitives/pattern.cl"

KERNEL flag_admitted(Index count, IN(Index) rows, IN(Index) cols, IN(uchar) present, MASK_PARAMETERS,
                     OUT(uchar) flags) {
    FOR_TILE (p, count) flags[p] = (!present || present[p]) && admits(MASK, rows ? rows[p] : 0, cols[p]);
}
