/* The predefined operators, monoids and semirings. */
#include "algebra/operator.h"

#define EVERY_CLASS(formula) formula, formula, formula, formula
#define ARITHMETIC(sign) "(Wrap)x " sign " (Wrap)y", "(Wrap)x " sign " (Wrap)y", "x " sign " y"

/* clang-format off */
/*                        bool      signed, unsigned, float */
static Formulas FIRST  = {EVERY_CLASS("x")};
static Formulas SECOND = {EVERY_CLASS("y")};
static Formulas ANY    = {EVERY_CLASS("x")};
static Formulas ONEB   = {EVERY_CLASS("1")};
static Formulas MIN    = {"x && y", "min(x, y)", "min(x, y)", "fmin(x, y)"};
static Formulas MAX    = {"x || y", "max(x, y)", "max(x, y)", "fmax(x, y)"};
static Formulas PLUS   = {"x || y", ARITHMETIC("+")};
static Formulas MINUS  = {"x != y", ARITHMETIC("-")};
static Formulas TIMES  = {"x && y", ARITHMETIC("*")};
static Formulas DIV    = {"x",      "y == 0 ? (x < 0 ? lowest : x > 0 ? highest : 0) : y == -1 ? 0 - (Wrap)x : x / y",
                                    "y == 0 ? (x > 0 ? highest : 0) : x / y", "x / y"};
static Formulas EQ     = {EVERY_CLASS("x == y")};
static Formulas NE     = {EVERY_CLASS("x != y")};
static Formulas GT     = {EVERY_CLASS("x > y")};
static Formulas LT     = {EVERY_CLASS("x < y")};
static Formulas GE     = {EVERY_CLASS("x >= y")};
static Formulas LE     = {EVERY_CLASS("x <= y")};
static Formulas BOR    = {EVERY_CLASS("x | y")};
static Formulas BAND   = {EVERY_CLASS("x & y")};
static Formulas BXOR   = {EVERY_CLASS("x ^ y")};
static Formulas BXNOR  = {EVERY_CLASS("~(x ^ y)")};

#define OPERATOR(public_name, NAME, T, Z) \
    static struct clgb_BinaryOp_opaque op_##NAME##_##T = \
        {.ztype = &type_##Z, .xtype = &type_##T, .ytype = &type_##T, .formulas = &(NAME)}; \
    GrB_BinaryOp public_name = &op_##NAME##_##T;
#define CLOSED(NAME, T) OPERATOR(GrB_##NAME##_##T, NAME, T, T)
#define COMPARISON(NAME, T) OPERATOR(GrB_##NAME##_##T, NAME, T, BOOL)
#define MONOID(public_name, NAME, T) \
    static struct clgb_Monoid_opaque monoid_##NAME##_##T = {.op = &op_##NAME##_##T}; \
    GrB_Monoid public_name = &monoid_##NAME##_##T;
#define SEMIRING(public_name, ADD, MULTIPLY, T) \
    GrB_Semiring public_name = \
        &(struct clgb_Semiring_opaque){.add = &monoid_##ADD##_##T, .multiply = &op_##MULTIPLY##_##T};
#define STANDARD_SEMIRING(ADD, MULTIPLY, T) SEMIRING(GrB_##ADD##_##MULTIPLY##_SEMIRING_##T, ADD, MULTIPLY, T)

#define FOR_ANY_TYPE(unused, T, ctype) \
    CLOSED(FIRST, T) CLOSED(SECOND, T) CLOSED(ONEB, T) CLOSED(MIN, T) CLOSED(MAX, T) \
    CLOSED(PLUS, T) CLOSED(MINUS, T) CLOSED(TIMES, T) CLOSED(DIV, T) \
    COMPARISON(EQ, T) COMPARISON(NE, T) COMPARISON(GT, T) COMPARISON(LT, T) COMPARISON(GE, T) COMPARISON(LE, T) \
    GrB_BinaryOp GxB_PAIR_##T = &op_ONEB_##T; \
    OPERATOR(GxB_ANY_##T, ANY, T, T) \
    MONOID(GxB_ANY_##T##_MONOID, ANY, T) \
    SEMIRING(GxB_ANY_FIRST_##T, ANY, FIRST, T) \
    SEMIRING(GxB_ANY_SECOND_##T, ANY, SECOND, T) \
    SEMIRING(GxB_ANY_PAIR_##T, ANY, ONEB, T)
CLGB_BUILTIN_TYPES(FOR_ANY_TYPE, )

#define FOR_INTEGERS(unused, T, ctype) CLOSED(BOR, T) CLOSED(BAND, T) CLOSED(BXOR, T) CLOSED(BXNOR, T)
CLGB_INTEGER_TYPES(FOR_INTEGERS, )

#define FOR_NUMBERS(unused, T, ctype) \
    MONOID(GrB_PLUS_MONOID_##T, PLUS, T) MONOID(GrB_TIMES_MONOID_##T, TIMES, T) \
    MONOID(GrB_MIN_MONOID_##T, MIN, T) MONOID(GrB_MAX_MONOID_##T, MAX, T) \
    STANDARD_SEMIRING(PLUS, TIMES, T) STANDARD_SEMIRING(PLUS, MIN, T) \
    STANDARD_SEMIRING(MIN, PLUS, T) STANDARD_SEMIRING(MIN, TIMES, T) STANDARD_SEMIRING(MIN, MAX, T) \
    STANDARD_SEMIRING(MIN, FIRST, T) STANDARD_SEMIRING(MIN, SECOND, T) \
    STANDARD_SEMIRING(MAX, PLUS, T) STANDARD_SEMIRING(MAX, TIMES, T) STANDARD_SEMIRING(MAX, MIN, T) \
    STANDARD_SEMIRING(MAX, FIRST, T) STANDARD_SEMIRING(MAX, SECOND, T) \
    SEMIRING(GxB_PLUS_FIRST_##T, PLUS, FIRST, T) \
    SEMIRING(GxB_PLUS_SECOND_##T, PLUS, SECOND, T) \
    SEMIRING(GxB_PLUS_PAIR_##T, PLUS, ONEB, T)
CLGB_NUMERIC_TYPES(FOR_NUMBERS, )

GrB_BinaryOp GrB_LOR = &op_PLUS_BOOL, GrB_LAND = &op_TIMES_BOOL, GrB_LXOR = &op_NE_BOOL, GrB_LXNOR = &op_EQ_BOOL;
MONOID(GrB_LOR_MONOID_BOOL, PLUS, BOOL)
MONOID(GrB_LAND_MONOID_BOOL, TIMES, BOOL)
MONOID(GrB_LXOR_MONOID_BOOL, NE, BOOL)
MONOID(GrB_LXNOR_MONOID_BOOL, EQ, BOOL)
SEMIRING(GrB_LOR_LAND_SEMIRING_BOOL, PLUS, TIMES, BOOL)
SEMIRING(GrB_LAND_LOR_SEMIRING_BOOL, TIMES, PLUS, BOOL)
SEMIRING(GrB_LXOR_LAND_SEMIRING_BOOL, NE, TIMES, BOOL)
SEMIRING(GrB_LXNOR_LOR_SEMIRING_BOOL, EQ, PLUS, BOOL)

#define RETURN_PLUS(unused, T, ctype) if (type == &type_##T) return &op_PLUS_##T;

GrB_BinaryOp plus_of(GrB_Type type) {
    CLGB_BUILTIN_TYPES(RETURN_PLUS, )
    return NULL;
}
/* clang-format on */
