/* Between the model's values and the library's objects. */
#pragma once

#include "model.h"

GrB_Type library_type(Type type);
/* NULL for NO_OP, and for a bitwise operator on a type that has none. */
GrB_BinaryOp library_op(Op op);
GrB_Scalar library_scalar(Type type, Number value);

size_t size_of(Type type);
void store_number(Type type, void *array, size_t position, Number value);
Number load_number(Type type, const void *array, size_t position);

/* A vector or a matrix. */
typedef struct {
    GrB_Vector vector;
    GrB_Matrix matrix;
} Object;

/* How a dense array becomes an object. */
typedef struct {
    bool is_vector;
    bool transposed; /* the object is the array's transpose */
    bool huge;       /* its dimensions are 2^60, with the array's positions spread across them */
    bool iso;        /* it is built from one scalar, so the array's values must all be equal */
    clgb_Format format;
    bool changed; /* it is built with a few entries wrong, and has the changes that put them right pending */
    /* If its format is CLGB_AUTO, it is flagged, counted late or held by columns, as its size decides. */
    bool unsettled;
} Placement;

GrB_Index placed_index(Placement placement, size_t index, size_t size);

Object object_new(const Dense *like, Placement placement);
Object object_from(const Dense *dense, Placement placement);
void object_free(Object *object);

/* These call the typed function for `type`. A vector ignores rows. */
GrB_Info object_build(Object object, Type type, const GrB_Index *rows, const GrB_Index *cols, const void *values,
                      GrB_Index count, GrB_BinaryOp dup);
GrB_Info object_set(Object object, Type type, Number value, GrB_Index row, GrB_Index col);
GrB_Info object_get(Object object, Type type, Number *value, GrB_Index row, GrB_Index col);

bool same_number(Number a, Number b);
/* NULL if the object holds exactly the array's entries, extracted as the array's type; otherwise the first difference.
 */
const char *difference(Object object, const Dense *expected, Placement placement);
void assert_holds(Object object, const Dense *expected, Placement placement);

/* For cases written out by hand. NAN stands for no entry. */
GrB_Vector vector_of(Type type, size_t size, const double *values);
void assert_vector_is(GrB_Vector vector, size_t size, const double *values);
void assert_matrix_is(GrB_Matrix matrix, size_t nrows, size_t ncols, const double *values);
#define VALUES(...)                                                                                                    \
    sizeof((const double[]){__VA_ARGS__}) / sizeof(double), (const double[]) { __VA_ARGS__ }
