/* The terms of a product, and their sum. The prelude defines AValue, XValue and TValue, multiply and add, the casts,
 * and FLIPPED. A row with no terms has no entry. */
typedef TValue Summand;
#include "primitives/sum.cl"

INLINE TValue term(AValue a, XValue x, Index row, Index col, global Status *status) {
#if FLIPPED
    return multiply(cast_x(x), cast_a(a), (Site){status, 0, col, col, row});
#else
    return multiply(cast_a(a), cast_x(x), (Site){status, row, col, col, 0});
#endif
}
