/* The terms of a product, and their sum. The prelude defines AValue, XValue and TValue, multiply and add, the casts,
 * and FLIPPED. A row with no terms has no entry. */
typedef TValue Summand;
#include "primitives/sum.cl"

/* A(row, inner) times X(inner, col). For a vector, col is 0. */
INLINE TValue term(AValue a, XValue x, Index row, Index inner, Index col, global Status *status) {
#if FLIPPED
    return multiply(cast_x(x), cast_a(a), (Site){status, col, inner, inner, row});
#else
    return multiply(cast_a(a), cast_x(x), (Site){status, row, inner, inner, col});
#endif
}
