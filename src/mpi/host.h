/* Entries of any type, between the device and the host. New objects and arrays belong to the workspace. */
#pragma once

#include "mpi/shuffle.h"

typedef struct {
    GrB_Type type;
    GrB_Index nrows, ncols, count;
    GrB_Index *rows, *cols;
    void *values;
} Tuples;

size_t size_of(GrB_Type type);
GrB_Info monoid_parts(GrB_Monoid monoid, GrB_BinaryOp *op, GrB_Type *type);

/* Sorted by row. */
GrB_Info new_tuples_of(Workspace *w, GrB_Matrix M, Tuples *t);
GrB_Info new_matrix_of(Workspace *w, const Tuples *t, GrB_BinaryOp dup, GrB_Matrix *M);
/* Replaces the tuples by those that arrive, and frees each array that it has sent if the workspace holds that. */
GrB_Info shuffle_tuples(Workspace *w, Shuffle s, Tuples *t);

/* Of a scalar that has a value. */
GrB_Info download_scalar(GrB_Scalar s, void *value);
/* Either array may be NULL. */
GrB_Info download_vector(GrB_Vector v, GrB_Index count, GrB_Index *positions, void *values);
/* With no positions, it is full. */
GrB_Info new_vector_of(Workspace *w, GrB_Type type, GrB_Index size, const GrB_Index *positions, const void *values,
                       GrB_Index count, GrB_Vector *v);

/* Rising positions in a long dimension, which stand for all those of a short one. */
typedef struct {
    GrB_Index length;
    const GrB_Index *listed; /* or NULL for a range */
    GrB_Index range[2];
} Places;

static inline Places range_of(GrB_Index begin, GrB_Index end) { return (Places){end - begin, NULL, {begin, end - 1}}; }
/* As extract and assign take them. */
#define PLACES(p) ((p).listed ? (p).listed : (p).range), ((p).listed || !(p).length ? (p).length : GxB_RANGE)

/* The distinct values of a vector of indices below `limit`. */
GrB_Info new_distinct(Workspace *w, GrB_Vector indices, GrB_Index limit, Places *distinct);
/* The columns in which a matrix has an entry. */
GrB_Info new_used_columns(Workspace *w, GrB_Matrix M, Places *used);
/* Puts the entries of a part at their places in `whole`, which stays sparse. */
GrB_Info place_vector(GrB_Vector whole, GrB_Vector part, Places places);
