/* Generated cases, and the shrinking of one that fails. */
#pragma once

#include "bridge.h"
#include "harness.h"

enum { OUTPUT, MASK, LEFT, RIGHT, ROLES };

/* A case has up to four dimensions, and each side of an operand runs along one of them. A vector's rows have none. */
typedef enum { NO_AXIS, AXIS_M, AXIS_N, AXIS_K, AXIS_L, AXES } Axis;

typedef struct {
    Axis rows, cols;
    Type type;
} Form;

typedef struct {
    Form form;
    Dense dense;
    Placement placement;
} Operand;

typedef struct {
    Operand operands[ROLES];
    WriteRule rule;
    int output_is;  /* OUTPUT, or the role of an input that is passed as the output too */
    size_t variant; /* the property's own choices */
    uint64_t seed;  /* for whatever else the property draws */
    size_t context;
} Case;

typedef struct {
    size_t trials;
    /* Sets the variant, the operands' forms, and the accumulator to use if the case has one. Returns whether the case
     * may have huge dimensions. Each distinct choice costs compilations, so `few_variants` asks it to keep to the first
     * few. */
    bool (*choose)(Random *random, bool few_variants, Case *c);
    /* NULL if the library agrees with the model, otherwise how it differs. */
    const char *(*check)(const Case *c);
    const char *(*variant_name)(size_t variant);
} Property;

void check_property(const Property *property);
/* Reduces a failing case until nothing more can go. */
void shrink(const Property *property, Case *c);
/* A case that is not `varied` keeps to a few variants and 32-bit indices, and so seldom needs a new program. */
Case generate_case(const Property *property, uint64_t seed, bool varied);
void case_free(Case *c);

/* The library's side of a case. */
typedef struct {
    Object objects[ROLES];
    GrB_BinaryOp accum;
    GrB_Descriptor desc;
} Call;

Call call_open(const Case *c, bool transpose_first, bool transpose_second);
/* Compares the output with the model's write of `result`, and the inputs with themselves; frees `result` and the call.
 */
const char *call_close(const Case *c, Call *call, GrB_Info info, Dense *result);
