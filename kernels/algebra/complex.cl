/* Functions of a complex number, with C's branch cuts. Whoever includes this defines clgb_C and clgb_R as the types,
 * and clgb_F(name) as a function's own name. */

static inline clgb_C clgb_F(times)(clgb_C x, clgb_C y) {
    return (clgb_C){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

static inline clgb_C clgb_F(scale)(clgb_C x, clgb_R factor) { return (clgb_C){x.re * factor, x.im * factor}; }
static inline clgb_C clgb_F(turn_left)(clgb_C x) { return (clgb_C){-x.im, x.re}; }
static inline clgb_C clgb_F(turn_right)(clgb_C x) { return (clgb_C){x.im, -x.re}; }

/* Smith's method, which does not square the divisor. */
static inline clgb_C clgb_F(divide)(clgb_C x, clgb_C y) {
    if (y.im == 0) return (clgb_C){x.re == 0 && x.im != 0 ? 0 : x.re / y.re, x.im == 0 ? 0 : x.im / y.re};
    if (y.re == 0) return (clgb_C){x.im == 0 && x.re != 0 ? 0 : x.im / y.im, x.re == 0 ? 0 : -x.re / y.im};
    if (fabs(y.re) < fabs(y.im)) {
        x = clgb_F(turn_right)(x);
        y = clgb_F(turn_right)(y);
    }
    const clgb_R ratio = isinf(y.im) ? copysign((clgb_R)1, y.im) * copysign((clgb_R)1, y.re) : y.im / y.re;
    const clgb_R divisor = y.re + y.im * ratio;
    return (clgb_C){(x.re + x.im * ratio) / divisor, (x.im - x.re * ratio) / divisor};
}

static inline clgb_C clgb_F(signum)(clgb_C x) {
    const clgb_R length = hypot(x.re, x.im);
    return length == 0 ? (clgb_C){0, 0} : (clgb_C){x.re / length, x.im / length};
}

static inline clgb_C clgb_F(sqrt)(clgb_C x) {
    if (x.re == 0 && x.im == 0) return (clgb_C){0, x.im};
    if (isinf(x.im)) return (clgb_C){INFINITY, x.im};
    const clgb_R larger = sqrt(fabs(x.re) / 2 + hypot(x.re / 2, x.im / 2));
    const clgb_R smaller = fabs(x.im) / (2 * larger);
    return x.re >= 0 ? (clgb_C){larger, copysign(smaller, x.im)} : (clgb_C){smaller, copysign(larger, x.im)};
}

static inline clgb_C clgb_F(exp)(clgb_C x) {
    const clgb_R length = exp(x.re);
    return (clgb_C){length * cos(x.im), x.im == 0 ? x.im : length * sin(x.im)};
}

static inline clgb_C clgb_F(exp2)(clgb_C x) {
    if (x.im == 0) return (clgb_C){exp2(x.re), x.im};
    return clgb_F(exp)(clgb_F(scale)(x, log((clgb_R)2)));
}

static inline clgb_C clgb_F(expm1)(clgb_C x) {
    const clgb_R half_sine = sin(x.im / 2);
    return (clgb_C){expm1(x.re) * cos(x.im) - 2 * half_sine * half_sine, clgb_F(exp)(x).im};
}

static inline clgb_C clgb_F(log)(clgb_C x) { return (clgb_C){log(hypot(x.re, x.im)), atan2(x.im, x.re)}; }
static inline clgb_C clgb_F(log2)(clgb_C x) { return clgb_F(scale)(clgb_F(log)(x), 1 / log((clgb_R)2)); }
static inline clgb_C clgb_F(log10)(clgb_C x) { return clgb_F(scale)(clgb_F(log)(x), 1 / log((clgb_R)10)); }

static inline clgb_C clgb_F(log1p)(clgb_C x) {
    if (!(hypot(x.re, x.im) < 0.5f)) return clgb_F(log)((clgb_C){1 + x.re, x.im});
    return (clgb_C){log1p(x.re * (2 + x.re) + x.im * x.im) / 2, atan2(x.im, 1 + x.re)};
}

static inline clgb_C clgb_F(pow)(clgb_C x, clgb_C y) {
    if (x.im == 0 && y.im == 0 && !(x.re < 0 && y.re != trunc(y.re)))
        return (clgb_C){isnan(x.re) || isnan(y.re) ? NAN : pow(x.re, y.re), 0};
    if (isnan(x.re) || isnan(x.im) || isnan(y.re) || isnan(y.im)) return (clgb_C){NAN, NAN};
    if (y.im == 0 && (y.re == 0 || y.re == 1)) return y.re == 0 ? (clgb_C){1, 0} : x;
    if (y.im == 0 && y.re == 2) return clgb_F(times)(x, x);
    if (x.re == 0 && x.im == 0 && y.re > 0) return (clgb_C){0, 0};
    return clgb_F(exp)(clgb_F(times)(y, clgb_F(log)(x)));
}

static inline clgb_C clgb_F(sinh)(clgb_C x) {
    return (clgb_C){sinh(x.re) * cos(x.im), x.im == 0 ? x.im : cosh(x.re) * sin(x.im)};
}

static inline clgb_C clgb_F(cosh)(clgb_C x) {
    return (clgb_C){cosh(x.re) * cos(x.im), x.im == 0 ? 0 : sinh(x.re) * sin(x.im)};
}

/* This and the inverse functions are from Kahan, "Branch cuts for complex elementary functions". */
static inline clgb_C clgb_F(tanh)(clgb_C x) {
    if (fabs(x.re) > 20) return (clgb_C){copysign((clgb_R)1, x.re), 2 * sin(2 * x.im) * exp(-2 * fabs(x.re))};
    const clgb_R tangent = tan(x.im), secant_squared = 1 + tangent * tangent, sine = sinh(x.re);
    const clgb_R divisor = 1 + secant_squared * sine * sine;
    return (clgb_C){secant_squared * sqrt(1 + sine * sine) * sine / divisor, tangent / divisor};
}

static inline clgb_C clgb_F(asin)(clgb_C x) {
    const clgb_C below = clgb_F(sqrt)((clgb_C){1 - x.re, -x.im}), above = clgb_F(sqrt)((clgb_C){1 + x.re, x.im});
    return (clgb_C){atan2(x.re, below.re * above.re - below.im * above.im),
                    asinh(below.re * above.im - below.im * above.re)};
}

static inline clgb_C clgb_F(acos)(clgb_C x) {
    const clgb_C below = clgb_F(sqrt)((clgb_C){1 - x.re, -x.im}), above = clgb_F(sqrt)((clgb_C){1 + x.re, x.im});
    return (clgb_C){2 * atan2(below.re, above.re), asinh(above.re * below.im - above.im * below.re)};
}

static inline clgb_C clgb_F(acosh)(clgb_C x) {
    const clgb_C below = clgb_F(sqrt)((clgb_C){x.re - 1, x.im}), above = clgb_F(sqrt)((clgb_C){x.re + 1, x.im});
    return (clgb_C){asinh(below.re * above.re + below.im * above.im), 2 * atan2(below.im, above.re)};
}

static inline clgb_C clgb_F(atanh)(clgb_C x) {
    const clgb_C above = clgb_F(log1p)(x), below = clgb_F(log1p)((clgb_C){-x.re, -x.im});
    return (clgb_C){(above.re - below.re) / 2, (above.im - below.im) / 2};
}

static inline clgb_C clgb_F(sin)(clgb_C x) { return clgb_F(turn_right)(clgb_F(sinh)(clgb_F(turn_left)(x))); }
static inline clgb_C clgb_F(cos)(clgb_C x) { return clgb_F(cosh)(clgb_F(turn_left)(x)); }
static inline clgb_C clgb_F(tan)(clgb_C x) { return clgb_F(turn_right)(clgb_F(tanh)(clgb_F(turn_left)(x))); }
static inline clgb_C clgb_F(atan)(clgb_C x) { return clgb_F(turn_right)(clgb_F(atanh)(clgb_F(turn_left)(x))); }
static inline clgb_C clgb_F(asinh)(clgb_C x) { return clgb_F(turn_right)(clgb_F(asin)(clgb_F(turn_left)(x))); }

#undef clgb_C
#undef clgb_R
#undef clgb_F
