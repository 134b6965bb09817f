/* Operators, monoids and semirings. */
#pragma once

#include "algebra/formula.h"

typedef enum {
    OPERATOR_UNARY,
    OPERATOR_BINARY,
    OPERATOR_INDEX_UNARY,
    OPERATOR_INDEX_BINARY,
    OPERATOR_MAP2
} OperatorKind;

/* What the handle of any operator points to. To kernels, each is a function of x and y that may ignore either. */
typedef struct {
    Object object;
    OperatorKind kind;
    GrB_Type ztype, xtype, ytype;
    const Formula *formula; /* NULL for a user's operator */
    bool positional;        /* it may look at its operands' rows and columns */
    bool can_fail;
    bool regroups;                /* set in a copy of a monoid's operator, whose sums may round in any grouping */
    const Definition *definition; /* of a user's operator that runs on the device */
    union {
        GxB_unary_function unary;
        GxB_binary_function binary;
        GxB_index_unary_function index_unary;
        GxB_index_binary_function index_binary;
    } host;
    GrB_Type ptype;    /* of a map2 function's parameter, where it may be NULL; or of theta */
    const void *theta; /* of a binary operator that was made from an index-binary one */
    clgb_Reach reach;
    bool always_gives; /* an entry, wherever a map2 function is called */
} Operator;

#define OPERATOR(handle)                                                                                               \
    ((const Operator *)_Generic((handle), GrB_UnaryOp                                                                  \
                                : (handle), GrB_BinaryOp                                                               \
                                : (handle), GrB_IndexUnaryOp                                                           \
                                : (handle), GxB_IndexBinaryOp                                                          \
                                : (handle), clgb_Map2Op                                                                \
                                : (handle)))

/* Most kernels fold from the first entry, and need no identity. */
struct clgb_Monoid_opaque {
    Object object;
    const Operator *op;
    const void *identity, *terminal; /* the second may be NULL */
};

struct clgb_Semiring_opaque {
    Object object;
    GrB_Monoid add;
    const Operator *multiply;
};

static inline bool runs_on_host(const Operator *op) { return op && !op->formula && !op->definition; }
/* Whether a needless call could be noticed, so that the operator must see only what the mask admits. */
static inline bool is_guarded(const Operator *op) { return op && (op->can_fail || runs_on_host(op)); }

static inline void trace_host(const Operator *op, uint64_t start, uint64_t values) {
    static const char *const kinds[] = {"unary function pointer", "binary function pointer",
                                        "index-unary function pointer", "index-binary function pointer"};
    trace_span("host", kinds[op->kind], start, values);
}

/* A semiring, as a product uses it. */
typedef struct {
    const Operator *add, *multiply;
    bool flipped;         /* the product is x' * A', so the multiplication takes x's value first */
    const void *identity; /* of the addition; or NULL */
} Semiring;

static inline bool semiring_runs_on_host(Semiring semiring) {
    return runs_on_host(semiring.add) || runs_on_host(semiring.multiply);
}
static inline bool semiring_is_guarded(Semiring semiring) {
    return is_guarded(semiring.add) || is_guarded(semiring.multiply);
}

static inline Operator regrouping(const Operator *add) {
    Operator copy = *add;
    copy.regroups = !is_guarded(add);
    return copy;
}

/* The operators that an argument of each kind stands for; NULL for NULL. */
static inline const Operator *add_of_BinaryOp(GrB_BinaryOp op) { return OPERATOR(op); }
static inline const Operator *add_of_Monoid(GrB_Monoid monoid) { return monoid ? monoid->op : NULL; }
static inline const Operator *add_of_Semiring(GrB_Semiring semiring) { return semiring ? semiring->add->op : NULL; }
static inline const Operator *multiply_of_Semiring(GrB_Semiring semiring) {
    return semiring ? semiring->multiply : NULL;
}
#define multiply_of_BinaryOp add_of_BinaryOp
#define multiply_of_Monoid add_of_Monoid

/* Fails unless the operator can fold values: it has one type, and is not positional. */
GrB_Info check_folds(const Operator *op);

/* Once a user's operator has its name and text, it runs on the device, unless they do not compile and it has a
 * function. */
GrB_Info operator_take_text(Scope *scope, Operator *op);
/* A binary operator from an index-binary one, and a value of its `ptype`. */
GrB_Info operator_bind_theta(Scope *scope, GrB_BinaryOp *result, const Operator *indexed, const void *theta);

/* As queries give it. A predefined positional binary operator claims its result's type, as SuiteSparse's do. */
static inline GrB_Type operand_type(const Operator *op, bool second) {
    const bool claims_result =
        op->formula && op->positional && (op->kind == OPERATOR_BINARY || (op->kind == OPERATOR_UNARY && !second));
    return claims_result ? op->ztype : second ? op->ytype : op->xtype;
}

/* traits.c */
bool reads_operand(const Operator *op, bool second);
bool is_idempotent(const Operator *op);
/* Whether a fold may be grouped in any way: it regroups, or every grouping gives the very same bits. */
bool is_associative(const Operator *op);
/* Whether its grouping changes nothing but rounding. */
bool only_rounds_by_order(const Operator *op);
/* Whether it picks the lower or the higher of its operands. */
typedef enum { NO_PREFERENCE, PREFERS_LOWER, PREFERS_HIGHER } Preference;
Preference preference_of(const Operator *op);
/* Whether it is known to commute, to the bit. */
bool is_commutative(const Operator *op);
/* Whether every order and grouping gives the very same bits. */
bool folds_in_any_order(const Operator *op);
/* Whether it is first or second, which serve as monoids though they do not commute. */
bool picks_by_order(const Operator *op);
/* Whether a fold of products by rising inner index always gives the first of them. */
bool keeps_first(const Operator *add, const Operator *multiply);

typedef struct {
    uint64_t words[2];
} Identity;
/* Whether a fold may start from one: it is known, it fits, and the addition does not just pick by position. */
bool has_identity(Semiring semiring);
/* For a semiring that has one. Adding it leaves even a negative zero or a NaN as it is. */
Identity exact_identity(Semiring semiring);

/* The plus of a built-in type, or of the complex one. */
const Operator *plus_of(GrB_Type type);
/* An operand that a predefined operator ignores may have any type. Replaces the operator, if need be, by one that says
 * so. A type may be NULL. */
GrB_Info fit_operands(Scope *scope, const Operator **op, GrB_Type x, GrB_Type y);
/* z = x, for x of any type. */
Operator first_of(GrB_Type type);
