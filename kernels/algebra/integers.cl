/* Powers of integers, exact and saturating. */
#ifndef seen_clgb_power
#define seen_clgb_power

static inline ulong clgb_power(ulong base, ulong exponent, ulong limit) {
    if (base <= 1) return exponent ? base : 1;
    ulong power = 1;
    for (; exponent > 0 && power < limit; exponent--) power = mul_hi(power, base) ? limit : min(power * base, limit);
    return power;
}

/* A fraction is dropped, and 0 to a negative power is as large as can be. */
static inline long clgb_signed_power(long base, long exponent, long highest) {
    const bool is_negative = base < 0 && (exponent & 1);
    const ulong magnitude = abs(base);
    if (exponent < 0 && magnitude != 1) return base == 0 ? highest : 0;
    const ulong power = clgb_power(magnitude, exponent, (ulong)highest + is_negative);
    return is_negative ? 0 - power : power;
}

#endif
