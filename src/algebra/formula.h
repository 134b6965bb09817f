/* What a predefined operator computes, and what is known of it. */
#pragma once

#include "algebra/type.h"

typedef enum {
    IGNORES_X = 1 << 0,
    IGNORES_Y = 1 << 1,
    IDEMPOTENT = 1 << 2,
    ASSOCIATES = 1 << 3, /* exactly, or for inexact types but for rounding */
    COMMUTES = 1 << 4,   /* to the bit */
    PICKS_BY_ORDER = 1 << 5,
    PICKS_FIRST = 1 << 6,
    PICKS_LOWER = 1 << 7,
    PICKS_HIGHER = 1 << 8,
    RISES_WITH_INNER = 1 << 9, /* as a multiplication, it grows with the inner index */
} Trait;

/* An OpenCL C expression in x, y and the Site `at`, for each class of operand. An integer's may use Wrap, an unsigned
 * type in which arithmetic wraps, and the type's `lowest` and `highest` values, and kernels/algebra/integers.cl. A
 * complex one's may use the type Complex, and call a function of kernels/algebra/complex.cl as OF(name). */
typedef struct {
    const char *text[CLASS_USER + 1];
    unsigned traits;
    unsigned bool_traits; /* those that it gains on booleans */
} Formula;

extern const Formula formula_FIRST, formula_SECOND, formula_PAIR, formula_PLUS, formula_TIMES, formula_EQ, formula_NE,
    formula_GT, formula_LT, formula_GE, formula_LE, formula_DIAGINDEX_LESS, formula_TRIL, formula_TRIU, formula_DIAG,
    formula_COLLE, formula_COLGT;
