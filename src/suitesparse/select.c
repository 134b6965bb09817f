/* GxB_select, as GrB_select with the index-unary operator that took each one's place. */
#include "storage/container.h"
#include "storage/scalar.h"

struct clgb_SelectOp_opaque {
    Object object;
    const GrB_IndexUnaryOp *by_position;
    const Formula *comparison; /* of the value, if there is no such operator */
    bool with_zero;            /* and not with the thunk */
};

#define SELECT_OP(NAME, ...)                                                                                           \
    GxB_SelectOp GxB_##NAME = &(struct clgb_SelectOp_opaque){{.name = "GxB_" #NAME}, __VA_ARGS__};
#define BY_POSITION(NAME) SELECT_OP(NAME, &GrB_##NAME, NULL, false)
#define BY_VALUE(NAME, ZERO)                                                                                           \
    SELECT_OP(NAME##_THUNK, NULL, &formula_##NAME, false) SELECT_OP(ZERO, NULL, &formula_##NAME, true)
BY_POSITION(TRIL)
BY_POSITION(TRIU)
BY_POSITION(DIAG)
BY_POSITION(OFFDIAG)
BY_VALUE(NE, NONZERO)
BY_VALUE(EQ, EQ_ZERO)
BY_VALUE(GT, GT_ZERO)
BY_VALUE(GE, GE_ZERO)
BY_VALUE(LT, LT_ZERO)
BY_VALUE(LE, LE_ZERO)

/* `compare` is room for the successor. */
static GrB_Info successor_of(Scope *scope, GxB_SelectOp op, void *A, Operator *compare, GrB_IndexUnaryOp *successor,
                             GrB_Scalar *thunk) {
    static const int64_t zero;
    GrB_Type type;
    GrB_Index nrows, ncols;
    REQUIRE(op, "the operator");
    REQUIRE(A, "the input");
    shape_as_matrix(A, &type, &nrows, &ncols);
    if (op->comparison && (type->class == CLASS_USER || !op->comparison->text[type->class]))
        return FAIL(GrB_DOMAIN_MISMATCH, "%s cannot compare values of type %s", op->object.name, type->name);
    *compare = (Operator){.kind = OPERATOR_INDEX_UNARY, &type_BOOL, type, type, op->comparison};
    *successor = op->comparison ? (GrB_IndexUnaryOp)compare : *op->by_position;
    return *thunk && !op->with_zero ? GrB_SUCCESS : scalar_scratch(scope, &type_INT64, &zero, thunk);
}

#define SELECT(Kind)                                                                                                   \
    GrB_Info GxB_##Kind##_select(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_##Kind A,     \
                                 GrB_Scalar thunk, GrB_Descriptor desc) {                                              \
        Operator compare;                                                                                              \
        GrB_IndexUnaryOp successor;                                                                                    \
        OPEN_SCOPE(__func__);                                                                                          \
        GrB_Info info = successor_of(&scope, op, A, &compare, &successor, &thunk);                                     \
        if (info == GrB_SUCCESS) info = GrB_##Kind##_select_Scalar(C, mask, accum, successor, A, thunk, desc);         \
        return object_close(&scope, C, info);                                                                          \
    }
SELECT(Vector)
SELECT(Matrix)

static GrB_Info any_type(GrB_Type *type, GxB_SelectOp op) {
    REQUIRE(type, "the output");
    REQUIRE(op, "the operator");
    *type = NULL;
    return GrB_SUCCESS;
}

GrB_Info GxB_SelectOp_xtype(GrB_Type *type, GxB_SelectOp op) { return error_in(__func__, any_type(type, op)); }
GrB_Info GxB_SelectOp_ttype(GrB_Type *type, GxB_SelectOp op) { return error_in(__func__, any_type(type, op)); }
