/* The formula of each operator in predefined.h. Where the standard is silent, the meanings are SuiteSparse's. */
#include "algebra/formula.h"

/* clang-format off */
#define FORMULA(NAME) const Formula formula_##NAME
#define REAL(text) text, text, text, text
#define EVERY(text) {REAL(text), text, text}
#define WRAPPING(x, sign, y) "(Wrap)" x sign "(Wrap)" y, "(Wrap)" x sign "(Wrap)" y, x sign y
#define INTEGER(signed_text, unsigned_text) [CLASS_SIGNED] = signed_text, unsigned_text
#define BITWISE(text) {INTEGER(text, text)}
#define INEXACT(real, complex) {[CLASS_FLOAT] = (real), (complex)}
#define PARTWISE(sign) "(Complex){x.re " sign " y.re, x.im " sign " y.im}"
#define AS_COMPLEX(truth) ("(Complex){" truth ", 0}")
#define EQUAL "x.re == y.re && x.im == y.im"
#define UNEQUAL "x.re != y.re || x.im != y.im"
#define PLAIN 0U

/* ---- Unary. The classes are bool, signed, unsigned, real and complex. ---- */

FORMULA(IDENTITY) = {EVERY("x"), .traits = PLAIN};
FORMULA(ONE)  = {{REAL("1"), AS_COMPLEX("1")}, .traits = IGNORES_X};
FORMULA(ABS)  = {{"x", "x < 0 ? 0 - (Wrap)x : (Wrap)x", "x", "fabs(x)", "hypot(x.re, x.im)"}, .traits = PLAIN};
FORMULA(AINV) = {{"x", "0 - (Wrap)x", "0 - (Wrap)x", "-x", "(Complex){-x.re, -x.im}"}, .traits = PLAIN};
FORMULA(MINV) = {{"1", "x == 0 ? highest : 1 / x", "x == 0 ? highest : 1 / x", "1 / x", "OF(divide)((Complex){1, 0}, x)"},
                 .traits = PLAIN};
FORMULA(BNOT) = {BITWISE("~x"), .traits = PLAIN};
FORMULA(LNOT) = {{REAL("x == 0")}, .traits = PLAIN};

#define ANALYTIC(NAME, name) FORMULA(NAME) = {INEXACT(#name "(x)", "OF(" #name ")(x)"), .traits = PLAIN};
ANALYTIC(SQRT, sqrt) ANALYTIC(LOG, log) ANALYTIC(LOG2, log2) ANALYTIC(LOG10, log10) ANALYTIC(LOG1P, log1p)
ANALYTIC(EXP, exp) ANALYTIC(EXP2, exp2) ANALYTIC(EXPM1, expm1)
ANALYTIC(SIN, sin) ANALYTIC(COS, cos) ANALYTIC(TAN, tan) ANALYTIC(ASIN, asin) ANALYTIC(ACOS, acos) ANALYTIC(ATAN, atan)
ANALYTIC(SINH, sinh) ANALYTIC(COSH, cosh) ANALYTIC(TANH, tanh)
ANALYTIC(ASINH, asinh) ANALYTIC(ACOSH, acosh) ANALYTIC(ATANH, atanh)

#define ROUNDING(NAME, name) \
    FORMULA(NAME) = {INEXACT(#name "(x)", "(Complex){" #name "(x.re), " #name "(x.im)}"), .traits = PLAIN};
ROUNDING(CEIL, ceil) ROUNDING(FLOOR, floor) ROUNDING(ROUND, round) ROUNDING(TRUNC, trunc)

#define OF_REALS(NAME, text) FORMULA(NAME) = {INEXACT(text, NULL), .traits = PLAIN};
OF_REALS(LGAMMA, "lgamma(x)") OF_REALS(TGAMMA, "tgamma(x)") OF_REALS(ERF, "erf(x)") OF_REALS(ERFC, "erfc(x)")
OF_REALS(CBRT, "cbrt(x)")
OF_REALS(FREXPX, "isfinite(x) && x != 0 ? ldexp(x, -1 - ilogb(x)) : x")
OF_REALS(FREXPE, "isfinite(x) && x != 0 ? ilogb(x) + 1 : 0")

FORMULA(SIGNUM)   = {INEXACT("isnan(x) ? x : (x > 0) - (x < 0)", "OF(signum)(x)"), .traits = PLAIN};
FORMULA(ISINF)    = {INEXACT("isinf(x) != 0", "isinf(x.re) || isinf(x.im)"), .traits = PLAIN};
FORMULA(ISNAN)    = {INEXACT("isnan(x) != 0", "isnan(x.re) || isnan(x.im)"), .traits = PLAIN};
FORMULA(ISFINITE) = {INEXACT("isfinite(x) != 0", "isfinite(x.re) && isfinite(x.im)"), .traits = PLAIN};
FORMULA(CONJ)     = {INEXACT(NULL, "(Complex){x.re, -x.im}"), .traits = PLAIN};
FORMULA(CREAL)    = {INEXACT(NULL, "x.re"), .traits = PLAIN};
FORMULA(CIMAG)    = {INEXACT(NULL, "x.im"), .traits = PLAIN};
FORMULA(CARG)     = {INEXACT(NULL, "atan2(x.im, x.re)"), .traits = PLAIN};

/* ---- Binary ---- */

#define LIKE_OR (IDEMPOTENT | COMMUTES | PICKS_HIGHER)
#define LIKE_AND (IDEMPOTENT | COMMUTES | PICKS_LOWER)
#define COMPLEX_PRODUCT "(Complex){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re}"
#define QUOTIENT(x, y) {x, \
    y " == 0 ? (" x " < 0 ? lowest : " x " > 0 ? highest : 0) : " y " == -1 ? 0 - (Wrap)" x " : " x " / " y, \
    y " == 0 ? (" x " > 0 ? highest : 0) : " x " / " y, x " / " y, "OF(divide)(" x ", " y ")"}

FORMULA(FIRST)  = {EVERY("x"), .traits = IGNORES_Y | IDEMPOTENT | PICKS_BY_ORDER | PICKS_FIRST};
FORMULA(SECOND) = {EVERY("y"), .traits = IGNORES_X | IDEMPOTENT | PICKS_BY_ORDER};
FORMULA(ANY)    = {EVERY("x"), .traits = IGNORES_Y | IDEMPOTENT | PICKS_FIRST};
FORMULA(PAIR)   = {{REAL("1"), AS_COMPLEX("1")}, .traits = IGNORES_X | IGNORES_Y};
FORMULA(MIN)    = {{"x && y", "min(x, y)", "min(x, y)", "fmin(x, y)"}, .traits = IDEMPOTENT | PICKS_LOWER};
FORMULA(MAX)    = {{"x || y", "max(x, y)", "max(x, y)", "fmax(x, y)"}, .traits = IDEMPOTENT | PICKS_HIGHER};
FORMULA(PLUS)   = {{"x || y", WRAPPING("x", " + ", "y"), PARTWISE("+"), PARTWISE("+")}, ASSOCIATES | COMMUTES, PICKS_HIGHER};
FORMULA(TIMES)  = {{"x && y", WRAPPING("x", " * ", "y"), COMPLEX_PRODUCT, COMPLEX_PRODUCT}, ASSOCIATES | COMMUTES, PICKS_LOWER};
FORMULA(MINUS)  = {{"x != y", WRAPPING("x", " - ", "y"), PARTWISE("-")}, .traits = PLAIN};
FORMULA(RMINUS) = {{"x != y", WRAPPING("y", " - ", "x"), "(Complex){y.re - x.re, y.im - x.im}"}, .traits = PLAIN};
FORMULA(DIV)    = {QUOTIENT("x", "y"), .traits = PLAIN};
FORMULA(RDIV)   = {QUOTIENT("y", "x"), .traits = PLAIN};
FORMULA(POW)    = {{"x || !y", "clgb_signed_power(x, y, highest)", "clgb_power(x, y, highest)",
                    "isnan(x) || isnan(y) ? NAN : pow(x, y)", "OF(pow)(x, y)"}, .traits = PLAIN};

FORMULA(EQ)   = {{REAL("x == y"), EQUAL}, .traits = PLAIN};
FORMULA(NE)   = {{REAL("x != y"), UNEQUAL}, .traits = PLAIN};
FORMULA(ISEQ) = {{REAL("x == y"), AS_COMPLEX(EQUAL)}, .traits = PLAIN};
FORMULA(ISNE) = {{REAL("x != y"), AS_COMPLEX(UNEQUAL)}, .traits = PLAIN};
#define ORDERING(NAME, sign) \
    FORMULA(NAME) = {{REAL("x " sign " y")}, .traits = PLAIN}; FORMULA(IS##NAME) = {{REAL("x " sign " y")}, .traits = PLAIN};
ORDERING(GT, ">") ORDERING(LT, "<") ORDERING(GE, ">=") ORDERING(LE, "<=")

FORMULA(LOR)  = {{REAL("x != 0 || y != 0")}, COMMUTES, LIKE_OR};
FORMULA(LAND) = {{REAL("x != 0 && y != 0")}, COMMUTES, LIKE_AND};
FORMULA(LXOR) = {{REAL("(x != 0) != (y != 0)")}, COMMUTES, ASSOCIATES};

/* Bits count from 1, and a negative shift goes to the right. */
#define HAS_BIT "y >= 1 && (ulong)y <= 8 * sizeof x"
#define THE_BIT "((Wrap)1 << (y - 1))"
#define WIDTH "(int)(8 * sizeof x)"
#define SHIFT(all_gone) "y >= " WIDTH " ? 0 : y >= 0 ? (Wrap)x << y : -y >= " WIDTH " ? (Wrap)(" all_gone ") : (Wrap)(x >> -y)"
FORMULA(BOR)    = {BITWISE("x | y"), .traits = IDEMPOTENT | COMMUTES};
FORMULA(BAND)   = {BITWISE("x & y"), .traits = IDEMPOTENT | COMMUTES};
FORMULA(BXOR)   = {BITWISE("x ^ y"), .traits = ASSOCIATES | COMMUTES};
FORMULA(BXNOR)  = {BITWISE("~(x ^ y)"), .traits = ASSOCIATES | COMMUTES};
FORMULA(BGET)   = {BITWISE(HAS_BIT " && (x & " THE_BIT ")"), .traits = PLAIN};
FORMULA(BSET)   = {BITWISE(HAS_BIT " ? x | " THE_BIT " : x"), .traits = PLAIN};
FORMULA(BCLR)   = {BITWISE(HAS_BIT " ? x & ~" THE_BIT " : x"), .traits = PLAIN};
FORMULA(BSHIFT) = {{INTEGER(SHIFT("x < 0 ? -1 : 0"), SHIFT("0"))}, .traits = PLAIN};

OF_REALS(ATAN2, "atan2(x, y)") OF_REALS(HYPOT, "hypot(x, y)") OF_REALS(FMOD, "fmod(x, y)")
OF_REALS(REMAINDER, "remainder(x, y)") OF_REALS(COPYSIGN, "copysign(x, y)") OF_REALS(CMPLX, "(Complex){x, y}")
OF_REALS(LDEXP, "ldexp(x, convert_int_sat(clamp(convert_float(y), -1e4f, 1e4f)))")

/* ---- Positional. Indices are below 2^60, so their difference cannot overflow, as a sum with y could. ---- */

#define BY_PLACE(NAME, text, more) FORMULA(NAME) = {EVERY(text), .traits = IGNORES_X | (more)};
#define INDEX(NAME, index, more) BY_PLACE(NAME, index, IGNORES_Y | (more)) BY_PLACE(NAME##1, index " + 1", IGNORES_Y | (more))
INDEX(POSITIONI, "at.xi", PLAIN)          INDEX(POSITIONJ, "at.xj", PLAIN)
INDEX(FIRSTI, "at.xi", PLAIN)             INDEX(FIRSTJ, "at.xj", RISES_WITH_INNER)
INDEX(SECONDI, "at.yi", RISES_WITH_INNER) INDEX(SECONDJ, "at.yj", PLAIN)
BY_PLACE(ROWINDEX, "at.xi + y", PLAIN)                BY_PLACE(COLINDEX, "at.xj + y", PLAIN)
BY_PLACE(DIAGINDEX_LESS, "at.xj - at.xi - y", PLAIN) /* what SuiteSparse makes of the next */
BY_PLACE(DIAGINDEX, "at.xj - at.xi + y", PLAIN)       BY_PLACE(FLIPDIAGINDEX, "at.xi - at.xj - y", PLAIN)
BY_PLACE(TRIL, "(long)(at.xj - at.xi) <= y", PLAIN)   BY_PLACE(TRIU, "(long)(at.xj - at.xi) >= y", PLAIN)
BY_PLACE(DIAG, "(long)(at.xj - at.xi) == y", PLAIN)   BY_PLACE(OFFDIAG, "(long)(at.xj - at.xi) != y", PLAIN)
BY_PLACE(COLLE, "(long)at.xj <= y", PLAIN)            BY_PLACE(COLGT, "(long)at.xj > y", PLAIN)
BY_PLACE(ROWLE, "(long)at.xi <= y", PLAIN)            BY_PLACE(ROWGT, "(long)at.xi > y", PLAIN)
BY_PLACE(NONZOMBIE, "1", PLAIN)
    /* clang-format on */
