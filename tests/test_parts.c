/* The values that a call gives when it reads or writes only part of an object. test_lead.c counts the work. */
#include "support/bridge.h"
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>

#define RING GrB_PLUS_TIMES_SEMIRING_FP32

enum { CALLS = 20 }; /* enough for a matrix to be transposed, or listed */

/* These reach the kernels that only large objects otherwise do. */
TEST(small_objects_grow_and_take_lines) {
    static const double column[] = {1, NAN, 3};
    use_context(context_count());
    GrB_Matrix A;
    GrB_Vector v = vector_of(FP64, 3, column);
    OK(GrB_Matrix_diag(&A, v, 0));
    OK(GrB_Matrix_setElement(A, 5, 0, 1));
    OK(GrB_Matrix_resize(A, 4, 3));
    OK(GrB_Matrix_setElement(A, 6, 3, 0));
    assert_matrix_is(A, 4, 3, (double[]){1, 5, NAN, NAN, NAN, NAN, NAN, NAN, 3, 6, NAN, NAN});
    OK(clgb_Matrix_set_format(A, CLGB_DENSE));
    OK(GrB_Row_assign(A, NULL, NULL, v, 0, GrB_ALL, 3, NULL));
    assert_matrix_is(A, 4, 3, (double[]){1, NAN, 3, NAN, NAN, NAN, NAN, NAN, 3, 6, NAN, NAN});
    OK(GrB_Matrix_resize(A, 5, 3));
    assert_matrix_is(A, 5, 3, (double[]){1, NAN, 3, NAN, NAN, NAN, NAN, NAN, 3, 6, NAN, NAN, NAN, NAN, NAN});
    GrB_free(&A);
    GrB_free(&v);
}

/* Some steps leave a copy that shares the arrays and grows by itself. The sizes cross one of the pool's. */
TEST(small_dense_vectors_grow_apart_from_their_copies) {
    enum { SHORTEST = 250, LONGEST = 262 };
    use_context(0);
    for (int is_iso = 0; is_iso < 2; is_iso++) {
        double expected[LONGEST + 1];
        GrB_Vector v;
        GrB_Vector copy = NULL;
        for (size_t i = 0; i <= LONGEST; i++) expected[i] = i >= SHORTEST ? (double)NAN : is_iso ? 1 : (double)i;
        OK(GrB_Vector_new(&v, GrB_FP32, SHORTEST));
        OK(GrB_assign(v, NULL, NULL, 1, GrB_ALL, SHORTEST, NULL));
        if (!is_iso) OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT32, v, 0, NULL));
        for (GrB_Index n = SHORTEST; n < LONGEST; n++) {
            if (n % 4 == 0) OK(GrB_Vector_dup(&copy, v));
            OK(GrB_Vector_resize(v, n + 1));
            assert_vector_is(v, n + 1, expected);
            if (n % 2 == 0) OK(GrB_Vector_setElement(v, 7, n));
            OK(GrB_wait(v, GrB_MATERIALIZE));
            if (copy) OK(GrB_Vector_resize(copy, n + 2));
            if (copy) assert_vector_is(copy, n + 2, expected);
            if (n % 2 == 0) expected[n] = 7;
            assert_vector_is(v, n + 1, expected);
            GrB_free(&copy);
        }
        GrB_free(&v);
    }
}

TEST(a_bitmap_that_keeps_doubling_is_listed) {
    use_context(0);
    GrB_Index count;
    GrB_Vector v = vector_of(FP32, VALUES(1, 2, 3, 4));
    OK(GrB_select(v, NULL, NULL, GrB_VALUEGT_FP32, v, 1, NULL));
    for (unsigned scale = 3; scale <= 60; scale++) OK(GrB_Vector_resize(v, (GrB_Index)1 << scale));
    OK(GrB_Vector_nvals(&count, v));
    assert_int_equal(count, 3);
    GrB_free(&v);
}

static GrB_Matrix counting_matrix(GrB_Index nrows, GrB_Index ncols, clgb_Format format) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP32, nrows, ncols));
    for (GrB_Index p = 0; p < nrows * ncols; p++) OK(GrB_Matrix_setElement(A, (float)p, p / ncols, p % ncols));
    OK(clgb_Matrix_set_format(A, format));
    return A;
}

/* The mask has an entry outside the region, one where the input has none, and one that is false. */
TEST(a_region_takes_only_what_a_small_mask_admits) {
    use_context(context_count());
    static const GrB_Index rows[] = {2, 1, 1};
    static const GrB_Index cols[] = {0, 2, 3};
    for (int replaces = 0; replaces < 2; replaces++) {
        GrB_Matrix C = counting_matrix(3, 4, CLGB_CSR);
        GrB_Matrix A = counting_matrix(2, 3, CLGB_CSR);
        GrB_Matrix mask;
        OK(GrB_Matrix_removeElement(A, 1, 1));
        OK(GrB_Matrix_new(&mask, GrB_BOOL, 3, 4));
        OK(GrB_Matrix_build_BOOL(mask, (GrB_Index[]){0, 1, 2, 2}, (GrB_Index[]){3, 2, 0, 3}, (bool[]){1, 1, 0, 1}, 4,
                                 NULL));
        OK(GrB_assign(C, mask, NULL, A, rows, GxB_BACKWARDS, cols, COUNT(cols), replaces ? GrB_DESC_R : NULL));
        assert_matrix_is(C, 3, 4,
                         replaces ? (double[]){NAN, NAN, NAN, 3, NAN, NAN, NAN, NAN, NAN, NAN, NAN, 2}
                                  : (double[]){0, 1, 2, 3, 4, 5, NAN, 7, 8, 9, 10, 2});
        GrB_free(&mask);
        GrB_free(&A);
        GrB_free(&C);
    }
}

/* The input has no entry where the last repeats meet, so the output's goes. */
TEST(under_a_small_mask_the_last_repeat_wins) {
    use_context(context_count());
    static const GrB_Index rows[] = {2, 0, 2};
    static const GrB_Index cols[] = {1, 1, 0, 3, 0};
    GrB_Matrix C = counting_matrix(3, 4, CLGB_CSR);
    GrB_Matrix A = counting_matrix(COUNT(rows), COUNT(cols), CLGB_CSR);
    GrB_Matrix mask;
    OK(GrB_Matrix_removeElement(A, 2, 1));
    OK(GrB_Matrix_new(&mask, GrB_BOOL, 3, 4));
    OK(GrB_Matrix_build_BOOL(mask, (GrB_Index[]){0, 1, 2, 2}, (GrB_Index[]){1, 1, 0, 1}, (bool[]){1, 1, 1, 1}, 4,
                             NULL));
    OK(GrB_assign(C, mask, NULL, A, rows, COUNT(rows), cols, COUNT(cols), NULL));
    assert_matrix_is(C, 3, 4, (double[]){0, 6, 2, 3, 4, 5, 6, 7, 14, NAN, 10, 11});
    GrB_free(&mask);
    GrB_free(&A);
    GrB_free(&C);
}

/* Row 0 and column 0 are full, and the rest is the diagonal. */
TEST(a_push_from_a_hub_gives_way_to_the_masks_rows) {
    enum { N = 40 };
    use_context(context_count());
    double expected[N];
    GrB_Matrix A;
    GrB_Vector x;
    GrB_Vector mask;
    GrB_Vector w;
    OK(GrB_Matrix_new(&A, GrB_FP32, N, N));
    GrB_Vector *const vectors[] = {&x, &mask, &w};
    for (size_t i = 0; i < COUNT(vectors); i++) {
        OK(GrB_Vector_new(vectors[i], GrB_FP32, N));
        OK(clgb_Vector_set_format(*vectors[i], CLGB_SPARSE));
    }
    for (GrB_Index k = 0; k < N; k++) {
        OK(GrB_Matrix_setElement(A, (float)k, 0, k));
        OK(GrB_Matrix_setElement(A, -(float)k, k, 0));
        OK(GrB_Matrix_setElement(A, 1, k, k));
    }
    OK(clgb_Matrix_set_format(A, CLGB_CSR));
    OK(GrB_Vector_setElement(x, 2, 0));
    OK(GrB_Vector_setElement(mask, 1, 5));
    OK(GrB_Vector_setElement(mask, 1, 31));
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (size_t k = 0; k < N; k++) expected[k] = k == 5 || k == 31 ? 2.0 * sign * (double)k : (double)NAN;
        for (int call = 0; call < CALLS; call++) {
            OK(GrB_vxm(w, mask, NULL, RING, x, A, sign > 0 ? GrB_DESC_R : GrB_DESC_RT1));
            assert_vector_is(w, N, expected);
        }
        assert_int_equal(clgb_last_method(), CLGB_ROW_DOTS);
    }
    for (size_t i = 0; i < COUNT(vectors); i++) GrB_free(vectors[i]);
    GrB_free(&A);
}

/* The product is D A, or its transpose. The later calls find D reused, and list it. */
TEST(a_masked_product_reads_part_of_a_dense_factor) {
    enum { N = 12 };
    use_context(context_count());
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP32, N, N));
    OK(GrB_Matrix_build_FP32(A, (GrB_Index[]){1, 4, 9}, (GrB_Index[]){3, 0, 3}, (float[]){100, 5, 1}, 3, NULL));
    for (int transposed = 0; transposed < 2; transposed++) {
        GrB_Matrix D = counting_matrix(2, N, CLGB_DENSE);
        GrB_Matrix C;
        OK(GrB_Matrix_new(&C, GrB_FP32, transposed ? N : 2, transposed ? 2 : N));
        OK(GrB_Matrix_setElement(C, 1, transposed ? 3 : 1, transposed ? 1 : 3));
        for (int call = 0; call < CALLS; call++) {
            float value;
            GrB_Index count;
            OK(transposed ? GrB_mxm(C, C, NULL, RING, A, D, GrB_DESC_RT0T1)
                          : GrB_mxm(C, C, NULL, RING, D, A, GrB_DESC_R));
            OK(GrB_Matrix_extractElement(&value, C, transposed ? 3 : 1, transposed ? 1 : 3));
            assert_int_equal(value, 100 * (N + 1) + N + 9);
            OK(GrB_Matrix_nvals(&count, C));
            assert_int_equal(count, 1);
        }
        GrB_free(&C);
        GrB_free(&D);
    }
    GrB_free(&A);
}

/* Each call's mask has a change that is not merged. */
TEST(a_changing_mask_is_looked_into_as_it_now_is) {
    use_context(context_count());
    GrB_Matrix A;
    GrB_Vector everywhere = vector_of(FP32, VALUES(1, 2, 3, 4, 5, 6, 7, 8, 9));
    GrB_Vector mask = vector_of(FP32, VALUES(1, 1, 1, 1, 1, 1, 1, 1, 0));
    GrB_Vector x = vector_of(FP32, VALUES(NAN, 10, 10, NAN, NAN, NAN, NAN, NAN, NAN));
    GrB_Vector w = vector_of(FP32, VALUES(5, NAN, 5, NAN, NAN, NAN, NAN, NAN, 5));
    OK(GrB_Matrix_diag(&A, everywhere, 0));
    GrB_Vector *const sparse[] = {&mask, &x, &w};
    for (size_t i = 0; i < COUNT(sparse); i++) OK(clgb_Vector_set_format(*sparse[i], CLGB_SPARSE));
    OK(GrB_Vector_removeElement(mask, 1));
    OK(GrB_vxm(w, mask, NULL, RING, x, A, GrB_DESC_C));
    assert_vector_is(w, VALUES(5, 20, 5, NAN, NAN, NAN, NAN, NAN, NAN));
    OK(GrB_Vector_setElement(mask, 0, 0));
    OK(GrB_vxm(w, mask, NULL, RING, x, A, NULL));
    assert_vector_is(w, VALUES(5, 20, 30, NAN, NAN, NAN, NAN, NAN, NAN));
    for (size_t i = 0; i < COUNT(sparse); i++) GrB_free(sparse[i]);
    GrB_free(&everywhere);
    GrB_free(&A);
}

/* Neither a dense matrix nor a monoid that depends on order suits row dots. */
TEST(a_masks_rows_stand_in_for_the_matrix) {
    enum { ROWS = 40 };
    use_context(context_count());
    GrB_Monoid last;
    GrB_Semiring keeps_last;
    GrB_Vector x = vector_of(FP32, VALUES(1, 100));
    GrB_Vector w;
    GrB_Matrix A;
    OK(GrB_Monoid_new(&last, GrB_SECOND_FP32, 0.0F));
    OK(GrB_Semiring_new(&keeps_last, last, GrB_TIMES_FP32));
    OK(GrB_Matrix_new(&A, GrB_FP32, ROWS, 2));
    OK(GrB_Vector_new(&w, GrB_FP32, ROWS));
    for (GrB_Index p = 0; p < (GrB_Index)2 * ROWS; p++) OK(GrB_Matrix_setElement(A, (float)p, p / 2, p % 2));
    OK(clgb_Vector_set_format(w, CLGB_SPARSE));
    OK(GrB_Vector_setElement(w, 1, 7));
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        double expected[ROWS];
        for (size_t row = 0; row < ROWS; row++) expected[row] = row != 7 ? (double)NAN : 1500 + 14 * is_dense;
        OK(clgb_Matrix_set_format(A, is_dense ? CLGB_DENSE : CLGB_CSR));
        OK(GrB_mxv(w, w, NULL, is_dense ? RING : keeps_last, A, x, GrB_DESC_R));
        assert_int_equal(clgb_last_method(), CLGB_SEGMENTED);
        assert_vector_is(w, ROWS, expected);
    }
    GrB_free(&A);
    GrB_free(&w);
    GrB_free(&x);
    GrB_free(&keeps_last);
    GrB_free(&last);
}

enum { SIDE = 400, LINEAGES = 2 };

/* 0 stands for no entry. */
typedef struct {
    GrB_Matrix A;
    int32_t values[SIDE][SIDE];
} Lineage;

static void change_entry(Lineage *lineage, GrB_Index row, GrB_Index col, int32_t value) {
    lineage->values[row][col] = value;
    OK(value ? GrB_Matrix_setElement(lineage->A, value, row, col) : GrB_Matrix_removeElement(lineage->A, row, col));
}

static Tuples row_sums(const Lineage *lineage) {
    Tuples sums = tuples_new(SIDE, 1);
    for (GrB_Index row = 0; row < SIDE; row++) {
        int32_t sum = 0;
        for (GrB_Index col = 0; col < SIDE; col++) sum += lineage->values[row][col];
        if (sum) tuples_add(&sums, row, 0, sum);
    }
    return sums;
}

/* Products hand their holes and bitmaps on to the next. The first row is long, and of the others the odd are empty. */
TEST(copies_with_one_delta_change_apart_and_earlier_products_stay) {
    enum { ROUNDS = 12, COPIED_IN = 4, KEPT_IN = 6 };
    static Lineage lineages[LINEAGES];
    GrB_Vector ones;
    GrB_Vector y;
    GrB_Vector kept = NULL;
    Tuples kept_sums = {0};
    use_context(context_count());
    OK(GrB_Matrix_new(&lineages[0].A, GrB_INT32, SIDE, SIDE));
    OK(GrB_Vector_new(&y, GrB_INT32, SIDE));
    OK(GrB_Vector_new(&ones, GrB_INT32, SIDE));
    OK(GrB_assign(ones, NULL, NULL, 1, GrB_ALL, SIDE, NULL));
    for (GrB_Index k = 0; k < SIDE; k++) change_entry(&lineages[0], 0, k, (int32_t)k + 1);
    for (GrB_Index k = 2; k < SIDE; k += 2)
        for (GrB_Index col = 0; col < (k < SIDE / 2 ? 1 : 30); col++) change_entry(&lineages[0], k, col, 3);
    OK(GrB_wait(lineages[0].A, GrB_MATERIALIZE));
    for (GrB_Index round = 0; round < ROUNDS; round++) {
        if (round == COPIED_IN) {
            lineages[1] = lineages[0];
            OK(GrB_Matrix_dup(&lineages[1].A, lineages[0].A));
        }
        for (GrB_Index i = 0; i < (round < COPIED_IN ? 1 : LINEAGES); i++) {
            const GrB_Index turn = LINEAGES * round + i;
            change_entry(&lineages[i], 0, turn, 0);
            change_entry(&lineages[i], 2 * turn + 1, turn, 5);
            change_entry(&lineages[i], 2 * turn + 2, 0, 0);
            if (round % 3 == 2) change_entry(&lineages[i], 2 * (turn - LINEAGES) + 1, turn - LINEAGES, 0);
            Tuples sums = row_sums(&lineages[i]);
            OK(GrB_mxv(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, lineages[i].A, ones, NULL));
            if (round == KEPT_IN && !kept) {
                OK(GrB_Vector_dup(&kept, y));
                kept_sums = row_sums(&lineages[i]);
            }
            assert_vector_has(y, &sums);
            tuples_free(&sums);
        }
    }
    assert_vector_has(kept, &kept_sums);
    tuples_free(&kept_sums);
    for (size_t i = 0; i < LINEAGES; i++) GrB_free(&lineages[i].A);
    GrB_free(&kept);
    GrB_free(&ones);
    GrB_free(&y);
}

RUN_TESTS(T(copies_with_one_delta_change_apart_and_earlier_products_stay), T(small_objects_grow_and_take_lines),
          T(small_dense_vectors_grow_apart_from_their_copies), T(a_bitmap_that_keeps_doubling_is_listed),
          T(a_region_takes_only_what_a_small_mask_admits), T(under_a_small_mask_the_last_repeat_wins),
          T(a_push_from_a_hub_gives_way_to_the_masks_rows), T(a_masked_product_reads_part_of_a_dense_factor),
          T(a_changing_mask_is_looked_into_as_it_now_is), T(a_masks_rows_stand_in_for_the_matrix))
