/* The smallest inputs that reach the kernels which the random cases do not, so that Oclgrind can check those too. */
#include "support/bridge.h"
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>

static int64_t sum_of(GrB_Vector v) {
    int64_t sum;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    return sum;
}

/* Row 1 is full, with A(1, j) = j, and rows 0 and 2 have A(i, 0) = 7. */
static GrB_Matrix giant_row(GrB_Index length) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, 3, length));
    OK(GrB_assign(A, NULL, NULL, 0, ((GrB_Index[]){1}), 1, GrB_ALL, length, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_COLINDEX_INT64, A, 0, NULL));
    OK(GrB_Matrix_setElement(A, 7, 0, 0));
    OK(GrB_Matrix_setElement(A, 7, 2, 0));
    OK(clgb_Matrix_set_format(A, CLGB_CSR));
    return A;
}

/* Over 256 of the longest chunks, which are longer on a CPU. */
static GrB_Index giant_length(void) {
    clgb_DeviceInfo device;
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    return device.is_gpu ? 270000 : 2200000;
}

TEST(a_giant_row_meets_a_vector) {
    for (size_t context = 0; context < context_count() / 2; context++) {
        use_context(context);
        const GrB_Index n = giant_length();
        const GrB_Index gap[] = {1000, n - 1001};
        GrB_Matrix A = giant_row(n);
        GrB_Vector x;
        GrB_Vector y;
        GrB_Scalar nothing;
        OK(GrB_Vector_new(&x, GrB_INT64, n));
        OK(GrB_Vector_new(&y, GrB_INT64, 3));
        OK(GrB_Scalar_new(&nothing, GrB_INT64));
        OK(GrB_assign(x, NULL, NULL, 2, GrB_ALL, n, NULL));
        OK(GrB_mxv(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, x, NULL));
        assert_vector_is(y, VALUES(14, (double)(n * (n - 1)), 14));
        if (n <= test_largest()) { /* with whole parts of the row that have no term */
            OK(GrB_assign(x, NULL, NULL, nothing, gap, GxB_RANGE, NULL));
            OK(GrB_mxv(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, x, NULL));
            assert_vector_is(y, VALUES(14, (double)(2000 * (n - 1)), 14));
        }
        GrB_free(&nothing);
        GrB_free(&y);
        GrB_free(&x);
        GrB_free(&A);
    }
}

/* Row by row, one group would have nearly all of the work. */
TEST(products_with_a_giant_row_are_shared_out) {
    enum { N = 300000 };
    GrB_Matrix A = giant_row(N);
    GrB_Matrix C;
    GrB_Vector sums;
    OK(GrB_Matrix_resize(A, N, N));
    OK(GrB_Matrix_new(&C, GrB_INT64, N, N));
    OK(GrB_Vector_new(&sums, GrB_INT64, N));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, A, NULL));
    OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_INT64, C, NULL));
    assert_int_equal(sum_of(sums), 49 + (2 * 7 + (int64_t)N * (N - 1) / 2) + 49);
    GrB_free(&sums);
    GrB_free(&C);
    GrB_free(&A);
}

/* A times its transpose, with and without a mask, and times a full matrix. The second monoid keeps a sum's last term.
 */
TEST(a_giant_row_meets_a_giant_column) {
    GrB_Monoid last;
    GrB_Semiring rings[2] = {GxB_PLUS_FIRST_FP64};
    OK(GrB_Monoid_new(&last, GrB_SECOND_INT64, (int64_t)0));
    OK(GrB_Semiring_new(&rings[1], last, GrB_FIRST_INT64));
    use_context(context_count() / 2 - 1);
    const GrB_Index n = giant_length() <= test_largest() ? giant_length() : giant_length() / 16;
    const double folded[] = {(double)(n * (n - 1)) / 2, (double)(n - 1)};
    GrB_Matrix A = giant_row(n);
    GrB_Matrix full;
    GrB_Matrix C;
    OK(GrB_Matrix_new(&full, GrB_INT64, n, 3));
    OK(GrB_Matrix_new(&C, GrB_INT64, 3, 3));
    OK(GrB_assign(full, NULL, NULL, 1, GrB_ALL, n, GrB_ALL, 3, NULL));
    for (size_t ring = 0; ring < COUNT(rings); ring++) {
        const double sum = folded[ring];
        OK(GrB_mxm(C, NULL, NULL, rings[ring], A, full, NULL));
        assert_matrix_is(C, 3, 3, (const double[]){7, 7, 7, sum, sum, sum, 7, 7, 7});
        for (int masked = n < giant_length(); masked < 2; masked++) {
            OK(GrB_mxm(C, masked ? C : NULL, NULL, rings[ring], A, A, GrB_DESC_RST1));
            assert_matrix_is(C, 3, 3, (const double[]){7, 7, 7, 0, sum, 0, 7, 7, 7});
        }
    }
    GrB_free(&C);
    GrB_free(&full);
    GrB_free(&A);
    GrB_free(&rings[1]);
    GrB_free(&last);
}

/* With warps, a pair is walked, pooled, shared or queued, by its lengths. Keeping the last term shows their order. */
TEST(masked_rows_of_every_length_meet) {
    static const GrB_Index lengths[] = {0, 1, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 255, 257, 511, 512, 1025, 2900};
    use_context(context_count() / 2 - 1);
    for (size_t rows = COUNT(lengths) - 3; rows <= COUNT(lengths); rows += 3) {
        Tuples a = tuples_new(rows, 9000);
        for (GrB_Index row = 0; row < rows; row++)
            for (GrB_Index k = 0; k < lengths[row]; k++)
                tuples_add(&a, row, k * (1 + row % 3) + row % 2, (int32_t)(k * k % 71 + row));
        Tuples b = tuples_transpose(&a);
        GrB_Matrix A = tuples_matrix(&a);
        GrB_Descriptor desc = forcing(CLGB_MASKED_DOTS);
        OK(GrB_set(desc, GrB_TRAN, GrB_INP1_FIELD));
        for (int keeps_last = 0; keeps_last < 2; keeps_last++) {
            Tuples product = tuples_product(&a, &b, keeps_last);
            GrB_Monoid monoid;
            GrB_Semiring semiring = differences_new(keeps_last, &monoid);
            GrB_Matrix C;
            OK(GrB_Matrix_new(&C, GrB_INT32, rows, rows));
            OK(GrB_assign(C, NULL, NULL, 1, GrB_ALL, rows, GrB_ALL, rows, NULL));
            OK(GrB_mxm(C, C, NULL, semiring, A, A, desc));
            assert_int_equal(clgb_last_method(), CLGB_MASKED_DOTS);
            assert_matrix_has(C, &product);
            GrB_free(&C);
            GrB_free(&semiring);
            GrB_free(&monoid);
            tuples_free(&product);
        }
        GrB_free(&desc);
        GrB_free(&A);
        tuples_free(&b);
        tuples_free(&a);
    }
}

/* The hub's row is too long for one work-item, and only its last entry is in x. */
TEST(small_search_is_pulled_along_a_long_row) {
    enum { N = 9000 };
    GrB_Matrix A = giant_row(N);
    GrB_Vector u;
    GrB_Vector w;
    GrB_Descriptor pull = forcing(CLGB_DIRECTION_OPTIMISING);
    OK(GrB_set(pull, CLGB_PULL, CLGB_DIRECTION));
    OK(GrB_Vector_new(&u, GrB_INT32, N));
    OK(GrB_Vector_new(&w, GrB_INT32, 3));
    OK(GrB_Vector_setElement(u, 1, N - 1));
    OK(GrB_mxv(w, NULL, NULL, GxB_MIN_SECONDI_INT32, A, u, pull));
    assert_int_equal(clgb_last_method(), CLGB_DIRECTION_OPTIMISING);
    assert_int_equal(sum_of(w), N - 1);
    GrB_free(&pull);
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
}

TEST(small_one_value_is_folded_by_doubling) {
    GrB_Vector v;
    OK(GrB_Vector_new(&v, GrB_INT64, 1000003));
    OK(GrB_assign(v, NULL, NULL, 3, GrB_ALL, 1000003, NULL));
    assert_int_equal(sum_of(v), 3000009);
    GrB_free(&v);
}

TEST(small_columns_are_taken_twice) {
    use_context(context_count());
    GrB_Matrix A = giant_row(5);
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_INT64, 3, 3));
    OK(GrB_extract(C, NULL, NULL, A, GrB_ALL, 3, ((GrB_Index[]){4, 0, 4}), 3, NULL));
    assert_matrix_is(C, 3, 3, (const double[]){NAN, 7, NAN, 4, 0, 4, NAN, 7, NAN});
    GrB_free(&C);
    GrB_free(&A);
}

TEST(small_columns_are_taken_in_their_order) {
    use_context(context_count());
    GrB_Matrix A = giant_row(5);
    GrB_Matrix C;
    OK(clgb_Matrix_set_format(A, CLGB_CSR));
    OK(GrB_Matrix_new(&C, GrB_INT64, 3, 3));
    OK(GrB_extract(C, NULL, NULL, A, GrB_ALL, 3, ((GrB_Index[]){0, 3, 4}), 3, NULL));
    assert_matrix_is(C, 3, 3, (const double[]){7, NAN, NAN, 0, 3, 4, 7, NAN, NAN});
    GrB_free(&C);
    GrB_free(&A);
}

/* A product that picks rows scans their lengths. One group does that for up to four tiles. */
TEST(small_scans_cross_tiles) {
    static const GrB_Index counts[] = {1024, 4095, 4096};
    Tuples a = tuples_new(3, 2);
    tuples_add(&a, 0, 1, 5);
    tuples_add(&a, 2, 0, 6);
    GrB_Matrix A = tuples_matrix(&a);
    for (size_t i = 0; i < COUNT(counts); i++) {
        GrB_Matrix C;
        Tuples picks = tuples_new(counts[i], 3);
        Tuples taken = tuples_new(counts[i], 2);
        for (GrB_Index k = 0; k < counts[i]; k++) {
            const GrB_Index row = k * k % 11 % 3;
            tuples_add(&picks, k, row, 1);
            if (row != 1) tuples_add(&taken, k, row == 0, row == 0 ? 5 : 6);
        }
        GrB_Matrix P = tuples_matrix(&picks);
        OK(GrB_Matrix_new(&C, GrB_INT32, counts[i], 2));
        OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, P, A, NULL));
        assert_matrix_has(C, &taken);
        GrB_free(&C);
        GrB_free(&P);
        tuples_free(&picks);
        tuples_free(&taken);
    }
    GrB_free(&A);
    tuples_free(&a);
}

TEST(small_search_is_pushed_in_pieces) {
    enum { N = 9000 }; /* the long row has more pieces than one work-item lists */
    GrB_Matrix A = giant_row(N);
    GrB_Vector u = vector_of(INT32, VALUES(1, 1, NAN));
    GrB_Vector w;
    GrB_Descriptor push;
    OK(GrB_Descriptor_new(&push));
    OK(GrB_set(push, CLGB_PUSH, CLGB_DIRECTION));
    OK(GrB_Vector_new(&w, GrB_INT32, N));
    OK(GrB_vxm(w, NULL, NULL, GxB_MIN_SECONDI_INT32, u, A, push));
    assert_int_equal(sum_of(w), N - 1);
    GrB_free(&push);
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
}

/* Rows end on the edges of tiles and between them, and every other one is empty. */
static void check_filter(size_t count, clgb_Format format) {
    enum { ROW = 256, LEAST_KEPT = 2 };
    Tuples all = tuples_new(2 * (count / ROW) + 3, ROW);
    Tuples kept = tuples_new(all.nrows, ROW);
    for (size_t k = 0; k < count; k++) {
        const int32_t value = (int32_t)(k * k % 7);
        tuples_add(&all, 2 * (k / ROW), k % ROW, value);
        if (value >= LEAST_KEPT) tuples_add(&kept, 2 * (k / ROW), k % ROW, value);
    }
    GrB_Matrix A = tuples_matrix(&all);
    OK(clgb_Matrix_set_format(A, format));
    OK(GrB_select(A, NULL, NULL, GrB_VALUEGE_INT32, A, LEAST_KEPT, NULL));
    assert_matrix_has(A, &kept);
    GrB_free(&A);
    tuples_free(&kept);
    tuples_free(&all);
}

/* One launch filters up to 16,384 entries. */
TEST(small_lists_are_filtered_across_tiles) {
    static const size_t counts[] = {1, 1023, 1024, 1025, 3072, 16384, 16385};
    for (size_t context = 0; context < context_count() / 2; context++) {
        use_context(context);
        for (size_t i = 0; i < COUNT(counts); i++) check_filter(counts[i], i % 2 ? CLGB_COO : CLGB_CSR);
        check_filter(16384, CLGB_CSR);
    }
}

TEST(small_edge_list_is_renumbered) {
    GrB_Matrix A;
    GrB_Vector vertices;
    OK(clgb_Graph_read(&A, &vertices, NULL, NULL, scratch_file("edges.txt", "70 5 2\n5 5 1\n")));
    assert_matrix_is(A, 2, 2, (const double[]){1, NAN, 2, NAN});
    GrB_free(&vertices);
    GrB_free(&A);
}

TEST(small_type_is_measured) {
    GrB_Type type;
    FAILS(GxB_Type_new(&type, 3, "Pair", "typedef struct { int x, y; } Pair;"), GrB_INVALID_VALUE, "8 on the device");
}

RUN_TESTS(T(masked_rows_of_every_length_meet), T(small_search_is_pulled_along_a_long_row),
          T(a_giant_row_meets_a_vector), T(a_giant_row_meets_a_giant_column),
          T(products_with_a_giant_row_are_shared_out), T(small_one_value_is_folded_by_doubling),
          T(small_columns_are_taken_twice), T(small_columns_are_taken_in_their_order), T(small_scans_cross_tiles),
          T(small_search_is_pushed_in_pieces), T(small_edge_list_is_renumbered),
          T(small_lists_are_filtered_across_tiles), T(small_type_is_measured))
