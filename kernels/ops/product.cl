/* One term of a product. The prelude defines AValue, XValue and TValue, multiply and add, the casts, and FLIPPED. */
INLINE TValue term(AValue a, XValue x) {
#if FLIPPED
    return multiply(cast_x(x), cast_a(a));
#else
    return multiply(cast_a(a), cast_x(x));
#endif
}
