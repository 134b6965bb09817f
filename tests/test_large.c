/* What only large inputs reach: scans of several levels, staged transfers, and the slicing of reused matrices. */
#include "support/bridge.h"
#include "support/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    GrB_Index n, count, *rows, *cols;
    double *values;
} Tuples;

static Tuples tuples_new(GrB_Index n, GrB_Index count) {
    return (Tuples){n, count, allocate(count, sizeof(GrB_Index)), allocate(count, sizeof(GrB_Index)),
                    allocate(count, sizeof(double))};
}

static Tuples tuples_of(GrB_Matrix A) {
    GrB_Index n;
    GrB_Index count;
    OK(GrB_Matrix_nrows(&n, A));
    OK(GrB_Matrix_nvals(&count, A));
    Tuples t = tuples_new(n, count);
    OK(GrB_Matrix_extractTuples(t.rows, t.cols, t.values, &t.count, A));
    return t;
}

static void tuples_free(Tuples *t) {
    free(t->rows);
    free(t->cols);
    free(t->values);
}

/* x(j) = 1 + j % 5, at every position that `gap` does not divide. */
static GrB_Vector striped_vector(GrB_Type type, GrB_Index n, GrB_Index gap) {
    GrB_Vector x;
    OK(GrB_Vector_new(&x, type, n));
    for (GrB_Index j = 0; j < n; j++)
        if (!gap || j % gap) OK(GrB_Vector_setElement(x, 1 + j % 5, j));
    return x;
}

/* A zero in `expected` stands for no entry. */
static void assert_close(const Tuples *got, const double *expected, double tolerance) {
    size_t k = 0;
    for (GrB_Index i = 0; i < got->n; i++) {
        if (expected[i] == 0) continue;
        assert_int_equal(got->rows[k], i);
        assert_true(fabs(got->values[k++] - expected[i]) <= tolerance * expected[i]);
    }
    assert_int_equal(k, got->count);
}

static void check_repeated_product(GrB_Matrix A, const Tuples *t, GrB_Type x_type, GrB_Index gap) {
    const bool single = x_type == GrB_FP32;
    GrB_Vector x = striped_vector(x_type, t->n, gap);
    GrB_Vector mask = gap ? striped_vector(GrB_BOOL, t->n, gap + 1) : NULL;
    GrB_Vector y;
    OK(GrB_Vector_new(&y, single ? GrB_FP32 : GrB_FP64, t->n));
    double *expected = allocate(t->n, sizeof *expected);
    for (size_t k = 0; k < t->count; k++)
        if (!gap || (t->cols[k] % gap && t->rows[k] % (gap + 1)))
            expected[t->rows[k]] += t->values[k] * (double)(1 + t->cols[k] % 5);

    Tuples previous = tuples_new(t->n, t->n);
    Tuples got = tuples_new(t->n, t->n);
    for (int call = 0; call < (gap ? 2 : 20); call++) {
        OK(GrB_mxv(y, mask, NULL, single ? GrB_PLUS_TIMES_SEMIRING_FP32 : GrB_PLUS_TIMES_SEMIRING_FP64, A, x,
                   GrB_DESC_R));
        if (call >= 2 && call < 18) continue; /* the matrix is sliced meanwhile */
        Tuples *now = call % 2 ? &got : &previous;
        OK(GrB_Vector_extractTuples(now->rows, now->values, &now->count, y));
        if (call % 2 == 0) continue;
        assert_memory_equal(got.values, previous.values, got.count * sizeof(double));
        assert_close(&got, expected, single ? 1e-4 : 1e-12);
    }
    tuples_free(&previous);
    tuples_free(&got);
    free(expected);
    GrB_free(&x);
    GrB_free(&y);
    GrB_free(&mask);
}

/* The last with 32-bit indices: neither a wide matrix nor one in a serial context is sliced. */
static void use_slicing_context(void) { use_context(context_count() / 2 - 1); }

static const char *power_law_recipe(void) { return test_is_thorough() ? "rmatdir-20" : "rmatdir-18"; }

/* A mesh gets windowed columns, and the others sliced COO. */
TEST(products_are_right_and_repeat_bit_for_bit) {
    const char *const recipes[] = {"stencil7-140", power_law_recipe(), "uranddir-17"};
    use_slicing_context();
    for (size_t r = 0; r < COUNT(recipes); r++)
        for (int single = 0; single < 2; single++) {
            if (!test_is_thorough() && r == 0 && !single) continue; /* the mesh is by far the largest */
            GrB_Matrix A;
            OK(clgb_Matrix_generate(&A, single ? GrB_FP32 : GrB_FP64, recipes[r]));
            Tuples t = tuples_of(A);
            check_repeated_product(A, &t, single ? GrB_FP32 : GrB_FP64, 0);
            if (single) check_repeated_product(A, &t, GrB_FP64, 0); /* an x larger than the slices were made for */
            if (single) check_repeated_product(A, &t, GrB_FP32, 3);
            if (!single && r == 1 && test_is_thorough()) { /* NVIDIA has a load for each size */
                check_repeated_product(A, &t, GrB_INT8, 0);
                check_repeated_product(A, &t, GrB_INT16, 0);
            }
            tuples_free(&t);
            GrB_free(&A);
        }
}

/* Sliced COO reorders a row, which this monoid would notice. */
TEST(a_reused_power_law_matrix_still_gives_the_last_term) {
    GrB_Matrix A;
    GrB_Vector y;
    GrB_Monoid last;
    GrB_Semiring ring;
    GrB_Descriptor reused;
    use_slicing_context();
    OK(clgb_Matrix_generate(&A, GrB_FP64, power_law_recipe()));
    Tuples t = tuples_of(A);
    Tuples got = tuples_new(t.n, t.n);
    GrB_Vector x = striped_vector(GrB_FP64, t.n, 0);
    double *expected = allocate(t.n, sizeof *expected);
    for (size_t k = 0; k < t.count; k++) expected[t.rows[k]] = t.values[k] * (double)(1 + t.cols[k] % 5);
    OK(GrB_Vector_new(&y, GrB_FP64, t.n));
    OK(GrB_Monoid_new(&last, GrB_SECOND_FP64, 0.0));
    OK(GrB_Semiring_new(&ring, last, GrB_TIMES_FP64));
    OK(GrB_Descriptor_new(&reused));
    OK(GrB_set(reused, 100, CLGB_PRODUCTS_AHEAD));
    OK(GrB_mxv(y, NULL, NULL, ring, A, x, reused));
    OK(GrB_Vector_extractTuples(got.rows, got.values, &got.count, y));
    assert_close(&got, expected, 0);
    free(expected);
    tuples_free(&got);
    tuples_free(&t);
    GrB_free(&reused);
    GrB_free(&ring);
    GrB_free(&last);
    GrB_free(&x);
    GrB_free(&y);
    GrB_free(&A);
}

static void assert_sorted(const Tuples *t) {
    for (size_t k = 1; k < t->count; k++)
        if (t->rows[k - 1] > t->rows[k] || (t->rows[k - 1] == t->rows[k] && t->cols[k - 1] >= t->cols[k]))
            fail_msg("entry %zu is out of order", k);
}

/* A sum that any lost, doubled or misplaced value changes. */
static uint64_t fingerprint(const Tuples *t, bool transposed) {
    uint64_t sum = 0;
    for (size_t k = 0; k < t->count; k++) {
        Random place = {transposed ? t->cols[k] * t->n + t->rows[k] : t->rows[k] * t->n + t->cols[k]};
        sum += random_bits(&place) * (uint64_t)ldexp(t->values[k], 23);
    }
    return sum;
}

TEST(a_matrix_plus_its_transpose_keeps_every_value) {
    for (size_t context = 0; context < contexts_to_try(); context++) {
        GrB_Matrix A;
        use_context(context);
        OK(clgb_Matrix_generate(&A, GrB_FP64, "rmatdir-16"));
        if (context % 2) OK(clgb_Matrix_set_format(A, CLGB_COO));
        Tuples before = tuples_of(A);
        OK(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP64, A, A, GrB_DESC_T1));
        Tuples after = tuples_of(A);
        assert_sorted(&before);
        assert_sorted(&after);
        assert_true(fingerprint(&after, false) == fingerprint(&before, false) + fingerprint(&before, true));
        tuples_free(&before);
        tuples_free(&after);
        GrB_free(&A);
    }
}

static void check_one_long_row(void) {
    enum { N = 1500000, LONG_ROW = 700001 };
    Tuples t = tuples_new(N, N + 2);
    for (size_t k = 0; k < t.count; k++) {
        t.rows[k] = k == 0 ? 0 : k <= N ? LONG_ROW : N - 1;
        t.cols[k] = k % N;
        t.values[k] = (double)(1 + k % 3);
    }
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP64, N, N));
    OK(GrB_Matrix_build(A, t.rows, t.cols, t.values, t.count, NULL));
    check_repeated_product(A, &t, GrB_FP64, 0);
    OK(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP64, A, A, GrB_DESC_T1));
    Tuples sum = tuples_of(A);
    assert_sorted(&sum);
    assert_true(fingerprint(&sum, false) == fingerprint(&t, false) + fingerprint(&t, true));
    tuples_free(&sum);
    tuples_free(&t);
    GrB_free(&A);
}

TEST(one_long_row_among_many_empty_ones) {
    check_one_long_row();
    use_slicing_context();
    check_one_long_row();
}

/* Such a list is inspected on the device. It gives both the rows and the columns: rising, then with a repeat, falling
 * and out of bounds. */
TEST(a_long_index_list_is_read_as_a_short_one_is) {
    enum { LISTED = 70000, N = 2 * LISTED };
    Tuples diagonal = tuples_new(N, N);
    GrB_Index *list = allocate(LISTED, sizeof *list);
    for (size_t k = 0; k < N; k++) diagonal.values[k] = (double)(diagonal.rows[k] = diagonal.cols[k] = k);
    for (size_t k = 0; k < LISTED; k++) list[k] = 2 * k;
    GrB_Matrix A;
    GrB_Matrix C;
    OK(GrB_Matrix_new(&A, GrB_FP64, N, N));
    OK(GrB_Matrix_new(&C, GrB_FP64, LISTED, LISTED));
    OK(GrB_Matrix_build(A, diagonal.rows, diagonal.cols, diagonal.values, N, NULL));
    const GrB_Index lasts[] = {N - 1, N - 4, 1};
    for (size_t i = 0; i < COUNT(lasts); i++) {
        list[LISTED - 1] = lasts[i];
        OK(GrB_extract(C, NULL, NULL, A, list, LISTED, list, LISTED, NULL));
        Tuples t = tuples_of(C);
        assert_sorted(&t);
        assert_int_equal(t.count, LISTED + (i == 1 ? 2 : 0));
        for (size_t k = 0; k < t.count; k++)
            assert_true(t.values[k] == (double)list[t.rows[k]] && t.values[k] == (double)list[t.cols[k]]);
        tuples_free(&t);
    }
    list[LISTED - 2] = N;
    FAILS(GrB_extract(C, NULL, NULL, A, list, LISTED, list, LISTED, NULL), GrB_INDEX_OUT_OF_BOUNDS, "item 69998");
    free(list);
    tuples_free(&diagonal);
    GrB_free(&C);
    GrB_free(&A);
}

/* Whole tiles of a run are folded apart, but only if that cannot change the result. */
TEST(long_runs_of_repeats_fold_in_order) {
    static const size_t lengths[] = {1024, 2048, 1, 5000, 1023, 3};
    enum { RUNS = COUNT(lengths), TUPLES = 9099 };
    const GrB_BinaryOp dups[] = {GrB_PLUS_INT32, GrB_SECOND_INT32, GrB_MINUS_INT32};
    Tuples t = tuples_new(RUNS, TUPLES);
    double expected[COUNT(dups)][RUNS] = {{0}};
    for (size_t run = 0, k = 0; run < RUNS; run++)
        for (size_t i = 0; i < lengths[run]; i++, k++) {
            t.cols[k] = run;
            expected[0][run] += expected[1][run] = t.values[k] = (double)k;
            expected[2][run] += i == 0 ? (double)k : -(double)k;
        }
    for (size_t i = 0; i < COUNT(dups); i++) {
        GrB_Vector v;
        OK(GrB_Vector_new(&v, GrB_FP64, RUNS));
        OK(GrB_Vector_build(v, t.cols, t.values, TUPLES, dups[i]));
        assert_vector_is(v, RUNS, expected[i]);
        GrB_free(&v);
    }
    tuples_free(&t);
}

/* One by one, the ones would all be lost beside 2^24. */
TEST(a_giant_run_of_reals_is_shared_out) {
    enum { SHORT = 60000, GIANT = 100000 };
    const double large = 1 << 24;
    Tuples t = tuples_new(2, SHORT + GIANT);
    GrB_Vector v;
    double sums[2];
    for (size_t k = 0; k < t.count; k++) {
        t.cols[k] = k >= SHORT;
        t.values[k] = k == 0 || k == SHORT ? large : 1;
    }
    OK(GrB_Vector_new(&v, GrB_FP32, 2));
    OK(GrB_Vector_build(v, t.cols, t.values, t.count, GrB_PLUS_FP32));
    for (size_t i = 0; i < 2; i++) OK(GrB_Vector_extractElement(&sums[i], v, i));
    assert_true(sums[0] == large);
    assert_in_range((uint64_t)(sums[1] - large), GIANT - 3000, GIANT);
    GrB_free(&v);
    tuples_free(&t);
}

static void assert_generated(const char *recipe, GrB_Index n, GrB_Index fewest, GrB_Index most, bool symmetric) {
    GrB_Matrix A;
    GrB_Index mirrored;
    OK(clgb_Matrix_generate(&A, NULL, recipe));
    Tuples t = tuples_of(A);
    assert_int_equal(t.n, n);
    assert_in_range(t.count, fewest, most);
    for (size_t k = 0; k < t.count; k++) assert_true(t.values[k] >= 0.5 && t.values[k] < 1.5);
    assert_true(fingerprint(&t, false) !=
                fingerprint(&t, true)); /* the values are distinct, even across the diagonal */
    OK(GrB_eWiseMult(A, NULL, NULL, GrB_PLUS_FP64, A, A, GrB_DESC_T1));
    OK(GrB_Matrix_nvals(&mirrored, A));
    assert_int_equal(mirrored == t.count, symmetric);
    tuples_free(&t);
    GrB_free(&A);
}

TEST(generated_matrices_have_their_stated_shape) {
    assert_generated("stencil27-10", 1000, 21952, 21952, true); /* (3n - 2)^3 */
    assert_generated("stencil7-10", 1000, 6400, 6400, true);    /* 7n^3 - 6n^2 */
    assert_generated("road-100", 10000, 24000, 25100, true);    /* 0.62 of 39,600 */
    assert_generated("rmat-17", 1 << 17, 3700000, 3760000, true);
    assert_generated("uranddir-12", 4096, 65300, 65535, false);
    assert_generated("poisson-30", 900, 4380, 4380, true); /* 5n^2 - 4n */
    assert_generated("fem-4", 192, 9000, 9000, true);
    assert_generated("fem-4,block=2", 128, 4000, 4000, true);
    assert_generated("unstructured-9000,spread=100", 9000, 117000, 126000, true); /* 14 a row, less repeats */
    assert_generated("social-9000,edges=5000", 9000, 9500, 10000, true);
    assert_generated("web-9000", 9000, 100000, 112500, false);
    assert_generated("circuit-9000", 9000, 63000, 72000, true);
    assert_generated("wide-500,columns=500,edges=1000", 500, 980, 1000, false);
    assert_generated("poisson-10+diagonal-4,at=100", 116, 476, 476, true);
    GrB_Matrix A;
    FAILS(clgb_Matrix_generate(&A, NULL, "poisson-9,spread=2"), GrB_INVALID_VALUE, "no setting \"spread\"", "seed");
    FAILS(clgb_Matrix_generate(&A, NULL, "web-9,edges=many"), GrB_INVALID_VALUE, "edges needs a whole number");
    FAILS(clgb_Matrix_generate(&A, NULL, "torus-4"), GrB_INVALID_VALUE, "torus", "stencil27");
    FAILS(clgb_Matrix_generate(&A, NULL, "rmat-0"), GrB_INVALID_VALUE, "from 1 to 30");
}

RUN_TESTS(T(products_are_right_and_repeat_bit_for_bit), T(a_reused_power_law_matrix_still_gives_the_last_term),
          T(a_matrix_plus_its_transpose_keeps_every_value), T(one_long_row_among_many_empty_ones),
          T(a_long_index_list_is_read_as_a_short_one_is), T(long_runs_of_repeats_fold_in_order),
          T(a_giant_run_of_reals_is_shared_out), T(generated_matrices_have_their_stated_shape))
