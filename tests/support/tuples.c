#include "tuples.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

Tuples tuples_new(GrB_Index nrows, GrB_Index ncols) { return (Tuples){nrows, ncols, 0, 1, allocate(1, sizeof(Tuple))}; }

void tuples_add(Tuples *tuples, GrB_Index row, GrB_Index col, int32_t value) {
    if (tuples->count == tuples->capacity) {
        tuples->capacity *= 2;
        Tuple *items = memcpy(allocate(tuples->capacity, sizeof *items), tuples->items, tuples->count * sizeof *items);
        free(tuples->items);
        tuples->items = items;
    }
    tuples->items[tuples->count++] = (Tuple){row, col, value};
}

void tuples_free(Tuples *tuples) { free(tuples->items); }

/* As the library takes them. */
typedef struct {
    GrB_Index count, *rows, *cols;
    int32_t *values;
} Arrays;

static Arrays arrays_new(GrB_Index count) {
    return (Arrays){count, allocate(count, sizeof(GrB_Index)), allocate(count, sizeof(GrB_Index)),
                    allocate(count, sizeof(int32_t))};
}

static void arrays_free(Arrays *arrays) {
    free(arrays->rows);
    free(arrays->cols);
    free(arrays->values);
}

static Arrays arrays_of(const Tuples *tuples) {
    const Arrays arrays = arrays_new(tuples->count);
    for (size_t k = 0; k < tuples->count; k++) {
        arrays.rows[k] = tuples->items[k].row;
        arrays.cols[k] = tuples->items[k].col;
        arrays.values[k] = tuples->items[k].value;
    }
    return arrays;
}

static Arrays arrays_from(GrB_Matrix A) {
    GrB_Index count;
    OK(GrB_Matrix_nvals(&count, A));
    Arrays arrays = arrays_new(count);
    OK(GrB_Matrix_extractTuples(arrays.rows, arrays.cols, arrays.values, &arrays.count, A));
    return arrays;
}

Tuples generated_tuples(const char *recipe) {
    GrB_Matrix A;
    Tuples tuples = tuples_new(0, 0);
    OK(clgb_Matrix_generate(&A, GrB_FP32, recipe));
    OK(GrB_Matrix_nrows(&tuples.nrows, A));
    OK(GrB_Matrix_ncols(&tuples.ncols, A));
    Arrays found = arrays_from(A);
    for (size_t k = 0; k < found.count; k++) tuples_add(&tuples, found.rows[k], found.cols[k], (int32_t)(k % 997));
    arrays_free(&found);
    GrB_free(&A);
    return tuples;
}

static int compare(GrB_Index a, GrB_Index b) { return (a > b) - (a < b); }

static int by_position(const void *left, const void *right) {
    const Tuple *a = left;
    const Tuple *b = right;
    return a->row != b->row ? compare(a->row, b->row) : compare(a->col, b->col);
}

Tuples tuples_transpose(const Tuples *a) {
    Tuples t = tuples_new(a->ncols, a->nrows);
    for (size_t k = 0; k < a->count; k++) tuples_add(&t, a->items[k].col, a->items[k].row, a->items[k].value);
    qsort(t.items, t.count, sizeof *t.items, by_position);
    return t;
}

static size_t start_of_row(const Tuples *a, GrB_Index row) {
    size_t low = 0;
    for (size_t high = a->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (a->items[middle].row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Tuples tuples_product(const Tuples *a, const Tuples *b, bool keeps_last) {
    Tuples c = tuples_new(a->nrows, b->ncols);
    Tuples terms = tuples_new(b->ncols, b->nrows); /* of one row, by their columns and then their inner indices */
    for (size_t p = 0; p < a->count; p++) {
        const Tuple left = a->items[p];
        for (size_t q = start_of_row(b, left.col); q < b->count && b->items[q].row == left.col; q++)
            tuples_add(&terms, b->items[q].col, left.col, left.value - b->items[q].value);
        if (p + 1 < a->count && a->items[p + 1].row == left.row) continue;
        qsort(terms.items, terms.count, sizeof *terms.items, by_position);
        for (size_t k = 0; k < terms.count; k++) {
            if (k == 0 || terms.items[k].row != terms.items[k - 1].row) tuples_add(&c, left.row, terms.items[k].row, 0);
            int32_t *sum = &c.items[c.count - 1].value;
            *sum = (keeps_last ? 0 : *sum) + terms.items[k].value;
        }
        terms.count = 0;
    }
    tuples_free(&terms);
    return c;
}

GrB_Semiring differences_new(bool keeps_last, GrB_Monoid *monoid) {
    GrB_Semiring semiring;
    OK(GrB_Monoid_new(monoid, keeps_last ? GrB_SECOND_INT32 : GrB_PLUS_INT32, 0));
    OK(GrB_Semiring_new(&semiring, *monoid, GrB_MINUS_INT32));
    return semiring;
}

GrB_Matrix tuples_matrix(const Tuples *tuples) {
    GrB_Matrix A;
    Arrays given = arrays_of(tuples);
    OK(GrB_Matrix_new(&A, GrB_INT32, tuples->nrows, tuples->ncols));
    OK(GrB_Matrix_build(A, given.rows, given.cols, given.values, given.count, NULL));
    arrays_free(&given);
    return A;
}

GrB_Vector tuples_vector(const Tuples *column) {
    GrB_Vector v;
    Arrays given = arrays_of(column);
    OK(GrB_Vector_new(&v, GrB_INT32, column->nrows));
    OK(GrB_Vector_build(v, given.rows, given.values, given.count, NULL));
    arrays_free(&given);
    return v;
}

static void assert_found(Arrays *found, const Tuples *expected) {
    assert_int_equal(found->count, expected->count);
    for (size_t k = 0; k < found->count; k++) {
        const Tuple t = expected->items[k];
        if (found->rows[k] != t.row || found->cols[k] != t.col || found->values[k] != t.value)
            fail_msg("entry %zu is (%zu, %zu) = %d, not (%zu, %zu) = %d", k, (size_t)found->rows[k],
                     (size_t)found->cols[k], found->values[k], (size_t)t.row, (size_t)t.col, t.value);
    }
    arrays_free(found);
}

void assert_matrix_has(GrB_Matrix A, const Tuples *expected) {
    Arrays found = arrays_from(A);
    assert_found(&found, expected);
}

void assert_vector_has(GrB_Vector v, const Tuples *column) {
    GrB_Index count;
    OK(GrB_Vector_nvals(&count, v));
    Arrays found = arrays_new(count);
    OK(GrB_Vector_extractTuples(found.rows, found.values, &found.count, v));
    assert_found(&found, column);
}
