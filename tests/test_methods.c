/* Each method of a product or a transpose, forced on matrices that reach all of its kernels. */
#include "support/harness.h"
#include "support/tuples.h"

#include <math.h>
#include <stdlib.h>

static size_t work_group(void) {
    size_t size;
    OK(clgb_Context_describe(NULL, NULL, &size, NULL));
    return size;
}

static Tuples counting_column(GrB_Index size) {
    Tuples x = tuples_new(size, 1);
    for (GrB_Index i = 0; i < size; i++) tuples_add(&x, i, 0, (int32_t)(i % 1009));
    return x;
}

/* y = A * x, and then y += A * x, which the kernels do by themselves. */
static void check_product_of(const Tuples *a, bool is_stored_transposed, bool keeps_last, clgb_Method asked,
                             clgb_Method expected) {
    Tuples transpose = tuples_transpose(a);
    Tuples column = counting_column(a->ncols);
    Tuples product = tuples_product(a, &column, keeps_last);
    GrB_Matrix A = tuples_matrix(is_stored_transposed ? &transpose : a);
    GrB_Vector x = tuples_vector(&column);
    GrB_Vector y;
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(keeps_last, &monoid);
    GrB_Descriptor desc = forcing(asked);
    if (is_stored_transposed) OK(GrB_set(desc, GrB_TRAN, GrB_INP0_FIELD));
    OK(GrB_Vector_new(&y, GrB_INT32, a->nrows));
    for (int accumulates = 0; accumulates < 2; accumulates++) {
        OK(GrB_mxv(y, NULL, accumulates ? GrB_PLUS_INT32 : NULL, semiring, A, x, desc));
        assert_int_equal(clgb_last_method(), expected);
        assert_vector_has(y, &product);
        for (size_t k = 0; k < product.count; k++) product.items[k].value *= 2;
    }
    GrB_free(&desc);
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
    tuples_free(&product);
    tuples_free(&column);
    tuples_free(&transpose);
}

static void check_vector_product(const Tuples *a, bool keeps_last, clgb_Method asked, clgb_Method expected) {
    check_product_of(a, false, keeps_last, asked, expected);
}

/* A form needs 32-bit indices and groups of several work-items. Sliced COO changes the order of a row's terms. */
static void check_form(const char *recipe, clgb_Method form) {
    Tuples a = generated_tuples(recipe);
    for (size_t context = 0; context < context_count() / 2 + test_can_afford_large(); context++) {
        use_context(context);
        const bool has_forms = context < context_count() / 2 && work_group() > 1;
        const bool keeps_last = form != CLGB_SLICED_COO;
        check_vector_product(&a, keeps_last, form, has_forms ? form : CLGB_SEGMENTED);
    }
    tuples_free(&a);
}

TEST(the_general_product_takes_any_rows) {
    check_form("circuit-900", CLGB_SEGMENTED);
    check_form(test_can_afford_large() ? "onerow-16" : "onerow-11", CLGB_SEGMENTED);
    Tuples a = generated_tuples("rmatdir-9");
    use_context(context_count() + context_count() / 2 - 1); /* which surveys it */
    check_vector_product(&a, true, CLGB_CHOSEN, CLGB_SEGMENTED);
    tuples_free(&a);
    a = tuples_new(20000, 2000); /* too few entries for CSR, and enough for a dense result */
    for (GrB_Index k = 0; k < 1500; k++) tuples_add(&a, 13 * k, k, (int32_t)k);
    check_vector_product(&a, true, CLGB_CHOSEN, CLGB_SEGMENTED);
    tuples_free(&a);
}

/* The second has empty rows, and rows that are cut into pieces. */
TEST(a_bundle_has_every_array) {
    check_form("poisson-9", CLGB_BUNDLED);
    check_form("rmatdir-5+wide-1,columns=3000,edges=9000,at=40", CLGB_BUNDLED);
}

TEST(diagonals_take_a_grid_and_anything_else) {
    if (test_can_afford_large()) check_form("stencil7-7", CLGB_DIAGONALS);
    check_form("road-20+rmatdir-6", CLGB_DIAGONALS);
}

/* The first has near columns, the second far ones, and the third both, with rows that are cut into many pieces. */
TEST(slices_take_near_and_far_columns) {
    check_form("unstructured-300,spread=20", CLGB_SELL);
    if (!test_can_afford_large()) return;
    check_form("wide-20,columns=200000,edges=2000", CLGB_SELL);
    check_form("poisson-50+wide-1,columns=150000,edges=9000", CLGB_SELL);
}

/* Rows of many lengths, some cut into pieces. A stray entry breaks the runs of one slice. */
static Tuples tuples_in_runs(GrB_Index run, GrB_Index ncols) {
    enum { ROWS = 300, STRAY = 200, MOST_RUNS = 50 };
    Tuples a = tuples_new(ROWS, ncols);
    for (GrB_Index row = 0; row < ROWS; row++) {
        for (GrB_Index k = 0; k < (1 + row * 7 % MOST_RUNS) * run; k++)
            tuples_add(&a, row, k / run * (ncols / MOST_RUNS) + row % 9 + k % run, (int32_t)(row + k));
        if (row == STRAY) tuples_add(&a, row, ncols - 1, 1);
    }
    return a;
}

/* Only a context that takes so small a matrix for large surveys it. The second has far columns. */
TEST(slices_give_one_index_to_a_run_of_columns) {
    static const GrB_Index cases[][2] = {{3, 1000}, {2, 100000}, {5, 1000}};
    use_context(context_count() + context_count() / 2 - 1);
    for (size_t i = 0; i < (test_can_afford_large() ? COUNT(cases) : 1); i++) {
        Tuples a = tuples_in_runs(cases[i][0], cases[i][1]);
        check_vector_product(&a, false, CLGB_SELL, work_group() > 1 ? CLGB_SELL : CLGB_SEGMENTED);
        tuples_free(&a);
    }
}

/* Empty rows and turns; rows dealt out over two blocks, with several jobs in each; and too many columns for full
 * pieces.
 */
TEST(sliced_coo_takes_scattered_columns) {
    check_form("rmatdir-8", CLGB_SLICED_COO);
    if (!test_can_afford_large()) return;
    check_form("wide-3,columns=20000,edges=40000", CLGB_SLICED_COO);
    check_form("social-30000", CLGB_SLICED_COO);
    if (test_is_thorough()) check_form("wide-9,columns=40000000,edges=3000000", CLGB_SLICED_COO);
}

/* With these, no entry waits for its turn. */
TEST(sliced_coo_folds_truth_values) {
    Tuples a = generated_tuples("rmatdir-7");
    use_context(context_count() / 2 - 1);
    GrB_Matrix A = tuples_matrix(&a);
    GrB_Vector x;
    GrB_Vector y;
    GrB_Descriptor desc = forcing(CLGB_SLICED_COO);
    OK(GrB_Vector_new(&x, GrB_BOOL, a.ncols));
    OK(GrB_Vector_new(&y, GrB_BOOL, a.nrows));
    for (int is_or = 0; is_or < 2; is_or++) {
        for (GrB_Index j = 0; j < a.ncols; j++) OK(GrB_Vector_setElement(x, (bool)((j % 9 == 0) == is_or), j));
        OK(GrB_mxv(y, NULL, NULL, is_or ? GxB_LOR_SECOND_BOOL : GxB_LAND_SECOND_BOOL, A, x, desc));
        assert_int_equal(clgb_last_method(), work_group() > 1 ? CLGB_SLICED_COO : CLGB_SEGMENTED);
        for (size_t k = 0; k < a.count;) {
            const GrB_Index row = a.items[k].row;
            bool meets_a_ninth = false;
            bool sum;
            for (; k < a.count && a.items[k].row == row; k++) meets_a_ninth |= a.items[k].col % 9 == 0;
            OK(GrB_Vector_extractElement(&sum, y, row));
            assert_int_equal(sum, meets_a_ninth == is_or);
        }
    }
    GrB_free(&desc);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
    tuples_free(&a);
}

/* Its sums start from the identity, which must not show. */
TEST(sliced_coo_keeps_a_negative_zero_and_a_nan) {
    const GrB_Semiring semirings[] = {GrB_PLUS_TIMES_SEMIRING_FP32, GrB_MIN_TIMES_SEMIRING_FP32};
    const GrB_Index indices[] = {0, 1};
    GrB_Matrix A;
    GrB_Vector x;
    GrB_Vector y;
    GrB_Descriptor desc = forcing(CLGB_SLICED_COO);
    use_context(context_count() / 2 - 1);
    OK(GrB_Matrix_new(&A, GrB_FP32, 2, 2));
    OK(GrB_Matrix_build(A, indices, indices, ((const float[]){-0.0F, NAN}), 2, NULL));
    OK(GrB_Vector_new(&x, GrB_FP32, 2));
    OK(GrB_Vector_build(x, indices, ((const float[]){2, 3}), 2, NULL));
    OK(GrB_Vector_new(&y, GrB_FP32, 2));
    for (size_t i = 0; i < COUNT(semirings); i++) {
        float sums[2];
        OK(GrB_mxv(y, NULL, NULL, semirings[i], A, x, desc));
        assert_int_equal(clgb_last_method(), work_group() > 1 ? CLGB_SLICED_COO : CLGB_SEGMENTED);
        for (GrB_Index k = 0; k < 2; k++) OK(GrB_Vector_extractElement(&sums[k], y, k));
        assert_true(sums[0] == 0 && signbit(sums[0]));
        assert_true(isnan(sums[1]));
    }
    GrB_free(&desc);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
}

TEST(a_method_that_cannot_serve_gives_way) {
    Tuples a = generated_tuples("rmatdir-6");
    use_context(context_count() / 2 - 1);
    check_vector_product(&a, true, CLGB_SLICED_COO, CLGB_SEGMENTED);
    check_vector_product(&a, false, CLGB_GUSTAVSON, CLGB_SEGMENTED);
    check_vector_product(&a, true, CLGB_SPMSPV, CLGB_SPMSPV);
    tuples_free(&a);
}

/* The second values find the form's layout, and the transposed pattern, already made. */
TEST(new_values_go_into_what_the_pattern_keeps) {
    Tuples a = generated_tuples("rmatdir-7");
    Tuples column = counting_column(a.ncols);
    use_context(context_count() / 2 - 1);
    GrB_Matrix A = tuples_matrix(&a);
    GrB_Vector x = tuples_vector(&column);
    GrB_Vector y = tuples_vector(&column);
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(false, &monoid);
    for (int round = 0; round < 2; round++) {
        OK(GrB_apply(A, NULL, NULL, GrB_TIMES_INT32, A, 3, NULL));
        for (size_t k = 0; k < a.count; k++) a.items[k].value *= 3;
        Tuples transpose = tuples_transpose(&a);
        Tuples product = tuples_product(&transpose, &column, false);
        for (clgb_Method form = CLGB_SEGMENTED; form <= CLGB_SLICED_COO; form++) {
            GrB_Descriptor desc = forcing(form);
            OK(GrB_set(desc, GrB_TRAN, GrB_INP0_FIELD));
            OK(GrB_mxv(y, NULL, NULL, semiring, A, x, desc));
            assert_int_equal(clgb_last_method(), work_group() > 1 ? form : CLGB_SEGMENTED);
            assert_vector_has(y, &product);
            GrB_free(&desc);
        }
        tuples_free(&product);
        tuples_free(&transpose);
    }
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
    tuples_free(&column);
    tuples_free(&a);
}

/* One entry in `gap` is missing, unless that is 0. */
static Tuples dense_tuples(GrB_Index nrows, GrB_Index ncols, GrB_Index gap) {
    Tuples a = tuples_new(nrows, ncols);
    for (GrB_Index p = 0; p < nrows * ncols; p++)
        if (!gap || p % gap) tuples_add(&a, p / ncols, p % ncols, (int32_t)(p * p % 997));
    return a;
}

/* Both ways round. The first two are cut into chunks, and the others share a group between rows. */
TEST(a_dense_matrix_takes_any_shape) {
    static const GrB_Index shapes[][3] = {{3, 9000, 0}, {2, 5000, 3}, {150, 31, 0}, {70, 130, 7}};
    for (size_t i = !test_can_afford_large(); i < COUNT(shapes) * context_count() / 2 - !test_can_afford_large(); i++) {
        const GrB_Index *shape = shapes[i % COUNT(shapes)];
        Tuples a = dense_tuples(shape[0], shape[1], shape[2]);
        Tuples transpose = tuples_transpose(&a);
        use_context(i / COUNT(shapes));
        for (int is_stored_transposed = 0; is_stored_transposed < 2; is_stored_transposed++) {
            check_product_of(&a, is_stored_transposed, false, CLGB_CHOSEN, CLGB_DENSE_MATRIX);
            if (test_can_afford_large())
                check_product_of(&transpose, is_stored_transposed, false, CLGB_CHOSEN, CLGB_DENSE_MATRIX);
        }
        tuples_free(&transpose);
        tuples_free(&a);
    }
}

/* Each round removes some entries, overwrites some and adds some; the last empties the first row and column. */
static Tuples change_some(GrB_Matrix A, const Tuples *a, size_t round, bool is_last) {
    Tuples changed = tuples_new(a->nrows, a->ncols);
    for (size_t k = 0; k < a->count; k++) {
        Tuple t = a->items[k];
        const size_t turn = (k + 31 * round) % 211;
        if ((turn == 0 && round > 0) || (is_last && (t.row == 0 || t.col == 0))) {
            OK(GrB_Matrix_removeElement(A, t.row, t.col));
            continue;
        }
        if (turn == 1 && round > 0) OK(GrB_Matrix_setElement(A, t.value += 5, t.row, t.col));
        tuples_add(&changed, t.row, t.col, t.value);
        const bool has_gap = k + 1 < a->count && a->items[k + 1].row == t.row && a->items[k + 1].col > t.col + 1;
        if (turn % 70 != 2 || !has_gap) continue;
        OK(GrB_Matrix_setElement(A, 7, t.row, t.col + 1));
        tuples_add(&changed, t.row, t.col + 1, 7);
    }
    return changed;
}

/* SELL has its rows folded again. The others have holes, where the rows are long. */
static void check_deltas(bool transposed, clgb_Method method) {
    enum { ROUNDS = 4 };
    Tuples a = generated_tuples("poisson-20+wide-2,columns=400,edges=900");
    if (transposed) { /* so that it has the long rows */
        Tuples original = a;
        a = tuples_transpose(&original);
        tuples_free(&original);
    }
    Tuples column = counting_column(a.ncols);
    GrB_Matrix A = tuples_matrix(&a);
    GrB_Vector x = tuples_vector(&column);
    GrB_Vector y = tuples_vector(&column);
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(false, &monoid);
    GrB_Descriptor desc = forcing(method);
    if (transposed) OK(GrB_set(desc, GrB_TRAN, GrB_INP0_FIELD));
    for (size_t round = 0; round < ROUNDS; round++) {
        Tuples changed = change_some(A, &a, round, round == ROUNDS - 1);
        tuples_free(&a);
        a = changed;
        Tuples transpose = tuples_transpose(&a);
        Tuples product = tuples_product(transposed ? &transpose : &a, &column, false);
        const clgb_Counters before = counters();
        OK(GrB_mxv(y, NULL, NULL, semiring, A, x, desc));
        /* Nothing was made again. Sliced COO has a launch more, for its layers. */
        if (round > 0) assert_in_range(counters().launches - before.launches, 2, 4 + (method == CLGB_SLICED_COO));
        assert_vector_has(y, &product);
        tuples_free(&product);
        tuples_free(&transpose);
    }
    OK(GrB_set(desc, GrB_STRUCTURE, GrB_MASK_FIELD));
    Tuples transpose = tuples_transpose(&a);
    Tuples product = tuples_product(transposed ? &transpose : &a, &column, false);
    OK(GrB_mxv(y, x, NULL, semiring, A, x, desc));
    assert_int_equal(clgb_last_method(), CLGB_SEGMENTED);
    assert_vector_has(y, &product);
    OK(GrB_set(desc, (int32_t)CLGB_ROW_DOTS, CLGB_METHOD));
    OK(clgb_Vector_set_format(x, CLGB_SPARSE));
    OK(GrB_mxv(y, x, NULL, semiring, A, x, desc));
    assert_int_equal(clgb_last_method(), CLGB_ROW_DOTS);
    assert_vector_has(y, &product);
    assert_matrix_has(A, &a);
    GrB_free(&desc);
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&A);
    Tuples *const all[] = {&a, &column, &transpose, &product};
    for (size_t i = 0; i < COUNT(all); i++) tuples_free(all[i]);
}

TEST(products_read_a_delta_beside_the_matrix) {
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context_count() + context);
        check_deltas(false, CLGB_SELL);
        check_deltas(true, CLGB_SELL);
        check_deltas(false, CLGB_SEGMENTED);
        check_deltas(false, CLGB_SLICED_COO);
        if (test_can_afford_large()) check_deltas(true, CLGB_SLICED_COO);
    }
}

/* The last changes are still pending when the merge comes. */
TEST(a_merge_keeps_a_transpose_that_products_use) {
    enum { MANY_PRODUCTS = 16 };
    Tuples first = generated_tuples("road-30");
    Tuples column = counting_column(first.nrows);
    use_context(context_count());
    GrB_Matrix A = tuples_matrix(&first);
    GrB_Matrix C;
    GrB_Vector x = tuples_vector(&column);
    GrB_Vector y = tuples_vector(&column);
    Tuples second = change_some(A, &first, 1, false);
    for (int i = 0; i < MANY_PRODUCTS; i++) OK(GrB_vxm(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, x, A, NULL));
    Tuples third = change_some(A, &second, 2, true);
    Tuples transpose = tuples_transpose(&third);
    OK(GrB_Matrix_new(&C, GrB_INT32, first.ncols, first.nrows));
    assert_matrix_has(A, &third); /* which merges them */
    const uint64_t launches = counters().launches;
    OK(GrB_transpose(C, NULL, NULL, A, NULL));
    assert_int_equal(counters().launches, launches);
    assert_matrix_has(C, &transpose);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&C);
    GrB_free(&A);
    Tuples *const all[] = {&first, &second, &third, &column, &transpose};
    for (size_t i = 0; i < COUNT(all); i++) tuples_free(all[i]);
}

static void check_folded_by(const Tuples *a, const Tuples *b, bool keeps_last, clgb_Method asked, clgb_Method method) {
    Tuples product = tuples_product(a, b, keeps_last);
    GrB_Matrix A = tuples_matrix(a);
    GrB_Matrix B = tuples_matrix(b);
    GrB_Matrix mask = method == CLGB_MASKED_DOTS ? tuples_matrix(&product) : NULL;
    GrB_Matrix C;
    GrB_Monoid monoid;
    GrB_Semiring semiring = differences_new(keeps_last, &monoid);
    GrB_Descriptor desc = forcing(asked);
    OK(GrB_set(desc, GrB_STRUCTURE, GrB_MASK_FIELD));
    OK(GrB_Matrix_new(&C, GrB_INT32, a->nrows, b->ncols));
    OK(GrB_mxm(C, mask, NULL, semiring, A, B, desc));
    assert_int_equal(clgb_last_method(), method);
    assert_matrix_has(C, &product);
    GrB_free(&desc);
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&C);
    GrB_free(&mask);
    GrB_free(&B);
    GrB_free(&A);
    tuples_free(&product);
}

static void check_product_by(const Tuples *a, const Tuples *b, clgb_Method asked, clgb_Method method) {
    check_folded_by(a, b, true, asked, method);
}

static void check_matrix_product(const Tuples *a, const Tuples *b, clgb_Method method) {
    check_product_by(a, b, method, method);
}

/* The first vertices are the hubs. */
TEST(a_few_rows_are_multiplied_by_how_much_they_reach) {
    static const struct {
        GrB_Index first, end;
        clgb_Method method;
    } cases[] = {{29990, 30000, CLGB_SPMSPV}, {0, 1, CLGB_SPMSPV}, {0, 14000, CLGB_VECTOR_PRODUCTS}};
    if (!test_can_afford_large()) return;
    Tuples b = generated_tuples("social-30000,edges=300000");
    for (size_t i = 0; i < COUNT(cases); i++) {
        Tuples a = tuples_new(2, b.nrows);
        for (GrB_Index row = 0; row < a.nrows; row++)
            for (GrB_Index k = cases[i].first; k < cases[i].end; k++) tuples_add(&a, row, k, (int32_t)(k + row));
        check_product_by(&a, &b, CLGB_CHOSEN, cases[i].method);
        tuples_free(&a);
    }
    tuples_free(&b);
}

/* It is not listed. Each context's B is large enough for that, and has rows that a masked product cuts into pieces. */
TEST(a_few_dense_rows_are_multiplied_as_they_are) {
    if (!test_can_afford_large()) return;
    Tuples b = generated_tuples("social-30000,edges=300000,power=6");
    Tuples a = tuples_new(3, b.nrows);
    for (GrB_Index k = 0; k < a.nrows * a.ncols; k++)
        if (k % 7 > 1) tuples_add(&a, k / a.ncols, k % a.ncols, (int32_t)(k % 19));
    Tuples product = tuples_product(&a, &b, true);
    Tuples wanted = tuples_new(a.nrows, b.ncols);
    Tuples rest = tuples_new(a.nrows, b.ncols);
    for (size_t p = 0; p < product.count; p++) {
        const Tuple entry = product.items[p];
        tuples_add(entry.col < 3 || p % 11 == 0 ? &wanted : &rest, entry.row, entry.col, entry.value);
    }
    for (size_t i = 0; i < context_count(); i++) {
        const bool is_masked = i % 2;
        GrB_Monoid monoid;
        GrB_Matrix C;
        use_context(i / 2);
        GrB_Semiring semiring = differences_new(true, &monoid);
        GrB_Matrix A = tuples_matrix(&a);
        GrB_Matrix B = tuples_matrix(&b);
        GrB_Matrix mask = is_masked ? tuples_matrix(&wanted) : NULL;
        OK(GrB_Matrix_new(&C, GrB_INT32, a.nrows, b.ncols));
        OK(GrB_mxm(C, mask, NULL, semiring, A, B, is_masked ? GrB_DESC_S : NULL));
        assert_int_equal(clgb_last_method(), is_masked ? CLGB_MASKED_DOTS : CLGB_VECTOR_PRODUCTS);
        assert_matrix_has(C, is_masked ? &wanted : &product);
        for (int complements = 0; is_masked && complements < 2; complements++) {
            OK(clgb_Matrix_set_format(mask, CLGB_DENSE));
            OK(GrB_mxm(C, mask, NULL, semiring, A, B, complements ? GrB_DESC_RSC : GrB_DESC_RS));
            assert_int_equal(clgb_last_method(), CLGB_VECTOR_PRODUCTS);
            assert_matrix_has(C, complements ? &rest : &wanted);
        }
        GrB_free(&C);
        GrB_free(&mask);
        GrB_free(&B);
        GrB_free(&A);
        GrB_free(&semiring);
        GrB_free(&monoid);
    }
    tuples_free(&rest);
    tuples_free(&wanted);
    tuples_free(&product);
    tuples_free(&a);
    tuples_free(&b);
}

/* The second has so many pieces in a row that each share of them has more than the least. */
TEST(a_gram_matrix_is_split_along_its_long_rows) {
    const char *const recipes[] = {"wide-2,columns=3000,edges=3000", "wide-3,columns=2000000,edges=4000000"};
    for (size_t i = 0; i < 1U + test_is_thorough(); i++) {
        Tuples a = generated_tuples(recipes[i]);
        Tuples transpose = tuples_transpose(&a);
        for (size_t context = 0; context < contexts_to_try(); context++) {
            use_context(context);
            check_product_by(&a, &transpose, CLGB_CHOSEN, CLGB_SPLIT_K);
        }
        tuples_free(&transpose);
        tuples_free(&a);
    }
}

/* One row has several bands, each of several pieces, and others are empty or leave most of their pieces so. B's rows
 * are empty, short or longer than a team, and it has more columns than there are buckets. */
TEST(uneven_rows_are_split_with_every_term_in_order) {
    const GrB_Index inner = test_can_afford_large() ? 30000 : 900;
    const GrB_Index gaps[] = {inner, 1, 0, 97, 0};
    Tuples a = tuples_new(COUNT(gaps), inner);
    Tuples b = tuples_new(inner, 300);
    for (GrB_Index row = 0; row < a.nrows; row++)
        for (GrB_Index k = row; gaps[row] && k < inner; k += gaps[row]) tuples_add(&a, row, k, (int32_t)(k + row));
    for (GrB_Index k = 0; k < inner; k++)
        for (GrB_Index col = k % 41; k % 5 && col < b.ncols; col += k % 97 == 3 ? 4 : 128)
            tuples_add(&b, k, col, (int32_t)(col % 7));
    for (size_t i = 0; i < 2 * contexts_to_try(); i++) {
        use_context(i / 2);
        check_folded_by(&a, &b, i % 2, CLGB_SPLIT_K, CLGB_SPLIT_K);
    }
    tuples_free(&b);
    tuples_free(&a);
}

/* The first has ways that are long for its one piece a row, and the second a result that would be mostly empty. */
TEST(other_narrow_products_are_not_split) {
    const char *const recipes[][2] = {{"wide-33,columns=400,edges=3600", "wide-400,columns=300,edges=120000"},
                                      {"wide-33,columns=30000,edges=36000", "wide-30000,columns=2000,edges=10000"}};
    for (size_t i = 0; i < COUNT(recipes) && test_can_afford_large(); i++) {
        Tuples a = generated_tuples(recipes[i][0]);
        Tuples b = generated_tuples(recipes[i][1]);
        check_product_by(&a, &b, CLGB_CHOSEN, CLGB_GUSTAVSON);
        tuples_free(&b);
        tuples_free(&a);
    }
}

TEST(each_matrix_product_gives_the_same) {
    static const clgb_Method methods[] = {
        CLGB_EXPAND_SORT_COMPRESS, CLGB_GUSTAVSON, CLGB_MASKED_DOTS, CLGB_SPMM, CLGB_SPMSPV,
        CLGB_VECTOR_PRODUCTS,      CLGB_SPLIT_K};
    Tuples a = generated_tuples("rmatdir-6");
    Tuples full = counting_column(a.ncols);
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        for (size_t i = 0; i < COUNT(methods); i++)
            check_matrix_product(&a, methods[i] == CLGB_SPMM ? &full : &a, methods[i]);
    }
    tuples_free(&full);
    tuples_free(&a);
}

TEST(a_diagonal_scales_rows_or_columns) {
    Tuples a = generated_tuples("rmatdir-7");
    for (size_t i = 0; i < 2 * contexts_to_try(); i++) {
        Tuples d = tuples_new(a.nrows, a.nrows);
        for (GrB_Index k = 0; k < d.nrows; k++)
            if (i % 2 || k % 5) tuples_add(&d, k, k, (int32_t)k);
        use_context(i / 2);
        check_matrix_product(&d, &a, CLGB_SCALING);
        check_matrix_product(&a, &d, CLGB_SCALING);
        tuples_free(&d);
    }
    tuples_free(&a);
}

/* A row of A with `ways` entries, each of which picks a row of B of its own, with up to `length` of `span` columns. */
typedef struct {
    GrB_Index ways, length, span;
} RowShape;

static void check_rows(const RowShape *shapes, size_t count, GrB_Index ncols) {
    enum { APART = 200 }; /* rows of B between the ways of two rows of A, which makes those scattered */
    Random random = {test_seed()};
    GrB_Index inner = 0;
    for (size_t i = 0; i < count; i++) inner += shapes[i].ways + APART;
    Tuples a = tuples_new(count, inner);
    Tuples b = tuples_new(inner, ncols);
    for (GrB_Index i = 0, k = 0; i < count; i++, k += APART)
        for (GrB_Index way = 0; way < shapes[i].ways; way++, k++) {
            const GrB_Index stride = shapes[i].span / shapes[i].length;
            tuples_add(&a, i, k, (int32_t)random_below(&random, 999));
            for (GrB_Index j = 0; j < shapes[i].length && way % 7 != 6; j++) /* some columns are met several times */
                tuples_add(&b, k, ncols - shapes[i].span + j * stride + (way % 3 ? random_below(&random, stride) : 0),
                           (int32_t)random_below(&random, 999));
        }
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        check_matrix_product(&a, &b, CLGB_GUSTAVSON);
    }
    tuples_free(&b);
    tuples_free(&a);
}

/* Their terms pass each size of a team and of a batch. */
TEST(rows_of_every_length_are_made) {
    enum { WIDE = 2000000000 };
    static const RowShape shapes[] = {{1, 1, 10},      {0, 1, 1},       {4, 5, 100},      {8, 4, WIDE},
                                      {9, 7, 70},      {30, 4, WIDE},   {32, 8, 5000},    {50, 5, WIDE},
                                      {33, 20, 90000}, {200, 4, WIDE},  {3, 600, WIDE},   {40, 130, WIDE},
                                      {2, 2500, 2500}, {500, 9, 70000}, {64, 100, 200000}};
    static const RowShape few[] = {{1, 1, 10}, {0, 1, 1}, {9, 7, 70}, {33, 20, 90000}, {2, 1100, WIDE}};
    test_can_afford_large() ? check_rows(shapes, COUNT(shapes), WIDE) : check_rows(few, COUNT(few), WIDE);
}

TEST(dense_rows_are_swept) {
    static const RowShape shapes[] = {{40, 300, 3000}, {600, 10, 150000}, {2, 3, 10}};
    check_rows(shapes, COUNT(shapes), 150000);
}

/* In some, every few terms have the same column. */
TEST(rows_of_many_short_ways_are_swept) {
    static const RowShape shapes[] = {{700, 2, 4}, {2, 3, 10}, {600, 3, 900}, {1100, 2, 100000}};
    check_rows(shapes, COUNT(shapes), 100000);
}

/* Too many ways to rank, and too wide to sweep. */
TEST(awkward_rows_are_sorted_apart) {
    static const RowShape shapes[] = {{3, 3, 50}, {1500, 2, 2000000000}, {40, 4, 9000}, {1100, 1, 1000000000}};
    check_rows(shapes, COUNT(shapes), 2000000000);
}

static void check_transpose(const Tuples *a, clgb_Method asked, clgb_Method expected) {
    Tuples transpose = tuples_transpose(a);
    GrB_Matrix A = tuples_matrix(a);
    GrB_Matrix C;
    GrB_Descriptor desc = forcing(asked);
    OK(GrB_Matrix_new(&C, GrB_INT32, a->ncols, a->nrows));
    OK(GrB_transpose(C, NULL, NULL, A, desc));
    assert_int_equal(clgb_last_method(), expected);
    assert_matrix_has(C, &transpose);
    GrB_free(&desc);
    GrB_free(&C);
    GrB_free(&A);
    tuples_free(&transpose);
}

TEST(only_a_symmetric_pattern_is_mirrored) {
    Tuples a = generated_tuples("circuit-400");
    Tuples almost = generated_tuples("poisson-30");
    almost.items[almost.count - 2].col--;
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        check_transpose(&a, CLGB_MIRROR, CLGB_MIRROR);
        check_transpose(&a, CLGB_RADIX_SORT, CLGB_RADIX_SORT);
        check_transpose(&almost, CLGB_MIRROR, CLGB_RADIX_SORT);
    }
    tuples_free(&almost);
    tuples_free(&a);
}

RUN_TESTS(T(the_general_product_takes_any_rows), T(a_bundle_has_every_array),
          T(diagonals_take_a_grid_and_anything_else), T(slices_take_near_and_far_columns),
          T(slices_give_one_index_to_a_run_of_columns), T(sliced_coo_takes_scattered_columns),
          T(sliced_coo_folds_truth_values), T(sliced_coo_keeps_a_negative_zero_and_a_nan),
          T(a_method_that_cannot_serve_gives_way), T(new_values_go_into_what_the_pattern_keeps),
          T(a_dense_matrix_takes_any_shape), T(products_read_a_delta_beside_the_matrix),
          T(a_merge_keeps_a_transpose_that_products_use), T(a_few_rows_are_multiplied_by_how_much_they_reach),
          T(a_few_dense_rows_are_multiplied_as_they_are), T(a_gram_matrix_is_split_along_its_long_rows),
          T(uneven_rows_are_split_with_every_term_in_order), T(other_narrow_products_are_not_split),
          T(each_matrix_product_gives_the_same), T(a_diagonal_scales_rows_or_columns), T(rows_of_every_length_are_made),
          T(dense_rows_are_swept), T(rows_of_many_short_ways_are_swept), T(awkward_rows_are_sorted_apart),
          T(only_a_symmetric_pattern_is_mirrored))
