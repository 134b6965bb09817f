/* The GraphBLAS C API 2.1, as far as clGraphBLAS implements it, and the GxB_ extensions it shares with
 * SuiteSparse:GraphBLAS. The specification defines the meaning of each name; docs/api.md lists what is here. */
#ifndef CLGRAPHBLAS_GRAPHBLAS_H
#define CLGRAPHBLAS_GRAPHBLAS_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define GRB_VERSION 2
#define GRB_SUBVERSION 1
#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL
#define GrB_INDEX_MAX ((GrB_Index)(1ULL << 60) - 1)
#define GxB_MAX_NAME_LEN 128

typedef uint64_t GrB_Index;
typedef struct clgb_Type_opaque *GrB_Type;
typedef struct clgb_BinaryOp_opaque *GrB_BinaryOp;
typedef struct clgb_Monoid_opaque *GrB_Monoid;
typedef struct clgb_Semiring_opaque *GrB_Semiring;
typedef struct clgb_Descriptor_opaque *GrB_Descriptor;
typedef struct clgb_Scalar_opaque *GrB_Scalar;
typedef struct clgb_Vector_opaque *GrB_Vector;
typedef struct clgb_Matrix_opaque *GrB_Matrix;

typedef enum {
    GrB_SUCCESS = 0,
    GrB_NO_VALUE = 1,
    GrB_UNINITIALIZED_OBJECT = -1,
    GrB_NULL_POINTER = -2,
    GrB_INVALID_VALUE = -3,
    GrB_INVALID_INDEX = -4,
    GrB_DOMAIN_MISMATCH = -5,
    GrB_DIMENSION_MISMATCH = -6,
    GrB_OUTPUT_NOT_EMPTY = -7,
    GrB_NOT_IMPLEMENTED = -8,
    GrB_ALREADY_SET = -9,
    GrB_PANIC = -101,
    GrB_OUT_OF_MEMORY = -102,
    GrB_INSUFFICIENT_SPACE = -103,
    GrB_INVALID_OBJECT = -104,
    GrB_INDEX_OUT_OF_BOUNDS = -105,
    GrB_EMPTY_OBJECT = -106
} GrB_Info;

typedef enum { GrB_NONBLOCKING = 0, GrB_BLOCKING = 1 } GrB_Mode;
typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;
typedef enum { GrB_OUTP = 0, GrB_MASK = 1, GrB_INP0 = 2, GrB_INP1 = 3 } GrB_Desc_Field;
typedef enum {
    GrB_DEFAULT = 0,
    GrB_REPLACE = 1,
    GrB_COMP = 2,
    GrB_TRAN = 3,
    GrB_STRUCTURE = 4,
    GrB_COMP_STRUCTURE = 6
} GrB_Desc_Value;

/* Each list calls X(argument, SUFFIX, C type) for its types. Typed names are declared through them. */
/* clang-format off */
#define CLGB_SIGNED_TYPES(X, A) X(A, INT8, int8_t) X(A, INT16, int16_t) X(A, INT32, int32_t) X(A, INT64, int64_t)
#define CLGB_UNSIGNED_TYPES(X, A) \
    X(A, UINT8, uint8_t) X(A, UINT16, uint16_t) X(A, UINT32, uint32_t) X(A, UINT64, uint64_t)
#define CLGB_INTEGER_TYPES(X, A) CLGB_SIGNED_TYPES(X, A) CLGB_UNSIGNED_TYPES(X, A)
#define CLGB_NUMERIC_TYPES(X, A) CLGB_INTEGER_TYPES(X, A) X(A, FP32, float) X(A, FP64, double)
#define CLGB_BUILTIN_TYPES(X, A) X(A, BOOL, bool) CLGB_NUMERIC_TYPES(X, A)
#define CLGB_VALUE_TYPES(X, A) CLGB_BUILTIN_TYPES(X, A) X(A, UDT, void)

/* ---- The library ---- */

/* Opens the first context of the file that CLGB_CONTEXT names; without it, the best GPU, else a CPU device. */
GrB_Info GrB_init(GrB_Mode mode);
GrB_Info GrB_finalize(void);
GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion);

/* ---- Predefined types, operators, monoids, semirings and descriptors ---- */

#define CLGB_DECLARE(unused, T, ctype)                                                                                 \
    extern GrB_Type GrB_##T;                                                                                           \
    extern GrB_BinaryOp GrB_FIRST_##T, GrB_SECOND_##T, GrB_ONEB_##T, GrB_MIN_##T, GrB_MAX_##T, GrB_PLUS_##T,           \
        GrB_MINUS_##T, GrB_TIMES_##T, GrB_DIV_##T, GrB_EQ_##T, GrB_NE_##T, GrB_GT_##T, GrB_LT_##T, GrB_GE_##T,         \
        GrB_LE_##T, GxB_ANY_##T, GxB_PAIR_##T;                                                                         \
    extern GrB_Monoid GxB_ANY_##T##_MONOID;                                                                            \
    extern GrB_Semiring GxB_ANY_FIRST_##T, GxB_ANY_SECOND_##T, GxB_ANY_PAIR_##T;
CLGB_BUILTIN_TYPES(CLGB_DECLARE, )
#undef CLGB_DECLARE

#define CLGB_DECLARE(unused, T, ctype) extern GrB_BinaryOp GrB_BOR_##T, GrB_BAND_##T, GrB_BXOR_##T, GrB_BXNOR_##T;
CLGB_INTEGER_TYPES(CLGB_DECLARE, )
#undef CLGB_DECLARE

#define CLGB_DECLARE(unused, T, ctype)                                                                                 \
    extern GrB_Monoid GrB_PLUS_MONOID_##T, GrB_TIMES_MONOID_##T, GrB_MIN_MONOID_##T, GrB_MAX_MONOID_##T;               \
    extern GrB_Semiring GrB_PLUS_TIMES_SEMIRING_##T, GrB_PLUS_MIN_SEMIRING_##T, GrB_MIN_PLUS_SEMIRING_##T,             \
        GrB_MIN_TIMES_SEMIRING_##T, GrB_MIN_MAX_SEMIRING_##T, GrB_MIN_FIRST_SEMIRING_##T,                              \
        GrB_MIN_SECOND_SEMIRING_##T, GrB_MAX_PLUS_SEMIRING_##T, GrB_MAX_TIMES_SEMIRING_##T, GrB_MAX_MIN_SEMIRING_##T,  \
        GrB_MAX_FIRST_SEMIRING_##T, GrB_MAX_SECOND_SEMIRING_##T, GxB_PLUS_FIRST_##T, GxB_PLUS_SECOND_##T,              \
        GxB_PLUS_PAIR_##T;
CLGB_NUMERIC_TYPES(CLGB_DECLARE, )
#undef CLGB_DECLARE
/* clang-format on */

extern GrB_BinaryOp GrB_LOR, GrB_LAND, GrB_LXOR, GrB_LXNOR;
extern GrB_Monoid GrB_LOR_MONOID_BOOL, GrB_LAND_MONOID_BOOL, GrB_LXOR_MONOID_BOOL, GrB_LXNOR_MONOID_BOOL;
extern GrB_Semiring GrB_LOR_LAND_SEMIRING_BOOL, GrB_LAND_LOR_SEMIRING_BOOL, GrB_LXOR_LAND_SEMIRING_BOOL,
    GrB_LXNOR_LOR_SEMIRING_BOOL;
extern GrB_Descriptor GrB_DESC_T1, GrB_DESC_T0, GrB_DESC_T0T1, GrB_DESC_C, GrB_DESC_CT1, GrB_DESC_CT0, GrB_DESC_CT0T1,
    GrB_DESC_S, GrB_DESC_ST1, GrB_DESC_ST0, GrB_DESC_ST0T1, GrB_DESC_SC, GrB_DESC_SCT1, GrB_DESC_SCT0, GrB_DESC_SCT0T1,
    GrB_DESC_R, GrB_DESC_RT1, GrB_DESC_RT0, GrB_DESC_RT0T1, GrB_DESC_RC, GrB_DESC_RCT1, GrB_DESC_RCT0, GrB_DESC_RCT0T1,
    GrB_DESC_RS, GrB_DESC_RST1, GrB_DESC_RST0, GrB_DESC_RST0T1, GrB_DESC_RSC, GrB_DESC_RSCT1, GrB_DESC_RSCT0,
    GrB_DESC_RSCT0T1;

/* ---- Your own algebra ---- */

typedef void (*GxB_binary_function)(void *z, const void *x, const void *y);

/* A type without a definition is opaque bytes. With one, its size on the device is checked against `size`. */
GrB_Info GrB_Type_new(GrB_Type *type, size_t size);
GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition);
GrB_Info GrB_Type_free(GrB_Type *type);

/* An operator runs on the device if its definition compiles there, and otherwise on the host through `function`. */
GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype);
GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype, const char *name, const char *definition);
GrB_Info GrB_BinaryOp_free(GrB_BinaryOp *op);

GrB_Info GrB_Monoid_free(GrB_Monoid *monoid);
GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply);
GrB_Info GrB_Semiring_free(GrB_Semiring *semiring);

GrB_Info GrB_Descriptor_new(GrB_Descriptor *desc);
GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, GrB_Desc_Field field, GrB_Desc_Value value);
GrB_Info GrB_Descriptor_free(GrB_Descriptor *desc);

/* ---- Scalars, vectors and matrices ---- */

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type);
GrB_Info GrB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s);
GrB_Info GrB_Scalar_clear(GrB_Scalar s);
GrB_Info GrB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s);
GrB_Info GrB_Scalar_wait(GrB_Scalar s, GrB_WaitMode mode);
GrB_Info GrB_Scalar_free(GrB_Scalar *s);

GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size);
GrB_Info GrB_Vector_dup(GrB_Vector *copy, GrB_Vector v);
GrB_Info GrB_Vector_clear(GrB_Vector v);
GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v);
GrB_Info GrB_Vector_nvals(GrB_Index *nvals, GrB_Vector v);
GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector v, GrB_Scalar s, GrB_Index i);
GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar s, GrB_Vector v, GrB_Index i);
GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index *indices, GrB_Scalar s, GrB_Index n);
GrB_Info GxB_Vector_type_name(char *name, GrB_Vector v);
GrB_Info GrB_Vector_wait(GrB_Vector v, GrB_WaitMode mode);
GrB_Info GrB_Vector_error(const char **message, GrB_Vector v);
GrB_Info GrB_Vector_free(GrB_Vector *v);

GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols);
GrB_Info GrB_Matrix_dup(GrB_Matrix *copy, GrB_Matrix A);
GrB_Info GrB_Matrix_clear(GrB_Matrix A);
GrB_Info GrB_Matrix_nrows(GrB_Index *nrows, GrB_Matrix A);
GrB_Info GrB_Matrix_ncols(GrB_Index *ncols, GrB_Matrix A);
GrB_Info GrB_Matrix_nvals(GrB_Index *nvals, GrB_Matrix A);
GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix A, GrB_Scalar s, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar s, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, GrB_Scalar s, GrB_Index n);
GrB_Info GxB_Matrix_type_name(char *name, GrB_Matrix A);
GrB_Info GrB_Matrix_wait(GrB_Matrix A, GrB_WaitMode mode);
GrB_Info GrB_Matrix_error(const char **message, GrB_Matrix A);
GrB_Info GrB_Matrix_free(GrB_Matrix *A);

/* A built-in value goes in by value, a user-defined one by address. */
#define CLGB_DECLARE(unused, T, argument)                                                                              \
    GrB_Info GrB_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, argument identity);                               \
    GrB_Info GrB_Scalar_setElement_##T(GrB_Scalar s, argument value);                                                  \
    GrB_Info GrB_Vector_setElement_##T(GrB_Vector v, argument value, GrB_Index i);                                     \
    GrB_Info GrB_Matrix_setElement_##T(GrB_Matrix A, argument value, GrB_Index i, GrB_Index j);
CLGB_BUILTIN_TYPES(CLGB_DECLARE, )
CLGB_DECLARE(, UDT, const void *)
#undef CLGB_DECLARE

/* extractTuples returns entries sorted by row, then column, and skips any array given as NULL. */
#define CLGB_DECLARE(unused, T, ctype)                                                                                 \
    GrB_Info GrB_Scalar_extractElement_##T(ctype *value, GrB_Scalar s);                                                \
    GrB_Info GrB_Vector_extractElement_##T(ctype *value, GrB_Vector v, GrB_Index i);                                   \
    GrB_Info GrB_Matrix_extractElement_##T(ctype *value, GrB_Matrix A, GrB_Index i, GrB_Index j);                      \
    GrB_Info GrB_Vector_build_##T(GrB_Vector v, const GrB_Index *indices, const ctype *values, GrB_Index n,            \
                                  GrB_BinaryOp dup);                                                                   \
    GrB_Info GrB_Matrix_build_##T(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, const ctype *values,     \
                                  GrB_Index n, GrB_BinaryOp dup);                                                      \
    GrB_Info GrB_Vector_extractTuples_##T(GrB_Index *indices, ctype *values, GrB_Index *n, GrB_Vector v);              \
    GrB_Info GrB_Matrix_extractTuples_##T(GrB_Index *rows, GrB_Index *cols, ctype *values, GrB_Index *n, GrB_Matrix A);
CLGB_VALUE_TYPES(CLGB_DECLARE, )
#undef CLGB_DECLARE

/* ---- Operations: output<mask> = accum(output, result) ---- */

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc);
GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc);
GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc);

/* GrB_{Vector,Matrix}_{eWiseAdd,eWiseMult}_{BinaryOp,Monoid,Semiring} */
#define CLGB_DECLARE(Object, Operator)                                                                                 \
    GrB_Info GrB_##Object##_eWiseAdd_##Operator(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                 \
                                                GrB_##Operator op, GrB_##Object A, GrB_##Object B,                     \
                                                GrB_Descriptor desc);                                                  \
    GrB_Info GrB_##Object##_eWiseMult_##Operator(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                \
                                                 GrB_##Operator op, GrB_##Object A, GrB_##Object B,                    \
                                                 GrB_Descriptor desc);
CLGB_DECLARE(Vector, BinaryOp)
CLGB_DECLARE(Vector, Monoid)
CLGB_DECLARE(Vector, Semiring)
CLGB_DECLARE(Matrix, BinaryOp)
CLGB_DECLARE(Matrix, Monoid)
CLGB_DECLARE(Matrix, Semiring)
#undef CLGB_DECLARE

/* As eWiseAdd, but alpha and beta stand in for a missing left and right entry. */
GrB_Info GxB_Vector_eWiseUnion(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                               GrB_Scalar alpha, GrB_Vector v, GrB_Scalar beta, GrB_Descriptor desc);
GrB_Info GxB_Matrix_eWiseUnion(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                               GrB_Scalar alpha, GrB_Matrix B, GrB_Scalar beta, GrB_Descriptor desc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#else

/* ---- The polymorphic names, for C11 ---- */

/* clang-format off */
#define CLGB_TYPE_CASES(name, declarator)                                                                     \
    bool declarator: name##_BOOL, float declarator: name##_FP32, double declarator: name##_FP64,              \
    int8_t declarator: name##_INT8, int16_t declarator: name##_INT16, int32_t declarator: name##_INT32,       \
    int64_t declarator: name##_INT64, uint8_t declarator: name##_UINT8, uint16_t declarator: name##_UINT16,   \
    uint32_t declarator: name##_UINT32, uint64_t declarator: name##_UINT64
#define CLGB_VALUE_CASES(name) CLGB_TYPE_CASES(name, ), default: name##_UDT
#define CLGB_POINTER_CASES(name) CLGB_TYPE_CASES(name, *), CLGB_TYPE_CASES(name, const *), default: name##_UDT
#define CLGB_OPERATOR_CASES(name) GrB_Semiring: name##_Semiring, GrB_Monoid: name##_Monoid, default: name##_BinaryOp

#define GrB_Monoid_new(monoid, op, identity) \
    _Generic((identity), CLGB_VALUE_CASES(GrB_Monoid_new))(monoid, op, identity)
#define GrB_Scalar_setElement(s, x) _Generic((x), CLGB_VALUE_CASES(GrB_Scalar_setElement))(s, x)
#define GrB_Vector_setElement(v, x, i) \
    _Generic((x), GrB_Scalar: GrB_Vector_setElement_Scalar, CLGB_VALUE_CASES(GrB_Vector_setElement))(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) \
    _Generic((x), GrB_Scalar: GrB_Matrix_setElement_Scalar, CLGB_VALUE_CASES(GrB_Matrix_setElement))(A, x, i, j)
#define GrB_Scalar_extractElement(x, s) _Generic((x), CLGB_POINTER_CASES(GrB_Scalar_extractElement))(x, s)
#define GrB_Vector_extractElement(x, v, i) \
    _Generic((x), GrB_Scalar: GrB_Vector_extractElement_Scalar, CLGB_POINTER_CASES(GrB_Vector_extractElement))(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
    _Generic((x), GrB_Scalar: GrB_Matrix_extractElement_Scalar, \
             CLGB_POINTER_CASES(GrB_Matrix_extractElement))(x, A, i, j)
#define GrB_Vector_build(v, indices, values, n, dup) \
    _Generic((values), CLGB_POINTER_CASES(GrB_Vector_build))(v, indices, values, n, dup)
#define GrB_Matrix_build(A, rows, cols, values, n, dup) \
    _Generic((values), CLGB_POINTER_CASES(GrB_Matrix_build))(A, rows, cols, values, n, dup)
#define GrB_Vector_extractTuples(indices, values, n, v) \
    _Generic((values), CLGB_POINTER_CASES(GrB_Vector_extractTuples))(indices, values, n, v)
#define GrB_Matrix_extractTuples(rows, cols, values, n, A) \
    _Generic((values), CLGB_POINTER_CASES(GrB_Matrix_extractTuples))(rows, cols, values, n, A)

#define GrB_eWiseAdd(C, mask, accum, op, A, B, desc)                                    \
    _Generic((C), GrB_Vector: _Generic((op), CLGB_OPERATOR_CASES(GrB_Vector_eWiseAdd)), \
                  GrB_Matrix: _Generic((op), CLGB_OPERATOR_CASES(GrB_Matrix_eWiseAdd)))(C, mask, accum, op, A, B, desc)
#define GrB_eWiseMult(C, mask, accum, op, A, B, desc)                                    \
    _Generic((C), GrB_Vector: _Generic((op), CLGB_OPERATOR_CASES(GrB_Vector_eWiseMult)), \
                  GrB_Matrix: _Generic((op), CLGB_OPERATOR_CASES(GrB_Matrix_eWiseMult)))(C, mask, accum, op, A, B, desc)
#define GxB_eWiseUnion(C, ...) \
    _Generic((C), GrB_Vector: GxB_Vector_eWiseUnion, GrB_Matrix: GxB_Matrix_eWiseUnion)(C, __VA_ARGS__)

#define GrB_wait(object, mode) \
    _Generic((object), GrB_Scalar: GrB_Scalar_wait, GrB_Vector: GrB_Vector_wait, GrB_Matrix: GrB_Matrix_wait)(object, mode)
#define GrB_error(message, object) \
    _Generic((object), GrB_Vector: GrB_Vector_error, GrB_Matrix: GrB_Matrix_error)(message, object)
#define GrB_free(object)                                                                                        \
    _Generic((object), GrB_Type *: GrB_Type_free, GrB_BinaryOp *: GrB_BinaryOp_free, GrB_Monoid *: GrB_Monoid_free, \
             GrB_Semiring *: GrB_Semiring_free, GrB_Descriptor *: GrB_Descriptor_free,                          \
             GrB_Scalar *: GrB_Scalar_free, GrB_Vector *: GrB_Vector_free, GrB_Matrix *: GrB_Matrix_free)(object)
/* clang-format on */

#endif
#endif
