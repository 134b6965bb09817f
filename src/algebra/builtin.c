/* The predefined binary operators, monoids and semirings. */
#include "algebra/operator.h"

#include <math.h>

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

#define LIMITS(T, ctype, low, high) \
    static const ctype zero_##T = 0, one_##T = 1, lowest_##T = low, highest_##T = high;
LIMITS(INT8, int8_t, INT8_MIN, INT8_MAX)     LIMITS(UINT8, uint8_t, 0, UINT8_MAX)
LIMITS(INT16, int16_t, INT16_MIN, INT16_MAX) LIMITS(UINT16, uint16_t, 0, UINT16_MAX)
LIMITS(INT32, int32_t, INT32_MIN, INT32_MAX) LIMITS(UINT32, uint32_t, 0, UINT32_MAX)
LIMITS(INT64, int64_t, INT64_MIN, INT64_MAX) LIMITS(UINT64, uint64_t, 0, UINT64_MAX)
LIMITS(FP32, float, -INFINITY, INFINITY)     LIMITS(FP64, double, -INFINITY, INFINITY)
static const bool zero_BOOL = false, one_BOOL = true;

#define BINARY(public_name, NAME, T, Z) \
    static Operator op_##NAME##_##T = \
        {{.name = #public_name}, OPERATOR_BINARY, &type_##Z, &type_##T, &type_##T, .formulas = &(NAME)}; \
    GrB_BinaryOp public_name = (GrB_BinaryOp)&op_##NAME##_##T;
#define CLOSED(NAME, T) BINARY(GrB_##NAME##_##T, NAME, T, T)
#define COMPARISON(NAME, T) BINARY(GrB_##NAME##_##T, NAME, T, BOOL)
#define MONOID(public_name, NAME, T, identity) \
    static struct clgb_Monoid_opaque monoid_##NAME##_##T = {{.name = #public_name}, &op_##NAME##_##T, &identity##_##T}; \
    GrB_Monoid public_name = &monoid_##NAME##_##T;
#define SEMIRING(public_name, ADD, MULTIPLY, T) \
    GrB_Semiring public_name = \
        &(struct clgb_Semiring_opaque){{.name = #public_name}, &monoid_##ADD##_##T, &op_##MULTIPLY##_##T};
#define STANDARD_SEMIRING(ADD, MULTIPLY, T) SEMIRING(GrB_##ADD##_##MULTIPLY##_SEMIRING_##T, ADD, MULTIPLY, T)

#define FOR_ANY_TYPE(unused, T, ctype) \
    CLOSED(FIRST, T) CLOSED(SECOND, T) CLOSED(ONEB, T) CLOSED(MIN, T) CLOSED(MAX, T) \
    CLOSED(PLUS, T) CLOSED(MINUS, T) CLOSED(TIMES, T) CLOSED(DIV, T) \
    COMPARISON(EQ, T) COMPARISON(NE, T) COMPARISON(GT, T) COMPARISON(LT, T) COMPARISON(GE, T) COMPARISON(LE, T) \
    GrB_BinaryOp GxB_PAIR_##T = (GrB_BinaryOp)&op_ONEB_##T; \
    BINARY(GxB_ANY_##T, ANY, T, T) \
    MONOID(GxB_ANY_##T##_MONOID, ANY, T, zero) \
    SEMIRING(GxB_ANY_FIRST_##T, ANY, FIRST, T) \
    SEMIRING(GxB_ANY_SECOND_##T, ANY, SECOND, T) \
    SEMIRING(GxB_ANY_PAIR_##T, ANY, ONEB, T)
CLGB_BUILTIN_TYPES(FOR_ANY_TYPE, )

#define FOR_INTEGERS(unused, T, ctype) CLOSED(BOR, T) CLOSED(BAND, T) CLOSED(BXOR, T) CLOSED(BXNOR, T)
CLGB_INTEGER_TYPES(FOR_INTEGERS, )

#define FOR_NUMBERS(unused, T, ctype) \
    MONOID(GrB_PLUS_MONOID_##T, PLUS, T, zero) MONOID(GrB_TIMES_MONOID_##T, TIMES, T, one) \
    MONOID(GrB_MIN_MONOID_##T, MIN, T, highest) MONOID(GrB_MAX_MONOID_##T, MAX, T, lowest) \
    STANDARD_SEMIRING(PLUS, TIMES, T) STANDARD_SEMIRING(PLUS, MIN, T) \
    STANDARD_SEMIRING(MIN, PLUS, T) STANDARD_SEMIRING(MIN, TIMES, T) STANDARD_SEMIRING(MIN, MAX, T) \
    STANDARD_SEMIRING(MIN, FIRST, T) STANDARD_SEMIRING(MIN, SECOND, T) \
    STANDARD_SEMIRING(MAX, PLUS, T) STANDARD_SEMIRING(MAX, TIMES, T) STANDARD_SEMIRING(MAX, MIN, T) \
    STANDARD_SEMIRING(MAX, FIRST, T) STANDARD_SEMIRING(MAX, SECOND, T) \
    SEMIRING(GxB_PLUS_FIRST_##T, PLUS, FIRST, T) \
    SEMIRING(GxB_PLUS_SECOND_##T, PLUS, SECOND, T) \
    SEMIRING(GxB_PLUS_PAIR_##T, PLUS, ONEB, T)
CLGB_NUMERIC_TYPES(FOR_NUMBERS, )

#define LOGICAL(NAME, formula, identity) \
    static Formulas NAME = {formula}; \
    BINARY(GrB_##NAME, NAME, BOOL, BOOL) \
    MONOID(GrB_##NAME##_MONOID_BOOL, NAME, BOOL, identity)
LOGICAL(LOR, "x || y", zero)
LOGICAL(LAND, "x && y", one)
LOGICAL(LXOR, "x != y", zero)
LOGICAL(LXNOR, "x == y", one)
STANDARD_SEMIRING(LOR, LAND, BOOL)
STANDARD_SEMIRING(LAND, LOR, BOOL)
STANDARD_SEMIRING(LXOR, LAND, BOOL)
STANDARD_SEMIRING(LXNOR, LOR, BOOL)

#define POSITIONAL_OF_TYPE(NAME, T) \
    static Operator op_##NAME##_##T = {{.name = "GxB_" #NAME "_" #T}, OPERATOR_BINARY, \
        &type_##T, &type_IGNORED, &type_IGNORED, &(NAME), .positional = true}; \
    GrB_BinaryOp GxB_##NAME##_##T = (GrB_BinaryOp)&op_##NAME##_##T; \
    SEMIRING(GxB_MIN_##NAME##_##T, MIN, NAME, T) SEMIRING(GxB_MAX_##NAME##_##T, MAX, NAME, T) \
    SEMIRING(GxB_PLUS_##NAME##_##T, PLUS, NAME, T) SEMIRING(GxB_TIMES_##NAME##_##T, TIMES, NAME, T) \
    SEMIRING(GxB_ANY_##NAME##_##T, ANY, NAME, T)
#define POSITIONAL(NAME, formula) \
    static Formulas NAME = {EVERY_CLASS(formula)}; POSITIONAL_OF_TYPE(NAME, INT32) POSITIONAL_OF_TYPE(NAME, INT64)
POSITIONAL(FIRSTI, "at.xi")  POSITIONAL(FIRSTI1, "at.xi + 1")
POSITIONAL(FIRSTJ, "at.xj")  POSITIONAL(FIRSTJ1, "at.xj + 1")
POSITIONAL(SECONDI, "at.yi") POSITIONAL(SECONDI1, "at.yi + 1")
POSITIONAL(SECONDJ, "at.yj") POSITIONAL(SECONDJ1, "at.yj + 1")

#define RETURN_PLUS(unused, T, ctype) if (type == &type_##T) return &op_PLUS_##T;

const Operator *plus_of(GrB_Type type) {
    CLGB_BUILTIN_TYPES(RETURN_PLUS, )
    return OPERATOR(clgb_PLUS_COMPLEX);
}
/* clang-format on */

Operator first_of(GrB_Type type) {
    return (Operator){.kind = OPERATOR_BINARY, type, type, &type_IGNORED, .formulas = &FIRST};
}

#define IS_ONE_OF(op, ...) is_one_of(op, (Formulas *const[]){__VA_ARGS__, NULL})

static bool is_one_of(const Operator *op, Formulas *const *kinds) {
    while (*kinds && *kinds != op->formulas) kinds++;
    return *kinds != NULL;
}

bool reads_operand(const Operator *op, bool second) {
    if (op->positional || op->formulas == &ONEB) return false;
    return second ? !IS_ONE_OF(op, &FIRST, &ANY) : op->formulas != &SECOND;
}

bool is_idempotent(const Operator *op) {
    return IS_ONE_OF(op, &FIRST, &SECOND, &ANY, &MIN, &MAX, &LOR, &LAND, &BOR, &BAND);
}

bool is_associative(const Operator *op) {
    return op->regroups || is_idempotent(op) ||
           (op->ztype->class != CLASS_FLOAT && IS_ONE_OF(op, &PLUS, &TIMES, &LXOR, &BXOR));
}

bool is_commutative(const Operator *op) { return IS_ONE_OF(op, &PLUS, &TIMES, &LOR, &LAND, &LXOR, &BOR, &BAND, &BXOR); }

Preference preference_of(const Operator *op) {
    const bool is_bool = op->ztype->class == CLASS_BOOL;
    if (op->formulas == &MIN || (is_bool && IS_ONE_OF(op, &LAND, &TIMES))) return PREFERS_LOWER;
    return op->formulas == &MAX || (is_bool && IS_ONE_OF(op, &LOR, &PLUS)) ? PREFERS_HIGHER : NO_PREFERENCE;
}

bool only_rounds_by_order(const Operator *op) { return IS_ONE_OF(op, &PLUS, &TIMES); }

bool picks_by_order(const Operator *op) { return IS_ONE_OF(op, &FIRST, &SECOND); }

bool keeps_first(const Operator *add, const Operator *multiply) {
    return IS_ONE_OF(add, &FIRST, &ANY) ||
           (add->formulas == &MIN && IS_ONE_OF(multiply, &FIRSTJ, &FIRSTJ1, &SECONDI, &SECONDI1));
}
