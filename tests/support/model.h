/* The reference: GraphBLAS in plain loops over dense arrays. It shares no code with the library. */
#pragma once

#include <clgraphblas.h>

/* Holds any value of any built-in type exactly. */
typedef long double Number;

#define TYPE_CODE(unused, T, ctype) T,
typedef enum { CLGB_BUILTIN_TYPES(TYPE_CODE, ) TYPE_COUNT } Type;
#undef TYPE_CODE

typedef enum {
    FIRST,
    SECOND,
    ONEB,
    MIN,
    MAX,
    PLUS,
    MINUS,
    TIMES,
    DIV,
    EQ,
    NE,
    GT,
    LT,
    GE,
    LE,
    BOR,
    BAND,
    BXOR,
    BXNOR,
    OP_COUNT,
    NO_OP
} OpName;

typedef struct {
    OpName name;
    Type type;
} Op;

extern const char *const type_names[TYPE_COUNT];
extern const char *const op_names[OP_COUNT];

static inline bool is_real(Type type) { return type == FP32 || type == FP64; }
static inline Type result_type(Op op) { return op.name >= EQ && op.name <= LE ? BOOL : op.type; }
Number lowest_of(Type type);
Number highest_of(Type type);

Number model_cast(Type to, Type from, Number value);
/* x and y already have the operator's type. */
Number model_apply(Op op, Number x, Number y);

/* A vector has one row. */
typedef struct {
    Type type;
    size_t nrows, ncols;
    bool *present;
    Number *values;
} Dense;

Dense dense_new(Type type, size_t nrows, size_t ncols);
Dense dense_copy(const Dense *original);
void dense_free(Dense *dense);

static inline size_t dense_size(const Dense *dense) { return dense->nrows * dense->ncols; }
static inline void dense_set(Dense *dense, size_t position, Number value) {
    dense->present[position] = true;
    dense->values[position] = value;
}

typedef struct {
    bool has_mask, structural, complement, replace;
    Op accum;
} WriteRule;

bool model_admits(const Dense *mask, WriteRule rule, size_t position);
/* output<mask> = accum(output, result) */
Dense model_write(const Dense *output, const Dense *mask, WriteRule rule, const Dense *result);
