/* The GraphBLAS C API 2.1, and the GxB_ extensions it shares with
 * SuiteSparse:GraphBLAS (more are in extensions.h). The specification defines the meaning of each name;
 * docs/conformance.md lists the departures.
 */
#ifndef CLGRAPHBLAS_GRAPHBLAS_H
#define CLGRAPHBLAS_GRAPHBLAS_H

/* Programs written for SuiteSparse rely on its header to include these. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C++" {
#include <complex>
}
typedef std::complex<float> GxB_FC32_t;
typedef std::complex<double> GxB_FC64_t;
#define GxB_CMPLXF(re, im) GxB_FC32_t((float)(re), (float)(im))
#define GxB_CMPLX(re, im) GxB_FC64_t((double)(re), (double)(im))
extern "C" {
#else
typedef float _Complex GxB_FC32_t;
typedef double _Complex GxB_FC64_t;
#define GxB_CMPLXF(re, im) __builtin_complex((float)(re), (float)(im))
#define GxB_CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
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
typedef struct clgb_UnaryOp_opaque *GrB_UnaryOp;
typedef struct clgb_BinaryOp_opaque *GrB_BinaryOp;
typedef struct clgb_IndexUnaryOp_opaque *GrB_IndexUnaryOp;
typedef struct clgb_Monoid_opaque *GrB_Monoid;
typedef struct clgb_Semiring_opaque *GrB_Semiring;
typedef struct clgb_Descriptor_opaque *GrB_Descriptor;
typedef struct clgb_Scalar_opaque *GrB_Scalar;
typedef struct clgb_Vector_opaque *GrB_Vector;
typedef struct clgb_Matrix_opaque *GrB_Matrix;
typedef struct clgb_Global_opaque *GrB_Global;
typedef struct clgb_IndexBinaryOp_opaque *GxB_IndexBinaryOp;
typedef struct clgb_SelectOp_opaque *GxB_SelectOp;
typedef struct clgb_Hints_opaque *GxB_Context;

typedef enum {
    GrB_SUCCESS = 0,
    GrB_NO_VALUE = 1,
    GxB_EXHAUSTED = 7089,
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
    GrB_EMPTY_OBJECT = -106,
    GxB_JIT_ERROR = -1001 /* never returned */
} GrB_Info;

typedef enum { GrB_NONBLOCKING = 0, GrB_BLOCKING = 1, GxB_BLOCKING_GPU = 7098, GxB_NONBLOCKING_GPU = 7099 } GrB_Mode;
typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;
typedef enum {
    GrB_OUTP = 0,
    GrB_MASK = 1,
    GrB_INP0 = 2,
    GrB_INP1 = 3,
    GxB_AxB_METHOD = 7090,
    GxB_SORT = 7091,
    GxB_COMPRESSION = 7092,
    GxB_IMPORT = 7093,
    GxB_ROWINDEX_LIST = 7094,
    GxB_COLINDEX_LIST = 7095,
    GxB_VALUE_LIST = 7096
} GrB_Desc_Field;
typedef enum {
    GrB_DEFAULT = 0,
    GrB_REPLACE = 1,
    GrB_COMP = 2,
    GrB_TRAN = 3,
    GrB_STRUCTURE = 4,
    GrB_COMP_STRUCTURE = 6,
    GxB_DEFAULT = 0,
    GxB_USE_VALUES = 0,
    GxB_USE_INDICES = 7060,
    GxB_IS_STRIDE = 7061,
    GxB_SECURE_IMPORT = 7080,
    GxB_AxB_GUSTAVSON = 7081,
    GxB_AxB_DOT = 7083,
    GxB_AxB_HASH = 7084,
    GxB_AxB_SAXPY = 7085,
    CLGB_PUSH = 9001,
    CLGB_PULL = 9002
} GrB_Desc_Value;

typedef enum { GrB_CSR_FORMAT = 0, GrB_CSC_FORMAT = 1, GrB_COO_FORMAT = 2 } GrB_Format;
typedef enum { GrB_ROWMAJOR = 0, GrB_COLMAJOR = 1, GrB_BOTH = 2, GrB_UNKNOWN = 3 } GrB_Orientation;

typedef enum {
    GrB_UDT_CODE = 0,
    GrB_BOOL_CODE = 1,
    GrB_INT8_CODE = 2,
    GrB_UINT8_CODE = 3,
    GrB_INT16_CODE = 4,
    GrB_UINT16_CODE = 5,
    GrB_INT32_CODE = 6,
    GrB_UINT32_CODE = 7,
    GrB_INT64_CODE = 8,
    GrB_UINT64_CODE = 9,
    GrB_FP32_CODE = 10,
    GrB_FP64_CODE = 11,
    GxB_FC32_CODE = 7070,
    GxB_FC64_CODE = 7071
} GrB_Type_Code;

typedef enum {
    GrB_OUTP_FIELD = 0,
    GrB_MASK_FIELD = 1,
    GrB_INP0_FIELD = 2,
    GrB_INP1_FIELD = 3,
    GrB_NAME = 10,
    GrB_LIBRARY_VER_MAJOR = 11,
    GrB_LIBRARY_VER_MINOR = 12,
    GrB_LIBRARY_VER_PATCH = 13,
    GrB_API_VER_MAJOR = 14,
    GrB_API_VER_MINOR = 15,
    GrB_API_VER_PATCH = 16,
    GrB_BLOCKING_MODE = 17,
    GrB_STORAGE_ORIENTATION_HINT = 100,
    GrB_EL_TYPE_CODE = 102,
    GrB_INP0_TYPE_CODE = 103,
    GrB_INP1_TYPE_CODE = 104,
    GrB_OUTP_TYPE_CODE = 105,
    GrB_EL_TYPE_STRING = 106,
    GrB_INP0_TYPE_STRING = 107,
    GrB_INP1_TYPE_STRING = 108,
    GrB_OUTP_TYPE_STRING = 109,
    GrB_SIZE = 110,
    GxB_JIT_C_NAME = 7041,
    GxB_JIT_C_DEFINITION = 7042,
    GxB_MONOID_IDENTITY = 7043,
    GxB_MONOID_TERMINAL = 7044,
    GxB_MONOID_OPERATOR = 7045,
    GxB_SEMIRING_MONOID = 7046,
    GxB_SEMIRING_MULTIPLY = 7047,
    GxB_THETA_TYPE_CODE = 7050,
    GxB_THETA_TYPE_STRING = 7051,
    GxB_THETA = 7052,
    CLGB_RUNS_ON_HOST = 9000,   /* an int32_t: whether an operator, monoid or semiring runs on the host */
    CLGB_DIRECTION = 9001,      /* of a descriptor, for mxv and vxm: CLGB_PUSH, CLGB_PULL, or GrB_DEFAULT to choose */
    CLGB_PRODUCTS_AHEAD = 9002, /* of the same: how many more products with the matrix will follow */
    CLGB_METHOD = 9003,         /* of a descriptor: a clgb_Method, which a call takes if that method can */
    CLGB_READS_POSITIONS = 9004 /* an int32_t: whether an operator or a semiring is positional */
} GrB_Field;

/* The SHORT levels list 30 entries, and the VERBOSE ones every digit. */
typedef enum {
    GxB_SILENT = 0,
    GxB_SUMMARY = 1,
    GxB_SHORT = 2,
    GxB_COMPLETE = 3,
    GxB_SHORT_VERBOSE = 4,
    GxB_COMPLETE_VERBOSE = 5
} GxB_Print_Level;

/* Each list calls X(argument, SUFFIX, C type) for its types. Typed names are declared through them. */
/* clang-format off */
#define CLGB_SIGNED_TYPES(X, A) X(A, INT8, int8_t) X(A, INT16, int16_t) X(A, INT32, int32_t) X(A, INT64, int64_t)
#define CLGB_UNSIGNED_TYPES(X, A) \
    X(A, UINT8, uint8_t) X(A, UINT16, uint16_t) X(A, UINT32, uint32_t) X(A, UINT64, uint64_t)
#define CLGB_INTEGER_TYPES(X, A) CLGB_SIGNED_TYPES(X, A) CLGB_UNSIGNED_TYPES(X, A)
#define CLGB_NUMERIC_TYPES(X, A) CLGB_INTEGER_TYPES(X, A) X(A, FP32, float) X(A, FP64, double)
#define CLGB_BUILTIN_TYPES(X, A) X(A, BOOL, bool) CLGB_NUMERIC_TYPES(X, A)
#define CLGB_COMPLEX_TYPES(X, A) X(A, FC32, GxB_FC32_t) X(A, FC64, GxB_FC64_t)
#define CLGB_VALUE_TYPES(X, A) CLGB_BUILTIN_TYPES(X, A) X(A, UDT, void)
/* The ways to pass one value: a built-in one by value, a user-defined one by address, or a GrB_Scalar. */
#define CLGB_SCALAR_ARGUMENTS(X, A) CLGB_BUILTIN_TYPES(X, A) X(A, UDT, const void *) X(A, Scalar, GrB_Scalar)
/* One of those lists and the complex types, with the prefix of their names as the argument. */
#define CLGB_WITH_COMPLEX(LIST, X) LIST(X, GrB) CLGB_COMPLEX_TYPES(X, GxB)

/* These call X(argument, Kind) for each kind of object. */
#define CLGB_ALGEBRA_KINDS(X, A) \
    X(A, Type) X(A, UnaryOp) X(A, BinaryOp) X(A, IndexUnaryOp) X(A, Monoid) X(A, Semiring) X(A, Descriptor)
#define CLGB_OBJECT_KINDS(X, A) CLGB_ALGEBRA_KINDS(X, A) X(A, Scalar) X(A, Vector) X(A, Matrix)

/* ---- The library ---- */

/* Opens the first context of the file that CLGB_CONTEXT names; without it, the best GPU, else a CPU device. */
GrB_Info GrB_init(GrB_Mode mode);
/* Waits for queued work, and closes the device once no object uses it. GrB_init may follow. */
GrB_Info GrB_finalize(void);
/* The version of the standard: 2 and 1. */
GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion);

/* For every kind of object: GrB_Matrix_wait, GrB_Vector_free and so on. */
#define CLGB_DECLARE(unused, Kind) \
    /* Applies pending changes, waits for the device, and reports a failure of queued work. */ \
    GrB_Info GrB_##Kind##_wait(GrB_##Kind object, GrB_WaitMode mode); \
    /* The failure of the last call that had the object as its output, or "". The object owns the string. */ \
    GrB_Info GrB_##Kind##_error(const char **message, GrB_##Kind object); \
    /* Describes the object for people. A NULL file is standard output. */ \
    GrB_Info GxB_##Kind##_fprint(GrB_##Kind object, const char *label, GxB_Print_Level level, FILE *file); \
    /* Frees the object and sets the handle to NULL. NULL and the predefined objects are left alone. */ \
    GrB_Info GrB_##Kind##_free(GrB_##Kind *object);
CLGB_OBJECT_KINDS(CLGB_DECLARE, )
#undef CLGB_DECLARE

/* The fields of an object, or of the library: GrB_get and GrB_set. */
extern GrB_Global GrB_GLOBAL;
#define CLGB_DECLARE(unused, Kind) \
    /* Gets a number into a scalar. */ \
    GrB_Info GrB_##Kind##_get_Scalar(GrB_##Kind object, GrB_Scalar value, GrB_Field field); \
    /* Gets a string. */ \
    GrB_Info GrB_##Kind##_get_String(GrB_##Kind object, char *value, GrB_Field field); \
    /* Gets a number or an enum. */ \
    GrB_Info GrB_##Kind##_get_INT32(GrB_##Kind object, int32_t *value, GrB_Field field); \
    /* Gets a size, or the room that a string needs. */ \
    GrB_Info GrB_##Kind##_get_SIZE(GrB_##Kind object, size_t *value, GrB_Field field); \
    /* Gets a handle, a function or an array. */ \
    GrB_Info GrB_##Kind##_get_VOID(GrB_##Kind object, void *value, GrB_Field field); \
    /* Sets a number from a scalar. */ \
    GrB_Info GrB_##Kind##_set_Scalar(GrB_##Kind object, GrB_Scalar value, GrB_Field field); \
    /* Sets a string. The GrB_NAME of a type, an operator, a monoid or a semiring can be set once. */ \
    GrB_Info GrB_##Kind##_set_String(GrB_##Kind object, const char *value, GrB_Field field); \
    /* Sets a number or an enum. */ \
    GrB_Info GrB_##Kind##_set_INT32(GrB_##Kind object, int32_t value, GrB_Field field); \
    /* Sets a function or an array. */ \
    GrB_Info GrB_##Kind##_set_VOID(GrB_##Kind object, const void *value, GrB_Field field, size_t size);
CLGB_OBJECT_KINDS(CLGB_DECLARE, )
CLGB_DECLARE(, Global)
#undef CLGB_DECLARE

/* ---- Predefined types, operators, monoids, semirings and descriptors ---- */

#define CLGB_DECLARE(P, T, ctype) extern GrB_Type P##_##T;
CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, CLGB_DECLARE)
#undef CLGB_DECLARE

#define CLGB_UNARY_ROW(name, ...) extern GrB_UnaryOp name;
#define CLGB_BINARY_ROW(name, ...) extern GrB_BinaryOp name;
#define CLGB_POSITIONAL_ROW(Kind, name, ...) extern GrB_##Kind name;
#define CLGB_BY_VALUE_ROW(name, ...) extern GrB_IndexUnaryOp name;
#define CLGB_MONOID_ROW(name, ...) extern GrB_Monoid name;
#define CLGB_SEMIRING_ROW(name, ...) extern GrB_Semiring name;
#define CLGB_ALIAS_ROW(Kind, name, id) extern GrB_##Kind name;
#include "predefined.h"
/* clang-format on */

extern GrB_Descriptor GrB_DESC_T1, GrB_DESC_T0, GrB_DESC_T0T1, GrB_DESC_C, GrB_DESC_CT1, GrB_DESC_CT0, GrB_DESC_CT0T1,
    GrB_DESC_S, GrB_DESC_ST1, GrB_DESC_ST0, GrB_DESC_ST0T1, GrB_DESC_SC, GrB_DESC_SCT1, GrB_DESC_SCT0, GrB_DESC_SCT0T1,
    GrB_DESC_R, GrB_DESC_RT1, GrB_DESC_RT0, GrB_DESC_RT0T1, GrB_DESC_RC, GrB_DESC_RCT1, GrB_DESC_RCT0, GrB_DESC_RCT0T1,
    GrB_DESC_RS, GrB_DESC_RST1, GrB_DESC_RST0, GrB_DESC_RST0T1, GrB_DESC_RSC, GrB_DESC_RSCT1, GrB_DESC_RSCT0,
    GrB_DESC_RSCT0T1;

/* ---- Your own algebra ---- */

typedef void (*GxB_unary_function)(void *z, const void *x);
typedef void (*GxB_binary_function)(void *z, const void *x, const void *y);
typedef void (*GxB_index_unary_function)(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y);

/* A type of `size` opaque bytes. */
GrB_Info GrB_Type_new(GrB_Type *type, size_t size);
/* The same, with the C text that defines the type `name`. Its size on the device must be `size`. */
GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition);

/* An operator runs on the device if it has a definition that compiles there, and `function` may then be NULL. */

/* z = function(x), on the host. */
GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype);
/* The same, from the text of void name(Z *z, const X *x). */
GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype, const char *name,
                         const char *definition);
/* z = function(x, its row, its column, y), on the host. */
GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype);
/* The same, from the text of void name(Z *z, const X *x, GrB_Index i, GrB_Index j, const Y *y). */
GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype, const char *name, const char *definition);
/* z = function(x, y), on the host. */
GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype);
/* The same, from the text of void name(Z *z, const X *x, const Y *y). */
GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype, const char *name, const char *definition);

/* The multiplication must give the monoid's type. Both must outlive the semiring. */
GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply);

/* A descriptor with every field at its default. */
GrB_Info GrB_Descriptor_new(GrB_Descriptor *desc);
/* GrB_COMP and GrB_STRUCTURE add up, and GrB_DEFAULT resets a field. */
GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, GrB_Desc_Field field, GrB_Desc_Value value);

/* ---- Scalars, vectors and matrices ---- */

/* A scalar with no value. It belongs to no context. */
GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type);
/* A new scalar with the same type and value. */
GrB_Info GrB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s);
/* Removes the value. */
GrB_Info GrB_Scalar_clear(GrB_Scalar s);
/* 1 or 0. It waits if the value is on a device. */
GrB_Info GrB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s);
/* The C name of the type, in at most GxB_MAX_NAME_LEN bytes. */
GrB_Info GxB_Scalar_type_name(char *name, GrB_Scalar s);

/* A vector with no entries, in the context in use. The size may be 0 to 2^60. */
GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size);
/* A copy, which shares the device memory until either changes. */
GrB_Info GrB_Vector_dup(GrB_Vector *copy, GrB_Vector v);
/* Removes every entry. */
GrB_Info GrB_Vector_clear(GrB_Vector v);
/* Changes the size, and drops the entries beyond it. */
GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size);
/* The number of positions. */
GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v);
/* The number of entries. It may have to count them on the device, and wait. */
GrB_Info GrB_Vector_nvals(GrB_Index *nvals, GrB_Vector v);
/* Removes v(i), if there is such an entry. */
GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i);
/* v(i) = s. An empty scalar removes the entry. */
GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector v, GrB_Scalar s, GrB_Index i);
/* s = v(i). With no entry there, s becomes empty. */
GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar s, GrB_Vector v, GrB_Index i);
/* Gives an empty vector the value s at n indices, which may repeat. The value is stored once. */
GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index *indices, GrB_Scalar s, GrB_Index n);
/* The C name of the type, in at most GxB_MAX_NAME_LEN bytes. */
GrB_Info GxB_Vector_type_name(char *name, GrB_Vector v);

/* A matrix with no entries, in the context in use. A dimension may be 0 to 2^60. */
GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols);
/* A copy, which shares the device memory until either changes. */
GrB_Info GrB_Matrix_dup(GrB_Matrix *copy, GrB_Matrix A);
/* A new square matrix with v on diagonal k; those above the main one are positive. */
GrB_Info GrB_Matrix_diag(GrB_Matrix *A, GrB_Vector v, int64_t k);
/* Removes every entry. */
GrB_Info GrB_Matrix_clear(GrB_Matrix A);
/* Changes the dimensions, and drops the entries beyond them. */
GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols);
/* The number of rows. */
GrB_Info GrB_Matrix_nrows(GrB_Index *nrows, GrB_Matrix A);
/* The number of columns. */
GrB_Info GrB_Matrix_ncols(GrB_Index *ncols, GrB_Matrix A);
/* The number of entries. */
GrB_Info GrB_Matrix_nvals(GrB_Index *nvals, GrB_Matrix A);
/* Removes A(i, j), if there is such an entry. */
GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
/* A(i, j) = s. An empty scalar removes the entry. */
GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix A, GrB_Scalar s, GrB_Index i, GrB_Index j);
/* s = A(i, j). With no entry there, s becomes empty. */
GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar s, GrB_Matrix A, GrB_Index i, GrB_Index j);
/* Gives an empty matrix the value s at n positions, which may repeat. The value is stored once. */
GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, GrB_Scalar s, GrB_Index n);
/* The C name of the type, in at most GxB_MAX_NAME_LEN bytes. */
GrB_Info GxB_Matrix_type_name(char *name, GrB_Matrix A);

/* A built-in value goes in by value, a user-defined one by address. */
#define CLGB_DECLARE(P, T, argument)                                                                                   \
    /* An associative and commutative operator of one type, and its identity. */                                       \
    GrB_Info P##_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, argument identity);                               \
    /* The same. The terminal value is kept, and no fold stops at it. */                                               \
    GrB_Info GxB_Monoid_terminal_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, argument identity, argument terminal);   \
    /* s = value */                                                                                                    \
    GrB_Info P##_Scalar_setElement_##T(GrB_Scalar s, argument value);                                                  \
    /* v(i) = value. The change waits on the host until v is next used. */                                             \
    GrB_Info P##_Vector_setElement_##T(GrB_Vector v, argument value, GrB_Index i);                                     \
    /* A(i, j) = value, likewise. */                                                                                   \
    GrB_Info P##_Matrix_setElement_##T(GrB_Matrix A, argument value, GrB_Index i, GrB_Index j);
CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, CLGB_DECLARE)
CLGB_DECLARE(GrB, UDT, const void *)
#undef CLGB_DECLARE

/* Built-in values are cast on the way in and out. */
#define CLGB_DECLARE(P, T, ctype)                                                                                      \
    /* *value = s, or GrB_NO_VALUE. */                                                                                 \
    GrB_Info P##_Scalar_extractElement_##T(ctype *value, GrB_Scalar s);                                                \
    /* *value = v(i), or GrB_NO_VALUE. It reads a copy on the host, so a loop is quick. */                             \
    GrB_Info P##_Vector_extractElement_##T(ctype *value, GrB_Vector v, GrB_Index i);                                   \
    /* *value = A(i, j), likewise. */                                                                                  \
    GrB_Info P##_Matrix_extractElement_##T(ctype *value, GrB_Matrix A, GrB_Index i, GrB_Index j);                      \
    /* Fills an empty vector from n tuples. `dup` folds repeats in input order; with NULL they are an error. */        \
    GrB_Info P##_Vector_build_##T(GrB_Vector v, const GrB_Index *indices, const ctype *values, GrB_Index n,            \
                                  GrB_BinaryOp dup);                                                                   \
    /* The same for a matrix. */                                                                                       \
    GrB_Info P##_Matrix_build_##T(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, const ctype *values,     \
                                  GrB_Index n, GrB_BinaryOp dup);                                                      \
    /* Copies the entries out, sorted. `n` comes in as the room. An array given as NULL is skipped. */                 \
    GrB_Info P##_Vector_extractTuples_##T(GrB_Index *indices, ctype *values, GrB_Index *n, GrB_Vector v);              \
    /* The same for a matrix: by row, then column. */                                                                  \
    GrB_Info P##_Matrix_extractTuples_##T(GrB_Index *rows, GrB_Index *cols, ctype *values, GrB_Index *n, GrB_Matrix A);
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, CLGB_DECLARE)
#undef CLGB_DECLARE

/* A matrix as arrays. In COO, indptr holds the rows. No value is cast. */

/* The format that needs no conversion. */
GrB_Info GrB_Matrix_exportHint(GrB_Format *hint, GrB_Matrix A);
/* The lengths of the three arrays that an export in this format needs. */
GrB_Info GrB_Matrix_exportSize(GrB_Index *n_indptr, GrB_Index *n_indices, GrB_Index *n_values, GrB_Format format,
                               GrB_Matrix A);
#define CLGB_DECLARE(P, T, ctype)                                                                                      \
    /* Copies the matrix out. The lengths come in as the room, and go out as the items written. */                     \
    GrB_Info P##_Matrix_export_##T(GrB_Index *indptr, GrB_Index *indices, ctype *values, GrB_Index *n_indptr,          \
                                   GrB_Index *n_indices, GrB_Index *n_values, GrB_Format format, GrB_Matrix A);        \
    /* A new matrix from arrays, which are checked and copied. Indices may be in any order. */                         \
    GrB_Info P##_Matrix_import_##T(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols,                     \
                                   const GrB_Index *indptr, const GrB_Index *indices, const ctype *values,             \
                                   GrB_Index n_indptr, GrB_Index n_indices, GrB_Index n_values, GrB_Format format);
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, CLGB_DECLARE)
#undef CLGB_DECLARE

/* The bytes that GrB_Matrix_serialize needs. */
GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A);
/* A matrix as bytes, with a version and a checksum. `size` comes in as the room, and goes out as the bytes used. */
GrB_Info GrB_Matrix_serialize(void *bytes, GrB_Index *size, GrB_Matrix A);
/* A new matrix from those bytes. `type` may be NULL for a built-in type. Damage gives GrB_INVALID_OBJECT. */
GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *bytes, GrB_Index size);

/* ---- Operations: output<mask> = accum(output, result) ----
 *
 * Each comment gives the result. The mask, the accumulator and the descriptor may be NULL, and the output may be one of
 * the inputs. After a failure the output is as it was. */

/* The product A * B over the semiring. A position with no terms has no entry. */
GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc);
/* The product A * u, whose terms are multiply(a, u). */
GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc);
/* The product u * A, whose terms are multiply(u, a). */
GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc);
/* The transpose of A, which A also caches. */
GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc);

/* GrB_{Vector,Matrix}_{eWiseAdd,eWiseMult}_{BinaryOp,Monoid,Semiring} */
#define CLGB_DECLARE(Object, Operator)                                                                                 \
    /* op, or a semiring's addition, where both have an entry. A lone entry passes through. */                         \
    GrB_Info GrB_##Object##_eWiseAdd_##Operator(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                 \
                                                GrB_##Operator op, GrB_##Object A, GrB_##Object B,                     \
                                                GrB_Descriptor desc);                                                  \
    /* op, or a semiring's multiplication, where both have an entry, and nothing elsewhere. */                         \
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
/* The same for matrices. */
GrB_Info GxB_Matrix_eWiseUnion(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                               GrB_Scalar alpha, GrB_Matrix B, GrB_Scalar beta, GrB_Descriptor desc);

/* op of each entry of u. */
GrB_Info GrB_Vector_apply(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Vector u,
                          GrB_Descriptor desc);
/* op of each entry of A. */
GrB_Info GrB_Matrix_apply(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Matrix A,
                          GrB_Descriptor desc);

/* GrB_{Vector,Matrix}_{apply_BinaryOp1st,apply_BinaryOp2nd,apply_IndexOp,select}_{BOOL,...,UDT,Scalar} */
#define CLGB_DECLARE(P, Object, T, argument)                                                                           \
    /* op(s, a) for each entry a. */                                                                                   \
    GrB_Info P##_##Object##_apply_BinaryOp1st##T(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                \
                                                 GrB_BinaryOp op, argument s, GrB_##Object A, GrB_Descriptor desc);    \
    /* op(a, s) for each entry a. */                                                                                   \
    GrB_Info P##_##Object##_apply_BinaryOp2nd##T(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                \
                                                 GrB_BinaryOp op, GrB_##Object A, argument s, GrB_Descriptor desc);    \
    /* op(a, its row, its column, s) for each entry a. */                                                              \
    GrB_Info P##_##Object##_apply_IndexOp##T(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum,                    \
                                             GrB_IndexUnaryOp op, GrB_##Object A, argument s, GrB_Descriptor desc);    \
    /* The entries for which op(a, its row, its column, s) is true. */                                                 \
    GrB_Info P##_##Object##_select##T(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,      \
                                      GrB_##Object A, argument s, GrB_Descriptor desc);
#define CLGB_DECLARE_BOTH(P, T, argument)                                                                              \
    CLGB_DECLARE(P, Vector, _##T, argument) CLGB_DECLARE(P, Matrix, _##T, argument)
CLGB_WITH_COMPLEX(CLGB_SCALAR_ARGUMENTS, CLGB_DECLARE_BOTH)
#undef CLGB_DECLARE

#define CLGB_DECLARE(Operator)                                                                                         \
    /* The fold of each row that has entries. */                                                                       \
    GrB_Info GrB_Matrix_reduce_##Operator(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_##Operator op,        \
                                          GrB_Matrix A, GrB_Descriptor desc);                                          \
    /* The fold of all entries, or no value if there are none. The scalar stays on the device. */                      \
    GrB_Info GrB_Vector_reduce_##Operator##_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_##Operator op, GrB_Vector u,  \
                                                   GrB_Descriptor desc);                                               \
    /* The same for a matrix. */                                                                                       \
    GrB_Info GrB_Matrix_reduce_##Operator##_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_##Operator op, GrB_Matrix A,  \
                                                   GrB_Descriptor desc);
CLGB_DECLARE(Monoid)
CLGB_DECLARE(BinaryOp)
#undef CLGB_DECLARE

#define CLGB_DECLARE(P, Object, T, ctype)                                                                              \
    /* The fold of all entries as a C value, or the monoid's identity if there are none. */                            \
    GrB_Info P##_##Object##_reduce##T(ctype *value, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_##Object A,             \
                                      GrB_Descriptor desc);
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, CLGB_DECLARE_BOTH)
#undef CLGB_DECLARE_BOTH
#undef CLGB_DECLARE

/* In place of an array of indices: every index. */
extern const GrB_Index *GrB_ALL;
/* In place of their count: the array is {begin, end}, or {begin, end, increment} going up or down. The end is included.
 */
#define GxB_RANGE ((GrB_Index)INT64_MAX)
#define GxB_STRIDE ((GrB_Index)INT64_MAX - 1)
#define GxB_BACKWARDS ((GrB_Index)INT64_MAX - 2)
enum { GxB_BEGIN = 0, GxB_END = 1, GxB_INC = 2 };

/* u(indices). Indices may be in any order, and may repeat. */
GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                            GrB_Index count, GrB_Descriptor desc);
/* A(rows, cols). */
GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                            GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
/* A(rows, col); with GrB_INP0 transposed, part of a row. */
GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                         GrB_Index nrows, GrB_Index col, GrB_Descriptor desc);

/* In assign, the mask and replace cover the whole output; for a row or a column, that line. Of repeated indices, the
 * last wins. */

/* w(indices) = u */
GrB_Info GrB_Vector_assign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                           GrB_Index count, GrB_Descriptor desc);
/* C(rows, cols) = A */
GrB_Info GrB_Matrix_assign(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                           GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
/* C(row, cols) = u */
GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                        const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
/* C(rows, col) = u */
GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *rows,
                        GrB_Index nrows, GrB_Index col, GrB_Descriptor desc);

#define CLGB_DECLARE(P, T, argument)                                                                                   \
    /* w(indices) = s. An empty GrB_Scalar deletes. */                                                                 \
    GrB_Info P##_Vector_assign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, argument s,                      \
                                   const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc);                    \
    /* C(rows, cols) = s, likewise. */                                                                                 \
    GrB_Info P##_Matrix_assign_##T(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, argument s,                      \
                                   const GrB_Index *rows, GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols,     \
                                   GrB_Descriptor desc);
CLGB_WITH_COMPLEX(CLGB_SCALAR_ARGUMENTS, CLGB_DECLARE)
#undef CLGB_DECLARE

#define CLGB_DECLARE(Operator)                                                                                         \
    /* The Kronecker product of A and B, by op or a semiring's multiplication. */                                      \
    GrB_Info GrB_Matrix_kronecker_##Operator(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_##Operator op,     \
                                             GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);
CLGB_DECLARE(BinaryOp)
CLGB_DECLARE(Monoid)
CLGB_DECLARE(Semiring)
#undef CLGB_DECLARE

#include "extensions.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#else
#include "polymorphic.h"
#endif
#endif
