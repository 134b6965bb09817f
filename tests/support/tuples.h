/* A sparse model, for matrices too large for the dense one. It shares no code with the library. */
#pragma once

#include <clgraphblas.h>

typedef struct {
    GrB_Index row, col;
    int32_t value;
} Tuple;

/* In row order, with no repeats. A vector is a column. */
typedef struct {
    GrB_Index nrows, ncols;
    size_t count, capacity;
    Tuple *items;
} Tuples;

Tuples tuples_new(GrB_Index nrows, GrB_Index ncols);
Tuples generated_tuples(const char *recipe);
void tuples_add(Tuples *tuples, GrB_Index row, GrB_Index col, int32_t value);
void tuples_free(Tuples *tuples);

Tuples tuples_transpose(const Tuples *a);
/* A term is a difference. An entry is the sum of its terms, or the last of them. */
Tuples tuples_product(const Tuples *a, const Tuples *b, bool keeps_last);
/* The semiring of that product, and its monoid. Keeping the last term shows any change of order. */
GrB_Semiring differences_new(bool keeps_last, GrB_Monoid *monoid);

/* Of GrB_INT32. */
GrB_Matrix tuples_matrix(const Tuples *tuples);
GrB_Vector tuples_vector(const Tuples *column);
void assert_matrix_has(GrB_Matrix A, const Tuples *expected);
void assert_vector_has(GrB_Vector v, const Tuples *column);
