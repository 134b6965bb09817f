#include "storage/scalar.h"

static GrB_Info bind(Scope *scope, GrB_BinaryOp *op, const Operator *indexed, GrB_Scalar theta) {
    REQUIRE(op, "the output");
    *op = NULL;
    REQUIRE(indexed, "the operator");
    REQUIRE(theta, "theta");
    TRY(check_cast(indexed->ptype, theta->type, "theta"));
    TRY(scalar_fetch(theta));
    if (!theta->has_value) return FAIL(GrB_EMPTY_OBJECT, "theta holds no value");
    void *value = scope_array(scope, 1, indexed->ptype->size);
    if (!value) return GrB_OUT_OF_MEMORY;
    cast_value(indexed->ptype, value, theta->type, theta->value);
    return operator_bind_theta(scope, op, indexed, value);
}

GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp indexed, GrB_Scalar theta) {
    RETURN_SCOPED(NULL, bind(&scope, op, OPERATOR(indexed), theta));
}
