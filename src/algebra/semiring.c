/* Users' monoids and semirings. */
#include "algebra/operator.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    struct clgb_Monoid_opaque monoid;
    _Alignas(max_align_t) char values[]; /* the identity, and the terminal value */
} UserMonoid;

GrB_Info check_folds(const Operator *op) {
    if (op->positional) return FAIL(GrB_DOMAIN_MISMATCH, "a positional operator cannot fold values");
    if (op->xtype == op->ztype && op->ytype == op->ztype) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "folding needs one type, but the operator maps %s and %s to %s", op->xtype->name,
                op->ytype->name, op->ztype->name);
}

/* A terminal value only allows a fold to stop early, and no kernel does. */
static GrB_Info monoid_new(GrB_Monoid *monoid, const Operator *op, GrB_Type type, const void *identity,
                           const void *terminal, bool has_terminal) {
    REQUIRE(monoid, "the output");
    *monoid = NULL;
    REQUIRE(op, "the operator");
    REQUIRE(identity, "the identity");
    REQUIRE(terminal, "the terminal value");
    TRY(check_folds(op));
    TRY(resolve_value_type(&type, op->ztype));
    if (type != op->ztype)
        return FAIL(GrB_DOMAIN_MISMATCH, "the identity has type %s, and the operator %s", type->name, op->ztype->name);
    UserMonoid *user = malloc(sizeof *user + 2 * type->size);
    if (!user) return OUT_OF_HOST_MEMORY();
    user->monoid =
        (struct clgb_Monoid_opaque){{.is_users = true},
                                    op,
                                    memcpy(user->values, identity, type->size),
                                    has_terminal ? memcpy(user->values + type->size, terminal, type->size) : NULL};
    *monoid = &user->monoid;
    return GrB_SUCCESS;
}

#define MONOID_NEW(P, T, argument, ADDRESS)                                                                            \
    GrB_Info P##_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, argument identity) {                              \
        return error_in(__func__,                                                                                      \
                        monoid_new(monoid, OPERATOR(op), P##_##T, ADDRESS identity, ADDRESS identity, false));         \
    }                                                                                                                  \
    GrB_Info GxB_Monoid_terminal_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, argument identity, argument terminal) {  \
        return error_in(__func__,                                                                                      \
                        monoid_new(monoid, OPERATOR(op), P##_##T, ADDRESS identity, ADDRESS terminal, true));          \
    }
FOR_VALUE_ARGUMENTS(MONOID_NEW)

GrB_Info GrB_Monoid_free(GrB_Monoid *monoid) {
    if (monoid && object_free(*monoid)) *monoid = NULL;
    return GrB_SUCCESS;
}

static GrB_Info semiring_new(GrB_Semiring *semiring, GrB_Monoid add, const Operator *multiply) {
    REQUIRE(semiring, "the output");
    *semiring = NULL;
    REQUIRE(add, "the monoid");
    REQUIRE(multiply, "the multiplication");
    if (multiply->ztype != add->op->ztype)
        return FAIL(GrB_DOMAIN_MISMATCH, "the multiplication gives %s, but the monoid works on %s",
                    multiply->ztype->name, add->op->ztype->name);
    *semiring = malloc(sizeof **semiring);
    if (!*semiring) return OUT_OF_HOST_MEMORY();
    **semiring = (struct clgb_Semiring_opaque){{.is_users = true}, add, multiply};
    return GrB_SUCCESS;
}

GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
    return error_in(__func__, semiring_new(semiring, add, OPERATOR(multiply)));
}

GrB_Info GrB_Semiring_free(GrB_Semiring *semiring) {
    if (semiring && object_free(*semiring)) *semiring = NULL;
    return GrB_SUCCESS;
}
