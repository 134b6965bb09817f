/* A matrix keeps the launch of a product for the next of its kind. Whatever else changes must still be heeded. */
#include "support/harness.h"
#include "support/tuples.h"

enum { ROUNDS = 22 }; /* past the product that may take a form */

static Tuples full_column(GrB_Index size, int salt) {
    Tuples column = tuples_new(size, 1);
    for (GrB_Index k = 0; k < size; k++) tuples_add(&column, k, 0, (int32_t)(k * k % 71) + salt);
    return column;
}

/* The semiring is new each time, so that one may have the address of another. */
static void check_product(GrB_Matrix A, const Tuples *a, GrB_Descriptor desc, bool keeps_last, int salt) {
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(keeps_last, &monoid);
    Tuples column = full_column(a->ncols, salt);
    Tuples product = tuples_product(a, &column, keeps_last);
    GrB_Vector x = tuples_vector(&column);
    OK(GrB_mxv(x, NULL, NULL, semiring, A, x, desc));
    assert_vector_has(x, &product);
    GrB_free(&x);
    GrB_free(&semiring);
    GrB_free(&monoid);
    tuples_free(&product);
    tuples_free(&column);
}

/* Every row has entries in the first matrix, many in the second, and few in the third. */
TEST(each_product_takes_its_own_operands) {
    static const char *const recipes[] = {"stencil7-6", "rmatdir-8", "onerow-9"};
    for (size_t i = 0; i < COUNT(recipes) * context_count() / 2; i++) {
        use_context(i / COUNT(recipes));
        Tuples a = generated_tuples(recipes[i % COUNT(recipes)]);
        Tuples transpose = tuples_transpose(&a);
        GrB_Matrix A = tuples_matrix(&a);
        for (int round = 0; round < ROUNDS; round++) {
            check_product(A, &a, NULL, round % 5 == 4, round);
            check_product(A, &transpose, GrB_DESC_T0, false, -round);
        }
        a.items[0].value += 5;
        OK(GrB_Matrix_setElement(A, a.items[0].value, a.items[0].row, a.items[0].col));
        for (int round = 0; round < 3; round++) check_product(A, &a, NULL, false, round);
        GrB_free(&A);
        tuples_free(&transpose);
        tuples_free(&a);
    }
}

/* With no wait between them, a product may write over the last one. A copy of that must stay as it was. */
TEST(products_in_a_row_spare_a_copy) {
    enum { CALLS = 6, COPIED = 3 };
    Tuples a = generated_tuples("stencil7-6");
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(false, &monoid);
    GrB_Matrix A = tuples_matrix(&a);
    Tuples products[CALLS];
    GrB_Vector x[CALLS];
    GrB_Vector y;
    GrB_Vector copy = NULL;
    OK(GrB_Vector_new(&y, GrB_INT32, a.nrows));
    for (int call = 0; call < CALLS; call++) {
        Tuples column = full_column(a.ncols, call);
        products[call] = tuples_product(&a, &column, false);
        x[call] = tuples_vector(&column);
        tuples_free(&column);
    }
    for (int call = 0; call < CALLS; call++) {
        OK(clgb_Context_reset_peak(NULL));
        OK(GrB_mxv(y, NULL, NULL, semiring, A, x[call], NULL));
        if (call == CALLS - 1) assert_int_equal(counters().peak_bytes, counters().bytes_in_use);
        if (call == COPIED) OK(GrB_Vector_dup(&copy, y));
    }
    assert_vector_has(copy, &products[COPIED]);
    assert_vector_has(y, &products[CALLS - 1]);
    for (int call = 0; call < CALLS; call++) {
        GrB_free(&x[call]);
        tuples_free(&products[call]);
    }
    GrB_free(&copy);
    GrB_free(&y);
    GrB_free(&A);
    GrB_free(&semiring);
    GrB_free(&monoid);
    tuples_free(&a);
}

/* The matrix is made of the first x, and so may share its values. */
TEST(a_matrix_keeps_its_values_when_they_were_those_of_x) {
    enum { N = 500 };
    Tuples first = full_column(N, 0);
    Tuples diagonal = tuples_new(N, N);
    for (GrB_Index k = 0; k < N; k++) tuples_add(&diagonal, k, k, first.items[k].value);
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(false, &monoid);
    GrB_Vector x = tuples_vector(&first);
    GrB_Vector y;
    GrB_Matrix D;
    OK(GrB_Matrix_diag(&D, x, 0));
    OK(GrB_Vector_new(&y, GrB_INT32, N));
    for (int round = 0; round < 3; round++) OK(GrB_mxv(y, NULL, NULL, semiring, D, x, NULL));
    check_product(D, &diagonal, NULL, false, 7);
    GrB_free(&D);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&semiring);
    GrB_free(&monoid);
    tuples_free(&diagonal);
    tuples_free(&first);
}

RUN_TESTS(T(each_product_takes_its_own_operands), T(products_in_a_row_spare_a_copy),
          T(a_matrix_keeps_its_values_when_they_were_those_of_x))
