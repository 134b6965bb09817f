/* The types and operators of a run. Each new mix costs clGraphBLAS a compilation, so a run keeps to a few, and runs
 * with other palette numbers cover the rest. */
#pragma once

#include "../support/random.h"

#include <GraphBLAS.h>

typedef struct {
    const char *name;
    GrB_Type type;
    enum { UNSIGNED, SIGNED, REAL } class;
} Domain;

/* Whether every right implementation gives the same values, the same but for rounding, or any of several. */
typedef enum { EXACT, ROUNDED, ARBITRARY } Exactness;

typedef struct {
    char name[48];
    Exactness exactness;
    union {
        GrB_UnaryOp unary;
        GrB_BinaryOp binary;
        GrB_IndexUnaryOp index_unary;
        GrB_Monoid monoid;
        GrB_Semiring semiring;
    };
    bool is_positional;
    bool needs_zero; /* for its scalar: docs/conformance.md lists how DIAGINDEX differs */
} Algebra;

typedef struct {
    Domain usual, other, opaque;
    Algebra by_usual_value; /* index_unary[0] is the same for the other type */
    Algebra accum, binary[3], unary[2], index_unary[3], monoid[2], semiring[3];
} Palette;

Palette palette_new(uint64_t number);
