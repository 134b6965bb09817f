/* Operators, monoids and semirings. */
#pragma once

#include "algebra/type.h"

/* A built-in operator as an OpenCL C expression in x and y, for each class of type. It may use Wrap, an unsigned
 * type in which arithmetic wraps, and the type's `lowest` and `highest` values. */
typedef const char *const Formulas[CLASS_USER];

/* A user's function on the device. */
typedef struct {
    char *name;      /* as the user gave it */
    char symbol[32]; /* unique to its text */
    char *code;      /* OpenCL C, with its types; it may be included any number of times. NULL if there is none */
} UserFunction;

struct clgb_BinaryOp_opaque {
    GrB_Type ztype, xtype, ytype;
    Formulas *formulas; /* NULL for a user's operator */
    UserFunction user;
    GxB_binary_function host_function;
};

struct clgb_Map2Op_opaque {
    GrB_Type ztype, xtype, ytype, ptype;
    clgb_Reach reach;
    UserFunction user;
};

/* Kernels fold from the first entry, so they need no identity. */
struct clgb_Monoid_opaque {
    GrB_BinaryOp op;
    bool is_users;
};

struct clgb_Semiring_opaque {
    GrB_Monoid add;
    GrB_BinaryOp multiply;
    bool is_users;
};

static inline bool runs_on_host(GrB_BinaryOp op) { return !op->formulas && !op->user.code; }

/* Fails unless the operator can run inside a kernel. `role` names it in the message. */
GrB_Info require_on_device(GrB_BinaryOp op, const char *role);

/* The built-in plus of a built-in type. */
GrB_BinaryOp plus_of(GrB_Type type);
