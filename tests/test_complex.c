/* The complex type, and the files that hold it. */
#include "support/bridge.h"
#include "support/harness.h"

#include <complex.h>
#include <stdlib.h>

#define BANNER(kind) "%%MatrixMarket matrix " kind "\n"

/* A 0 stands for no entry, unless `count` says that every position has one. */
static void assert_complex_matrix(GrB_Matrix A, size_t n, size_t count, const double complex *expected) {
    GrB_Index stored;
    OK(GrB_Matrix_nvals(&stored, A));
    assert_int_equal(stored, count);
    for (size_t p = 0; p < n * n; p++) {
        double complex got = 0;
        assert_true(GrB_Matrix_extractElement_UDT(&got, A, p / n, p % n) >= GrB_SUCCESS);
        if (got != expected[p]) fail_msg("position %zu has %g%+gi", p, creal(got), cimag(got));
    }
}

/* It must also survive being written and read again. */
static void assert_reads_as(const char *text, GrB_Type type, size_t count, const double complex *expected) {
    GrB_Matrix A;
    const char *path = scratch_file("complex.mtx", text);
    for (int round = 0; round < 2; round++) {
        OK(clgb_Matrix_read(&A, round ? NULL : type, path));
        assert_complex_matrix(A, 2, count, expected);
        OK(clgb_Matrix_write(A, path));
        GrB_free(&A);
    }
}
#define READS_AS(text, type, count, ...) assert_reads_as(text, type, count, (const double complex[]){__VA_ARGS__})

TEST(each_symmetry_is_mirrored_its_own_way) {
    READS_AS(BANNER("coordinate complex general") "2 2 3\n1 2 0.1 -2\n2 2 0 1D1\n2 2 3 1\n", NULL, 2, 0, 0.1 - 2 * I, 0,
             3 + 11 * I);
    READS_AS(BANNER("coordinate complex symmetric") "2 2 1\n2 1 3 4\n", NULL, 2, 0, 3 + 4 * I, 3 + 4 * I, 0);
    READS_AS(BANNER("coordinate complex skew-symmetric") "2 2 1\n2 1 3 4\n", NULL, 2, 0, -3 - 4 * I, 3 + 4 * I, 0);
    READS_AS(BANNER("coordinate Complex Hermitian") "2 2 2\n2 1 3 4\n1 1 5 0\n", NULL, 3, 5, 3 - 4 * I, 3 + 4 * I, 0);
    READS_AS(BANNER("array complex hermitian") "2 2\n1 0\n2 3\n4 0\n", NULL, 4, 1, 2 - 3 * I, 2 + 3 * I, 4);
    READS_AS(BANNER("array complex skew-symmetric") "2 2\n2 3\n", NULL, 4, 0, -2 - 3 * I, 2 + 3 * I, 0);
}

TEST(other_files_can_be_read_as_complex) {
    READS_AS(BANNER("coordinate integer skew-symmetric") "2 2 1\n2 1 3\n", clgb_COMPLEX, 2, 0, -3, 3, 0);
    READS_AS(BANNER("coordinate pattern symmetric") "2 2 1\n2 1\n", clgb_COMPLEX, 2, 0, 1, 1, 0);
}

TEST(no_imaginary_part_is_dropped) {
    GrB_Matrix A;
    const char *path = scratch_file("z.mtx", BANNER("coordinate complex general") "1 2 2\n1 1 0 2\n1 2 0 0\n");
    FAILS(clgb_Matrix_read(&A, GrB_FP64, path), GrB_DOMAIN_MISMATCH, "z.mtx", "imaginary");
    OK(clgb_Matrix_read(&A, GrB_BOOL, path));
    assert_matrix_is(A, 1, 2, (const double[]){1, 0});
    GrB_free(&A);
    path = scratch_file("z.mtx", BANNER("coordinate complex general") "1 1 1\n1 1 2\n");
    FAILS(clgb_Matrix_read(&A, NULL, path), GrB_INVALID_VALUE, "line 3", "ends where a real number");
}

TEST(products_and_sums_match_those_of_c) {
    enum { N = 40 };
    Random random = {test_seed()};
    double complex *a = allocate(2 * (size_t)N * N, sizeof *a);
    double complex *expected = a + N * N;
    double complex sum = 0;
    double complex got;
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, clgb_COMPLEX, N, N));
    for (size_t p = 0; p < (size_t)N * N; p++) {
        if (p / N && p % N && !one_in(&random, 4)) continue; /* the first row and column fill the product */
        a[p] = (double)random_below(&random, 19) - 9 + ((double)random_below(&random, 19) - 9) * I;
        OK(GrB_Matrix_setElement_UDT(A, &a[p], p / N, p % N));
    }
    for (size_t p = 0; p < (size_t)N * N; p++) {
        expected[p] = a[p];
        for (size_t k = 0; k < N; k++) expected[p] += a[p / N * N + k] * a[k * N + p % N];
        sum += expected[p];
    }
    OK(GrB_mxm(A, NULL, clgb_PLUS_COMPLEX, clgb_PLUS_TIMES_SEMIRING_COMPLEX, A, A, NULL));
    assert_complex_matrix(A, N, (size_t)N * N, expected);
    OK(GrB_Matrix_reduce_UDT(&got, NULL, clgb_PLUS_MONOID_COMPLEX, A, NULL));
    assert_true(got == sum);
    GrB_free(&A);
    free(a);
}

TEST(a_built_in_complex_type_is_read_and_written) {
    GrB_Matrix A;
    GxB_FC32_t value;
    OK(clgb_Matrix_read(
        &A, GxB_FC32,
        scratch_file("c.mtx", "%%MatrixMarket matrix coordinate complex hermitian\n2 2 1\n2 1 1.5 -2\n")));
    OK(clgb_Matrix_write(A, scratch_path("d.mtx")));
    GrB_free(&A);
    OK(clgb_Matrix_read(&A, GxB_FC64, scratch_path("d.mtx")));
    OK(GrB_Matrix_extractElement(&value, A, 0, 1));
    assert_true(value == GxB_CMPLXF(1.5, 2));
    GrB_free(&A);
}

RUN_TESTS(T(a_built_in_complex_type_is_read_and_written), T(each_symmetry_is_mirrored_its_own_way),
          T(other_files_can_be_read_as_complex), T(no_imaginary_part_is_dropped), T(products_and_sums_match_those_of_c))
