/* Users' monoids and semirings. */
#include "algebra/operator.h"

#include <stdlib.h>

static GrB_Info monoid_new(GrB_Monoid *monoid, GrB_BinaryOp op, GrB_Type type, const void *identity) {
    REQUIRE(monoid, "the output");
    *monoid = NULL;
    REQUIRE(op, "the operator");
    REQUIRE(identity, "the identity");
    if (op->xtype != op->ztype || op->ytype != op->ztype)
        return FAIL(GrB_DOMAIN_MISMATCH, "a monoid needs one type, but the operator maps %s and %s to %s",
                    op->xtype->name, op->ytype->name, op->ztype->name);
    TRY(resolve_value_type(&type, op->ztype));
    if (type != op->ztype)
        return FAIL(GrB_DOMAIN_MISMATCH, "the identity has type %s, and the operator %s", type->name, op->ztype->name);
    *monoid = malloc(sizeof **monoid);
    if (!*monoid) return OUT_OF_HOST_MEMORY();
    **monoid = (struct clgb_Monoid_opaque){.op = op, .is_users = true};
    return GrB_SUCCESS;
}

#define MONOID_NEW(unused, T, ctype)                                                                                   \
    GrB_Info GrB_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, ctype identity) {                                 \
        return error_in(__func__, monoid_new(monoid, op, GrB_##T, &identity));                                         \
    }
CLGB_BUILTIN_TYPES(MONOID_NEW, )

GrB_Info GrB_Monoid_new_UDT(GrB_Monoid *monoid, GrB_BinaryOp op, const void *identity) {
    return error_in(__func__, monoid_new(monoid, op, GrB_UDT, identity));
}

GrB_Info GrB_Monoid_free(GrB_Monoid *monoid) {
    if (!monoid || !*monoid || !(*monoid)->is_users) return GrB_SUCCESS;
    free(*monoid);
    *monoid = NULL;
    return GrB_SUCCESS;
}

static GrB_Info semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
    REQUIRE(semiring, "the output");
    *semiring = NULL;
    REQUIRE(add, "the monoid");
    REQUIRE(multiply, "the multiplication");
    if (multiply->ztype != add->op->ztype)
        return FAIL(GrB_DOMAIN_MISMATCH, "the multiplication gives %s, but the monoid works on %s",
                    multiply->ztype->name, add->op->ztype->name);
    *semiring = malloc(sizeof **semiring);
    if (!*semiring) return OUT_OF_HOST_MEMORY();
    **semiring = (struct clgb_Semiring_opaque){.add = add, .multiply = multiply, .is_users = true};
    return GrB_SUCCESS;
}

GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
    return error_in(__func__, semiring_new(semiring, add, multiply));
}

GrB_Info GrB_Semiring_free(GrB_Semiring *semiring) {
    if (!semiring || !*semiring || !(*semiring)->is_users) return GrB_SUCCESS;
    free(*semiring);
    *semiring = NULL;
    return GrB_SUCCESS;
}
