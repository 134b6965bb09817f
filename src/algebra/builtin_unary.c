/* The predefined unary and index-unary operators. */
#include "algebra/operator.h"

/* clang-format off */
/*                          bool signed, unsigned, float */
static Formulas IDENTITY = {EVERY_CLASS("x")};
static Formulas ABS      = {"x", "x < 0 ? 0 - (Wrap)x : (Wrap)x", "x", "fabs(x)"};
static Formulas AINV     = {"x", "0 - (Wrap)x", "0 - (Wrap)x", "-x"};
static Formulas MINV     = {"1", "x == 0 ? highest : 1 / x", "x == 0 ? highest : 1 / x", "1 / x"};
static Formulas BNOT     = {EVERY_CLASS("~x")};
static Formulas LNOT     = {"!x"};

static Formulas VALUEEQ = {EVERY_CLASS("x == y")};
static Formulas VALUENE = {EVERY_CLASS("x != y")};
static Formulas VALUEGT = {EVERY_CLASS("x > y")};
static Formulas VALUELT = {EVERY_CLASS("x < y")};
static Formulas VALUEGE = {EVERY_CLASS("x >= y")};
static Formulas VALUELE = {EVERY_CLASS("x <= y")};

/* Indices are below 2^60, so their difference cannot overflow, as a sum with y could. */
static Formulas ROWINDEX  = {EVERY_CLASS("at.xi + y")};
static Formulas COLINDEX  = {EVERY_CLASS("at.xj + y")};
static Formulas DIAGINDEX = {EVERY_CLASS("at.xj - at.xi + y")};
static Formulas TRIL      = {EVERY_CLASS("(long)(at.xj - at.xi) <= y")};
static Formulas TRIU      = {EVERY_CLASS("(long)(at.xj - at.xi) >= y")};
static Formulas DIAG      = {EVERY_CLASS("(long)(at.xj - at.xi) == y")};
static Formulas OFFDIAG   = {EVERY_CLASS("(long)(at.xj - at.xi) != y")};
static Formulas COLLE     = {EVERY_CLASS("(long)at.xj <= y")};
static Formulas COLGT     = {EVERY_CLASS("(long)at.xj > y")};
static Formulas ROWLE     = {EVERY_CLASS("(long)at.xi <= y")};
static Formulas ROWGT     = {EVERY_CLASS("(long)at.xi > y")};

#define UNARY(public_name, NAME, T) \
    GrB_UnaryOp public_name = (GrB_UnaryOp)&(Operator){ \
        {.name = #public_name}, OPERATOR_UNARY, &type_##T, &type_##T, &type_IGNORED, .formulas = &(NAME)};
#define INDEX_UNARY(public_name, NAME, Z, X, Y, by_position) \
    GrB_IndexUnaryOp public_name = (GrB_IndexUnaryOp)&(Operator){ \
        {.name = #public_name}, OPERATOR_INDEX_UNARY, &type_##Z, &type_##X, &type_##Y, &(NAME), .positional = (by_position)};

#define TYPED(NAME, T) UNARY(GrB_##NAME##_##T, NAME, T)
#define BY_VALUE(NAME, T) INDEX_UNARY(GrB_##NAME##_##T, NAME, BOOL, T, T, false)
#define FOR_ANY_TYPE(unused, T, ctype) \
    TYPED(IDENTITY, T) TYPED(ABS, T) TYPED(AINV, T) TYPED(MINV, T) \
    BY_VALUE(VALUEEQ, T) BY_VALUE(VALUENE, T) BY_VALUE(VALUEGT, T) BY_VALUE(VALUELT, T) BY_VALUE(VALUEGE, T) \
    BY_VALUE(VALUELE, T)
CLGB_BUILTIN_TYPES(FOR_ANY_TYPE, )

#define FOR_INTEGERS(unused, T, ctype) TYPED(BNOT, T)
CLGB_INTEGER_TYPES(FOR_INTEGERS, )
UNARY(GrB_LNOT, LNOT, BOOL)

#define INDEX(NAME) \
    INDEX_UNARY(GrB_##NAME##_INT32, NAME, INT32, IGNORED, INT32, true) \
    INDEX_UNARY(GrB_##NAME##_INT64, NAME, INT64, IGNORED, INT64, true)
INDEX(ROWINDEX) INDEX(COLINDEX) INDEX(DIAGINDEX)

#define BY_POSITION(NAME) INDEX_UNARY(GrB_##NAME, NAME, BOOL, IGNORED, INT64, true)
BY_POSITION(TRIL) BY_POSITION(TRIU) BY_POSITION(DIAG) BY_POSITION(OFFDIAG)
BY_POSITION(COLLE) BY_POSITION(COLGT) BY_POSITION(ROWLE) BY_POSITION(ROWGT)
    /* clang-format on */
