/* Pushes that chain their terms in place of sorting them. */
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>

/* From its second call, a short push chains its terms. Second keeps the last, so it shows their order. */
TEST(short_pushes_keep_the_order_of_terms) {
    Tuples a = generated_tuples("stencil7-9");
    Tuples transpose = tuples_transpose(&a);
    for (size_t i = 0; i < context_count(); i++) {
        const bool keeps_last = i % 2;
        GrB_Monoid monoid;
        GrB_Descriptor desc = forcing(CLGB_SPMSPV);
        use_context(i / 2);
        GrB_Semiring semiring = differences_new(keeps_last, &monoid);
        GrB_Matrix A = tuples_matrix(&transpose);
        for (GrB_Index round = 0; round < 3; round++) {
            Tuples column = tuples_new(a.nrows, 1);
            for (GrB_Index k = 100 * round; k < 100 * round + 85; k++) tuples_add(&column, k, 0, (int32_t)(k * k % 71));
            Tuples product = tuples_product(&transpose, &column, keeps_last);
            GrB_Vector x = tuples_vector(&column);
            OK(clgb_Vector_set_format(x, CLGB_SPARSE));
            const clgb_Counters before = counters();
            OK(GrB_mxv(x, NULL, NULL, semiring, A, x, desc));
            if (round > 0) assert_int_equal(counters().launches - before.launches, 2);
            assert_vector_has(x, &product);
            GrB_free(&x);
            tuples_free(&product);
            tuples_free(&column);
        }
        GrB_free(&A);
        GrB_free(&desc);
        GrB_free(&semiring);
        GrB_free(&monoid);
    }
    tuples_free(&transpose);
    tuples_free(&a);
}

/* Every column has four terms, with zeros of both signs and NaN in some order. The first call sorts them. */
TEST(short_pushes_take_the_same_minimum_as_a_sort) {
    enum { TERMS = 4, COLS = 4 * 4 * 4 * 4 };
    static const float choices[] = {0.0F, -0.0F, NAN, 1};
    static float values[2][COLS];
    GrB_Descriptor desc = forcing(CLGB_SPMSPV);
    for (size_t i = 0; i < context_count() / 2; i++) {
        GrB_Matrix A;
        GrB_Vector x;
        GrB_Vector y;
        use_context(i);
        OK(GrB_Matrix_new(&A, GrB_FP32, (GrB_Index)TERMS * COLS, COLS));
        OK(GrB_Vector_new(&x, GrB_FP32, (GrB_Index)TERMS * COLS));
        OK(GrB_Vector_new(&y, GrB_FP32, COLS));
        OK(clgb_Vector_set_format(y, CLGB_SPARSE));
        OK(GrB_assign(x, NULL, NULL, 1, GrB_ALL, (GrB_Index)TERMS * COLS, NULL));
        for (GrB_Index row = 0; row < (GrB_Index)TERMS * COLS; row++)
            OK(GrB_Matrix_setElement(A, choices[row % COLS >> 2 * (row / COLS) & 3], row, row % COLS));
        OK(clgb_Vector_set_format(x, CLGB_SPARSE));
        for (size_t round = 0; round < 2; round++) {
            GrB_Index count = COLS;
            const clgb_Counters before = counters();
            OK(GrB_vxm(y, NULL, NULL, GrB_MIN_SECOND_SEMIRING_FP32, x, A, desc));
            if (round > 0) assert_int_equal(counters().launches - before.launches, 2);
            OK(GrB_Vector_extractTuples(NULL, values[round], &count, y));
            assert_int_equal(count, COLS);
        }
        assert_memory_equal(values[0], values[1], sizeof values[0]);
        GrB_free(&y);
        GrB_free(&x);
        GrB_free(&A);
    }
    GrB_free(&desc);
}

/* A position has up to 27 terms. Where everything counts as large, the push is a long one. */
TEST(pushes_of_several_rows_keep_the_order_of_terms) {
    enum { ROWS = 5, EMPTY_ROW = 2 };
    Tuples b = generated_tuples("stencil27-6");
    Tuples a = tuples_new(ROWS, b.nrows);
    for (GrB_Index row = 0; row < ROWS; row++)
        for (GrB_Index k = 30 * row; k < 30 * row + 90 && row != EMPTY_ROW; k++)
            tuples_add(&a, row, k, (int32_t)(k * k % 71));
    for (size_t i = 0; i < context_count(); i++) {
        const bool is_long = i % 2;
        const bool keeps_last = i % 4 == 1 || i % 4 == 2;
        Tuples product = tuples_product(&a, &b, keeps_last);
        GrB_Monoid monoid;
        GrB_Matrix C;
        use_context(i / 2 + is_long * context_count());
        GrB_Semiring semiring = differences_new(keeps_last, &monoid);
        OK(GrB_Matrix_new(&C, GrB_INT32, ROWS, b.ncols));
        GrB_Descriptor desc = forcing(CLGB_SPMSPV);
        GrB_Matrix A = tuples_matrix(&a);
        GrB_Matrix B = tuples_matrix(&b);
        OK(clgb_Matrix_set_format(A, CLGB_CSR));
        OK(clgb_Matrix_set_format(B, CLGB_CSR));
        OK(clgb_Matrix_set_format(C, CLGB_CSR));
        for (int round = 0; round < 3; round++) {
            const clgb_Counters before = counters();
            OK(GrB_mxm(C, NULL, NULL, semiring, A, B, desc));
            if (round > 0) assert_int_equal(counters().launches - before.launches, is_long ? 3 : 2);
            assert_matrix_has(C, &product);
        }
        GrB_free(&A);
        GrB_free(&B);
        GrB_free(&C);
        GrB_free(&desc);
        GrB_free(&semiring);
        GrB_free(&monoid);
        tuples_free(&product);
    }
    tuples_free(&a);
    tuples_free(&b);
}

enum { ROUNDS_OF_PUSHES = 5 };

static float term_of(GrB_Index row) { return ldexpf(1 + (float)(row * 37 % 101) / 101, (int)(row * 7 % 23)); }

/* Row i has one entry, in column i / length. A sum of such different sizes shows any other order or grouping. */
static void push_columns(GrB_Index length, GrB_Index columns, uint64_t launches[ROUNDS_OF_PUSHES]) {
    GrB_Matrix A;
    GrB_Vector x;
    GrB_Vector y;
    GrB_Descriptor desc = forcing(CLGB_SPMSPV);
    OK(GrB_Matrix_new(&A, GrB_FP32, length * columns, columns));
    OK(GrB_Vector_new(&x, GrB_FP32, length * columns));
    OK(GrB_Vector_new(&y, GrB_FP32, columns));
    OK(clgb_Matrix_set_format(A, CLGB_CSR));
    OK(clgb_Vector_set_format(x, CLGB_SPARSE));
    OK(clgb_Vector_set_format(y, CLGB_SPARSE));
    for (GrB_Index row = 0; row < length * columns; row++) {
        OK(GrB_Matrix_setElement(A, 1, row, row / length));
        OK(GrB_Vector_setElement(x, length < 32 ? term_of(row) : (float)(row % 5), row));
    }
    for (int round = 0; round < ROUNDS_OF_PUSHES; round++) {
        const clgb_Counters before = counters();
        OK(GrB_vxm(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, x, A, desc));
        launches[round] = counters().launches - before.launches;
        for (GrB_Index col = 0; col < columns; col++) {
            float expected = 0;
            float sum;
            for (GrB_Index row = col * length; row < (col + 1) * length; row++)
                expected += length < 32 ? term_of(row) : (float)(row % 5);
            OK(GrB_Vector_extractElement(&sum, y, col));
            assert_memory_equal(&sum, &expected, sizeof sum);
        }
    }
    GrB_free(&desc);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
}

TEST(real_sums_go_by_the_inner_index) {
    for (size_t i = 0; i < context_count(); i++) {
        uint64_t launches[ROUNDS_OF_PUSHES];
        use_context(i / 2 + i % 2 * context_count());
        push_columns(24, 12, launches);
        assert_int_equal(launches[3], i % 2 ? 3 : 2);
    }
}

/* One work-item folds them all, in the first short push that meets them, since its count is late. The push that next
 * finds that out sorts them, and those after it do not try. */
TEST(the_terms_of_a_hub_are_sorted) {
    for (size_t i = 0; i < context_count(); i++) {
        const bool is_long = i % 2;
        uint64_t launches[ROUNDS_OF_PUSHES];
        use_context(i / 2 + is_long * context_count());
        push_columns(300, 2, launches);
        assert_true(launches[3] > 4);
        if (!is_long) assert_int_equal(launches[1], 2);
        assert_int_equal(launches[2], launches[3] + (is_long ? 0 : 2));
        assert_int_equal(launches[4], launches[3]);
    }
}

/* Rows have 1 to 12 entries, so some take a second turn. The later sources all meet in column 0, by when the push has
 * stopped reading its count. */
TEST(a_long_push_has_a_late_count_even_at_a_hub) {
    enum { N = 600, SOURCES = 200 };
    Tuples transpose = tuples_new(N, N);
    for (GrB_Index row = 0; row < N; row++) {
        if (row >= N - SOURCES) tuples_add(&transpose, row, 0, (int32_t)row);
        for (GrB_Index k = 0; k <= row % 11; k++) tuples_add(&transpose, row, 1 + row % 500 + 9 * k, (int32_t)k);
    }
    Tuples a = tuples_transpose(&transpose);
    GrB_Descriptor desc = forcing(CLGB_SPMSPV);
    for (size_t context = 0; context < context_count() / 2; context++) {
        GrB_Monoid monoid;
        use_context(context + context_count());
        GrB_Semiring semiring = differences_new(context % 2, &monoid);
        GrB_Matrix A = tuples_matrix(&a);
        for (GrB_Index round = 0; round < N / SOURCES; round++) {
            Tuples column = tuples_new(N, 1);
            for (GrB_Index k = round * SOURCES; k < (round + 1) * SOURCES; k++)
                tuples_add(&column, k, 0, (int32_t)(k * k % 71));
            Tuples product = tuples_product(&a, &column, context % 2);
            GrB_Vector x = tuples_vector(&column);
            GrB_Vector y;
            OK(clgb_Vector_set_format(x, CLGB_SPARSE));
            OK(GrB_Vector_new(&y, GrB_INT32, N));
            const uint64_t reads = counters().reads;
            OK(GrB_mxv(y, NULL, NULL, semiring, A, x, desc));
            if (round > 0) assert_int_equal(counters().reads, reads);
            assert_vector_has(y, &product);
            GrB_free(&x);
            GrB_free(&y);
            tuples_free(&product);
            tuples_free(&column);
        }
        GrB_free(&A);
        GrB_free(&semiring);
        GrB_free(&monoid);
    }
    GrB_free(&desc);
    tuples_free(&a);
    tuples_free(&transpose);
}

static void assert_same(GrB_Vector u, GrB_Vector v, GrB_Index size) {
    GrB_Index *indices = allocate(2 * size, sizeof *indices);
    int64_t *values = allocate(2 * size, sizeof *values);
    GrB_Index counts[] = {size, size};
    OK(GrB_Vector_extractTuples(indices, values, &counts[0], u));
    OK(GrB_Vector_extractTuples(indices + size, values + size, &counts[1], v));
    assert_true(counts[0] > 0);
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(indices, indices + size, size * sizeof *indices);
    assert_memory_equal(values, values + size, size * sizeof *values);
    free(indices);
    free(values);
}

/* Some terms are the monoid's identity. The pushes are short, or long where everything counts as large. */
TEST(picked_and_equal_terms_give_what_a_pull_does) {
    const GrB_Semiring semirings[] = {GrB_MIN_FIRST_SEMIRING_INT32, GxB_ANY_PAIR_INT32, GrB_MAX_PLUS_SEMIRING_INT64,
                                      GrB_MIN_FIRST_SEMIRING_INT32};
    Tuples a = generated_tuples("stencil27-6");
    GrB_Descriptor methods[] = {forcing(CLGB_SPMSPV), forcing(CLGB_SEGMENTED)};
    for (size_t i = 0; i < context_count(); i++) {
        use_context(i / 2 + i % 2 * context_count());
        GrB_Matrix A = tuples_matrix(&a);
        for (GrB_Index round = 0; round < 2 * COUNT(semirings); round++) {
            const GrB_Semiring semiring = semirings[round % COUNT(semirings)];
            Tuples column = tuples_new(a.nrows, 1);
            for (GrB_Index k = 20 * round; k < 20 * round + 50; k++)
                tuples_add(&column, k, 0, k % 36 < 18 ? INT32_MAX : (int32_t)(k * k % 71) - 30);
            GrB_Vector x = tuples_vector(&column);
            GrB_Vector y[2];
            OK(clgb_Vector_set_format(x, CLGB_SPARSE));
            for (size_t k = 0; k < 2; k++) {
                OK(GrB_Vector_new(&y[k], semiring == semirings[2] ? GrB_INT64 : GrB_INT32, a.ncols));
                const uint64_t launches = counters().launches;
                OK(GrB_vxm(y[k], NULL, NULL, semiring, x, A, methods[k]));
                if (k == 0 && round > 0) assert_int_equal(counters().launches - launches, i % 2 ? 3 : 2);
            }
            assert_same(y[0], y[1], a.ncols);
            GrB_free(&x);
            GrB_free(&y[0]);
            GrB_free(&y[1]);
            tuples_free(&column);
        }
        GrB_free(&A);
    }
    GrB_free(&methods[0]);
    GrB_free(&methods[1]);
    tuples_free(&a);
}

RUN_TESTS(T(picked_and_equal_terms_give_what_a_pull_does), T(a_long_push_has_a_late_count_even_at_a_hub),
          T(short_pushes_keep_the_order_of_terms), T(short_pushes_take_the_same_minimum_as_a_sort),
          T(pushes_of_several_rows_keep_the_order_of_terms), T(real_sums_go_by_the_inner_index),
          T(the_terms_of_a_hub_are_sorted))
