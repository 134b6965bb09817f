/* Defines the objects of predefined.h. */
#include "algebra/operator.h"

#include <math.h>

/* clang-format off */
#define CONSTANTS(T, ctype, lowest, highest) \
    static const ctype value_zero_##T = 0, value_one_##T = 1, value_lowest_##T = (lowest), value_highest_##T = (highest);
CONSTANTS(INT8, int8_t, INT8_MIN, INT8_MAX)     CONSTANTS(UINT8, uint8_t, 0, UINT8_MAX)
CONSTANTS(INT16, int16_t, INT16_MIN, INT16_MAX) CONSTANTS(UINT16, uint16_t, 0, UINT16_MAX)
CONSTANTS(INT32, int32_t, INT32_MIN, INT32_MAX) CONSTANTS(UINT32, uint32_t, 0, UINT32_MAX)
CONSTANTS(INT64, int64_t, INT64_MIN, INT64_MAX) CONSTANTS(UINT64, uint64_t, 0, UINT64_MAX)
CONSTANTS(FP32, float, -INFINITY, INFINITY)     CONSTANTS(FP64, double, -INFINITY, INFINITY)
static const bool value_zero_BOOL = false, value_one_BOOL = true;
static const GxB_FC32_t value_zero_FC32 = 0, value_one_FC32 = 1;
static const GxB_FC64_t value_zero_FC64 = 0, value_one_FC64 = 1;
#define ADDRESS_none(T) NULL
#define ADDRESS_zero(T) &value_zero##T
#define ADDRESS_one(T) &value_one##T
#define ADDRESS_lowest(T) &value_lowest##T
#define ADDRESS_highest(T) &value_highest##T

#define KIND_OF_UnaryOp OPERATOR_UNARY
#define KIND_OF_BinaryOp OPERATOR_BINARY
#define KIND_OF_IndexUnaryOp OPERATOR_INDEX_UNARY
#define HANDLE_UnaryOp(id) (GrB_UnaryOp)&op##id
#define HANDLE_BinaryOp(id) (GrB_BinaryOp)&op##id
#define HANDLE_IndexUnaryOp(id) (GrB_IndexUnaryOp)&op##id
#define HANDLE_Monoid(id) &monoid##id
#define HANDLE_Semiring(id) &semiring##id

#define CLGB_ALIAS_ROW(Kind, public, id) GrB_##Kind public = HANDLE_##Kind(id);
#define OPERATOR_ROW(Kind, public, id, F, z, x, y, by_place) \
    extern const Formula formula##F; /* NOLINT(readability-redundant-declaration) */ \
    static Operator op##id = {{.name = #public}, KIND_OF_##Kind, &type##z, &type##x, &type##y, &formula##F, \
                              .positional = (by_place)}; \
    CLGB_ALIAS_ROW(Kind, public, id)
#define CLGB_UNARY_ROW(public, id, F, z, x) OPERATOR_ROW(UnaryOp, public, id, F, z, x, _IGNORED, false)
#define CLGB_BINARY_ROW(public, id, F, z, x, y) OPERATOR_ROW(BinaryOp, public, id, F, z, x, y, false)
#define CLGB_POSITIONAL_ROW(Kind, public, id, F, z, y) OPERATOR_ROW(Kind, public, id, F, z, _IGNORED, y, true)
#define CLGB_BY_VALUE_ROW(public, F, x) OPERATOR_ROW(IndexUnaryOp, public, _VALUE##F##x, F, _BOOL, x, x, false)
#define CLGB_MONOID_ROW(public, id, operation, T, identity, terminal) \
    static struct clgb_Monoid_opaque monoid##id = \
        {{.name = #public}, &op##operation, ADDRESS##identity(T), ADDRESS##terminal(T)}; \
    CLGB_ALIAS_ROW(Monoid, public, id)
#define CLGB_SEMIRING_ROW(public, add, multiply) \
    static struct clgb_Semiring_opaque semiring##add##multiply = {{.name = #public}, &monoid##add, &op##multiply}; \
    CLGB_ALIAS_ROW(Semiring, public, add##multiply)
#include <predefined.h>

#define RETURN_PLUS(unused, T, ctype) if (type == &type_##T) return &op_PLUS_##T;

const Operator *plus_of(GrB_Type type) {
    CLGB_BUILTIN_TYPES(RETURN_PLUS, )
    CLGB_COMPLEX_TYPES(RETURN_PLUS, )
    return OPERATOR(clgb_PLUS_COMPLEX);
}
/* clang-format on */

/* No type casts to its own, so any call but build refuses it. */
static struct clgb_Type_opaque type_of_repeats = {
    .size = 1, CLASS_USER, .name = "GxB_IGNORE_DUP, which only build takes"};
GrB_BinaryOp GxB_IGNORE_DUP =
    (GrB_BinaryOp) & (Operator){{.name = "GxB_IGNORE_DUP"}, OPERATOR_BINARY,  &type_of_repeats,
                                &type_of_repeats,           &type_of_repeats, .formula = &formula_SECOND};
