/* Any object, as GrB_get and GxB_print see it. */
#pragma once

#include "algebra/operator.h"

#define KIND_CONSTANT(unused, Kind) KIND_##Kind,
typedef enum {
    CLGB_OBJECT_KINDS(KIND_CONSTANT, ) KIND_IndexBinaryOp,
    KIND_SelectOp,
    KIND_Context,
    KIND_Global
} ObjectKind;
#undef KIND_CONSTANT

typedef struct {
    ObjectKind kind;
    Object *object;
    GrB_Type type;      /* of a collection's entries, or the type itself; or NULL */
    const Operator *op; /* the operator, a monoid's, or a semiring's multiplication; or NULL */
    bool runs_on_host;
} Subject;

/* `handle` may be NULL. */
Subject subject_of(ObjectKind kind, void *handle);

static inline bool is_collection(ObjectKind kind) {
    return kind == KIND_Scalar || kind == KIND_Vector || kind == KIND_Matrix;
}
