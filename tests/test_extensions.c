/* SuiteSparse's own operations, and top_k. The differential test compares them with SuiteSparse too. */
#include "support/bridge.h"
#include "support/harness.h"
#include "support/tuples.h"

#include <string.h>

#define FOR_CONTEXTS for (size_t context = 0; context < context_count() && (use_context(context), true); context++)

static GrB_Matrix matrix_of(size_t nrows, size_t count, const double *values) {
    const size_t ncols = count / nrows;
    Tuples t = tuples_new(nrows, ncols);
    for (size_t p = 0; p < count; p++)
        if (!isnan(values[p])) tuples_add(&t, p / ncols, p % ncols, (int32_t)values[p]);
    GrB_Matrix A = tuples_matrix(&t);
    tuples_free(&t);
    return A;
}

#define ASSERT_MATRIX(A, nrows, ...)                                                                                   \
    assert_matrix_is(A, nrows, COUNT(((double[]){__VA_ARGS__})) / (nrows), (const double[]){__VA_ARGS__})

static GrB_Matrix empty_matrix(GrB_Index nrows, GrB_Index ncols) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT32, nrows, ncols));
    return A;
}

/* An entry's rank is the number in its row that are larger, or equal and to its left. */
static size_t rank_in_row(const Tuples *a, size_t k) {
    size_t rank = 0;
    for (size_t p = k; p-- > 0 && a->items[p].row == a->items[k].row;) rank += a->items[p].value >= a->items[k].value;
    for (size_t p = k + 1; p < a->count && a->items[p].row == a->items[k].row; p++)
        rank += a->items[p].value > a->items[k].value;
    return rank;
}

static void check_orders(const char *recipe, clgb_Format format, GrB_BinaryOp larger_first) {
    enum { KEPT = 3 };
    Tuples a = generated_tuples(recipe);
    for (size_t k = 0; k < a.count; k++) a.items[k].value = a.items[k].value * 37 % 23;
    Tuples sorted = tuples_new(a.nrows, a.ncols);
    Tuples origins = tuples_new(a.nrows, a.ncols);
    Tuples top = tuples_new(a.nrows, a.ncols);
    for (size_t k = 0; k < a.count; k++) {
        tuples_add(&sorted, 0, 0, 0);
        tuples_add(&origins, 0, 0, 0);
    }
    for (size_t k = 0, first = 0; k < a.count; k++) {
        const Tuple t = a.items[k];
        if (t.row != a.items[first].row) first = k;
        const size_t rank = rank_in_row(&a, k);
        sorted.items[first + rank] = (Tuple){t.row, rank, t.value};
        origins.items[first + rank] = (Tuple){t.row, rank, (int32_t)t.col};
        if (rank < KEPT) tuples_add(&top, t.row, t.col, t.value);
    }
    GrB_Matrix A = tuples_matrix(&a);
    GrB_Matrix P = empty_matrix(a.nrows, a.ncols);
    OK(clgb_Matrix_set_format(A, format));
    OK(clgb_Matrix_top_k(P, NULL, NULL, larger_first, A, KEPT, NULL));
    assert_matrix_has(P, &top);
    OK(GxB_sort(A, P, larger_first, A, NULL));
    assert_matrix_has(A, &sorted);
    assert_matrix_has(P, &origins);
    GrB_free(&A);
    GrB_free(&P);
    Tuples *const all[] = {&a, &sorted, &origins, &top};
    for (size_t i = 0; i < COUNT(all); i++) tuples_free(all[i]);
}

TEST(small_rows_are_sorted_stably) {
    check_orders("rmatdir-6", CLGB_CSR, GrB_GT_INT32);
    check_orders("rmatdir-5", CLGB_COO, GrB_GT_INT32);
}

static void is_larger(void *z, const void *x, const void *y) { *(bool *)z = *(const int32_t *)x > *(const int32_t *)y; }

TEST(long_rows_are_sorted_by_any_operator) {
    GrB_BinaryOp on_host;
    OK(GrB_BinaryOp_new(&on_host, is_larger, GrB_BOOL, GrB_INT32, GrB_INT32));
    FOR_CONTEXTS check_orders("rmatdir-12", context % 2 ? CLGB_COO : CLGB_CSR, GrB_GT_INT32);
    use_context(0);
    check_orders("rmatdir-8", CLGB_CSR, on_host);
    GrB_free(&on_host);
}

TEST(a_sort_puts_nan_last_and_refuses_what_is_no_comparison) {
    GrB_Vector u = vector_of(FP32, VALUES(4, NAN, 0, -1, 2));
    GrB_Vector origins = vector_of(INT32, VALUES(NAN, NAN, NAN, NAN, NAN));
    OK(GrB_Vector_setElement(u, NAN, 2));
    OK(GxB_sort(NULL, origins, GrB_LT_FP32, u, NULL));
    assert_vector_is(origins, VALUES(3, 4, 0, 2, NAN));
    FAILS(GxB_sort(u, NULL, GrB_PLUS_FP32, u, NULL), GrB_DOMAIN_MISMATCH, "must compare");
    FAILS(GxB_sort(NULL, NULL, GrB_LT_FP32, u, NULL), GrB_NULL_POINTER, "output");
    GrB_free(&u);
    GrB_free(&origins);
}

TEST(small_tiles_are_split_and_joined) {
    GrB_Matrix A = matrix_of(3, VALUES(1, NAN, 2, NAN, 3, 4, 5, 6, NAN));
    GrB_Matrix tiles[4];
    OK(GxB_Matrix_split(tiles, 2, 2, (GrB_Index[]){1, 2}, (GrB_Index[]){2, 1}, A, NULL));
    ASSERT_MATRIX(tiles[2], 2, NAN, 3, 5, 6);
    OK(GxB_Matrix_concat(A, (GrB_Matrix[]){tiles[3], tiles[2], tiles[1], tiles[0]}, 2, 2, NULL));
    ASSERT_MATRIX(A, 3, 4, NAN, 3, NAN, 5, 6, 2, 1, NAN);
    FAILS(GxB_Matrix_concat(A, (GrB_Matrix[]){tiles[0], tiles[3]}, 1, 2, NULL), GrB_DIMENSION_MISMATCH, "a tile");
    for (size_t t = 0; t < COUNT(tiles); t++) GrB_free(&tiles[t]);
    FAILS(GxB_Matrix_split(tiles, 1, 1, &(GrB_Index){3}, &(GrB_Index){4}, A, NULL), GrB_DIMENSION_MISMATCH,
          "its tiles");
    GrB_free(&A);
}

TEST(reshaping_keeps_the_order_of_positions) {
    GrB_Matrix A = matrix_of(2, VALUES(1, NAN, 2, 3, 4, NAN));
    GrB_Matrix C;
    OK(GxB_Matrix_reshapeDup(&C, A, true, 3, 2, NULL));
    ASSERT_MATRIX(C, 3, 1, 4, 3, 2, NAN, NAN);
    OK(GxB_Matrix_reshape(A, false, 3, 2, NULL));
    ASSERT_MATRIX(A, 3, 1, NAN, 2, 3, 4, NAN);
    FAILS(GxB_Matrix_reshape(A, false, 2, 2, NULL), GrB_DIMENSION_MISMATCH, "6 positions");
    GrB_Vector v = vector_of(INT32, VALUES(9, 9));
    OK(GxB_Vector_diag(v, C, -1, NULL));
    assert_vector_is(v, VALUES(3, NAN));
    OK(GxB_resize(C, 3, 3));
    OK(GxB_Matrix_diag(C, v, 1, NULL));
    ASSERT_MATRIX(C, 3, NAN, 3, NAN, NAN, NAN, NAN, NAN, NAN, NAN);
    GrB_free(&A);
    GrB_free(&C);
    GrB_free(&v);
}

TEST(the_mask_of_subassign_covers_only_the_region) {
    GrB_Vector w = vector_of(INT32, VALUES(1, 2, 3, 4));
    GrB_Vector mask = vector_of(INT32, VALUES(NAN, 1));
    OK(GxB_subassign(w, mask, NULL, 7, ((GrB_Index[]){3, 1}), 2, GrB_DESC_R));
    assert_vector_is(w, VALUES(1, 7, 3, NAN));
    FAILS(GxB_subassign(w, w, NULL, 7, ((GrB_Index[]){3, 1}), 2, NULL), GrB_DIMENSION_MISMATCH, "the mask");
    GrB_free(&w);
    GrB_free(&mask);
}

typedef enum { SPARSE_INPUT, FULL_INPUT, OWN_MASK, VALUE, EMPTY_SCALAR, SUBASSIGNED_KINDS } Subassigned;
typedef enum { STRUCTURAL = 1, COMPLEMENT = 2, REPLACE = 4, TRANSPOSED = 8, SUBTRACTS = 16, SETTINGS = 32 } Setting;

static double entry_after(unsigned settings, double old, double mask, double input) {
    const bool is_set = !isnan(mask) && (settings & STRUCTURAL || mask != 0);
    if (is_set == ((settings & COMPLEMENT) != 0)) return settings & REPLACE ? NAN : old;
    if (!(settings & SUBTRACTS) || isnan(old)) return input;
    return isnan(input) ? old : old - input;
}

static void check_subassign(Subassigned kind, unsigned settings, const GrB_Index rows[3]) {
    static const GrB_Index cols[] = {0, 1, 3};
    static const double old[] = {1, 2, 3, NAN, 4, NAN, 5, 6, 7, 8, NAN, 9, NAN, 10, 11, 12};
    static const double inputs[SUBASSIGNED_KINDS][9] = {{NAN, 20, 21, NAN, 22, NAN, 23, NAN, 24},
                                                        {30, 31, 32, 33, 34, 35, 36, 37, 38},
                                                        {40, 0, 41, NAN, 42, NAN, NAN, 43, 0},
                                                        {7, 7, 7, 7, 7, 7, 7, 7, 7},
                                                        {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}};
    double expected[COUNT(old)];
    memcpy(expected, old, sizeof old);
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++) {
            const size_t place = 4 * rows[i] + cols[j];
            const double input = inputs[kind][settings & TRANSPOSED ? 3 * j + i : 3 * i + j];
            expected[place] = entry_after(settings, old[place], inputs[OWN_MASK][3 * i + j], input);
        }

    GrB_Descriptor desc;
    GrB_Scalar empty;
    OK(GrB_Scalar_new(&empty, GrB_INT32));
    OK(GrB_Descriptor_new(&desc));
    if (settings & STRUCTURAL) OK(GrB_set(desc, GrB_STRUCTURE, GrB_MASK_FIELD));
    if (settings & COMPLEMENT) OK(GrB_set(desc, GrB_COMP, GrB_MASK_FIELD));
    if (settings & REPLACE) OK(GrB_set(desc, GrB_REPLACE, GrB_OUTP_FIELD));
    if (settings & TRANSPOSED) OK(GrB_set(desc, GrB_TRAN, GrB_INP0_FIELD));
    GrB_Matrix C = matrix_of(4, COUNT(old), old);
    GrB_Matrix M = matrix_of(3, 9, inputs[OWN_MASK]);
    GrB_Matrix A = matrix_of(3, 9, inputs[kind]);
    if (kind == FULL_INPUT) OK(clgb_Matrix_set_format(A, CLGB_DENSE));
#define SUBASSIGN(input)                                                                                               \
    GxB_subassign(C, M, settings &SUBTRACTS ? GrB_MINUS_INT32 : NULL, input, rows, 3, cols, 3, desc)
    OK(kind == VALUE ? SUBASSIGN(7) : kind == EMPTY_SCALAR ? SUBASSIGN(empty) : SUBASSIGN(kind == OWN_MASK ? M : A));
    assert_matrix_is(C, 4, 4, expected);
    GrB_free(&A);
    GrB_free(&M);
    GrB_free(&C);
    GrB_free(&desc);
    GrB_free(&empty);
}

/* Of rows that repeat, the last counts. */
TEST(subassign_follows_its_definition_in_every_setting) {
    static const GrB_Index rows[][3] = {{0, 2, 3}, {2, 0, 1}, {1, 3, 1}};
    for (Subassigned kind = 0; kind < SUBASSIGNED_KINDS; kind++)
        for (unsigned settings = 0; settings < SETTINGS; settings++)
            for (size_t i = 0; i < COUNT(rows); i++) check_subassign(kind, settings, rows[i]);
}

TEST(a_vector_is_a_list_of_its_values_or_indices_or_a_stride) {
    GrB_Descriptor desc;
    GrB_Vector u = vector_of(INT32, VALUES(10, 11, NAN, 13, 14));
    GrB_Vector list = vector_of(INT32, VALUES(NAN, 4, 0, NAN, -2));
    GrB_Vector w = vector_of(INT32, VALUES(NAN, NAN, NAN));
    OK(GrB_Descriptor_new(&desc));
    FAILS(GxB_Vector_extract_Vector(w, NULL, NULL, u, list, desc), GrB_INDEX_OUT_OF_BOUNDS, "item 2");
    OK(GxB_set(desc, GxB_ROWINDEX_LIST, GxB_IS_STRIDE));
    OK(GxB_Vector_extract_Vector(w, NULL, NULL, u, list, desc));
    assert_vector_is(w, VALUES(14, NAN, 10));
    OK(GxB_set(desc, GxB_ROWINDEX_LIST, GxB_USE_INDICES));
    OK(GxB_Vector_assign_Vector(u, NULL, NULL, w, list, desc));
    assert_vector_is(u, VALUES(10, 14, NAN, 13, 10));
    OK(GrB_Vector_setElement(list, 3, 4));
    OK(GxB_Vector_subassign_Vector(u, w, GrB_PLUS_INT32, w, list, NULL));
    assert_vector_is(u, VALUES(10, 14, NAN, 23, 24));
    GrB_free(&desc);
    GrB_free(&u);
    GrB_free(&list);
    GrB_free(&w);
}

TEST(tuples_pass_through_vectors) {
    GrB_Matrix A = matrix_of(2, VALUES(1, NAN, 2, NAN, 4, NAN));
    GrB_Matrix C = empty_matrix(3, 2);
    GrB_Vector lists[3];
    GrB_Scalar five = library_scalar(INT32, 5);
    for (size_t i = 0; i < COUNT(lists); i++) OK(GrB_Vector_new(&lists[i], GrB_BOOL, 0));
    OK(GxB_Matrix_extractTuples_Vector(lists[0], lists[1], lists[2], A, NULL));
    assert_vector_is(lists[1], VALUES(0, 2, 1));
    OK(GxB_Matrix_build_Vector(C, lists[1], lists[0], lists[2], NULL, NULL));
    ASSERT_MATRIX(C, 3, 1, NAN, NAN, 4, 2, NAN);
    OK(GrB_Matrix_clear(C));
    FAILS(GxB_Matrix_build_Vector(C, lists[0], lists[0], lists[2], NULL, NULL), GrB_INVALID_VALUE, "repeat");
    OK(GxB_Matrix_build_Vector(C, lists[0], lists[0], lists[2], GxB_IGNORE_DUP, NULL));
    ASSERT_MATRIX(C, 3, 2, NAN, NAN, 4, NAN, NAN);
    OK(GrB_Matrix_clear(C));
    OK(GxB_Matrix_build_Scalar_Vector(C, lists[0], lists[0], five, NULL));
    ASSERT_MATRIX(C, 3, 5, NAN, NAN, 5, NAN, NAN);
    OK(GxB_Matrix_extract_Vector(C, NULL, NULL, A, lists[1], NULL, GrB_DESC_T0));
    ASSERT_MATRIX(C, 3, 1, NAN, 2, NAN, NAN, 4);
    for (size_t i = 0; i < COUNT(lists); i++) GrB_free(&lists[i]);
    GrB_free(&A);
    GrB_free(&C);
    GrB_free(&five);
}

static void place_digits(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y, GrB_Index iy, GrB_Index jy,
                         const void *theta) {
    *(int32_t *)z = (int32_t)(1000 * ix + 100 * jx + 10 * iy + jy) +
                    *(const int32_t *)theta * (*(const int32_t *)x + *(const int32_t *)y);
}

TEST(an_index_binary_operator_sees_both_positions) {
    static const char text[] =
        "void place_digits(int32_t *z, const int32_t *x, GrB_Index ix, GrB_Index jx, const int32_t *y, GrB_Index iy, "
        "GrB_Index jy, const int32_t *theta) { *z = 1000 * ix + 100 * jx + 10 * iy + jy + *theta * (*x + *y); }";
    GrB_Scalar theta = library_scalar(FP64, 10000);
    GrB_Matrix A = matrix_of(2, VALUES(NAN, 1, 2, NAN));
    GrB_Matrix C = empty_matrix(2, 2);
    for (int on_host = 0; on_host < 2; on_host++) {
        GxB_IndexBinaryOp indexed;
        GrB_BinaryOp op;
        GrB_Semiring ring;
        int32_t runs_on_host;
        OK(GxB_IndexBinaryOp_new(&indexed, place_digits, GrB_INT32, GrB_INT32, GrB_INT32, GrB_INT32,
                                 on_host ? NULL : "place_digits", on_host ? NULL : text));
        OK(GxB_BinaryOp_new_IndexOp(&op, indexed, theta));
        OK(GrB_Semiring_new(&ring, GrB_PLUS_MONOID_INT32, op));
        OK(GrB_get(op, &runs_on_host, CLGB_RUNS_ON_HOST));
        assert_int_equal(runs_on_host, on_host);
        OK(GrB_mxm(C, NULL, NULL, ring, A, A, NULL));
        ASSERT_MATRIX(C, 2, 30110, NAN, NAN, 31001);
        OK(GrB_eWiseMult(C, NULL, NULL, op, A, A, NULL));
        ASSERT_MATRIX(C, 2, NAN, 20101, 41010, NAN);
        GrB_free(&ring);
        GrB_free(&op);
        GrB_free(&indexed);
    }
    GrB_free(&theta);
    GrB_free(&A);
    GrB_free(&C);
}

TEST(a_vector_cast_to_a_matrix_is_a_column) {
    GrB_Vector v = vector_of(INT32, VALUES(NAN, 5, 6));
    GrB_Matrix row = empty_matrix(1, 3);
    ASSERT_MATRIX((GrB_Matrix)v, 3, NAN, 5, 6);
    OK(GrB_transpose(row, NULL, NULL, (GrB_Matrix)v, NULL));
    OK(GrB_Matrix_setElement(row, 4, 0, 0));
    OK(GrB_transpose((GrB_Matrix)v, NULL, NULL, row, NULL));
    assert_vector_is(v, VALUES(4, 5, 6));
    FAILS(GrB_Vector_clear((GrB_Vector)row), GrB_INVALID_OBJECT, "3 columns");
    GrB_free(&v);
    GrB_free(&row);
}

TEST(an_ignored_operand_may_have_any_type) {
    GrB_Type opaque;
    GrB_Vector u;
    GrB_Vector w = vector_of(INT32, VALUES(3, 4));
    OK(GrB_Type_new(&opaque, 3));
    OK(GrB_Vector_new(&u, opaque, 2));
    OK(GrB_Vector_setElement_UDT(u, "ab", 1));
    OK(GrB_eWiseMult(w, NULL, NULL, GrB_FIRST_INT32, w, u, NULL));
    assert_vector_is(w, VALUES(NAN, 4));
    FAILS(GrB_eWiseMult(w, NULL, NULL, GrB_SECOND_INT32, w, u, NULL), GrB_DOMAIN_MISMATCH, "cast");
    FAILS(GxB_select(u, NULL, NULL, GxB_GT_ZERO, u, NULL, NULL), GrB_DOMAIN_MISMATCH, "GxB_GT_ZERO");
    GrB_free(&u);
    GrB_free(&w);
    GrB_free(&opaque);
}

RUN_TESTS(T(small_rows_are_sorted_stably), T(long_rows_are_sorted_by_any_operator),
          T(a_sort_puts_nan_last_and_refuses_what_is_no_comparison), T(small_tiles_are_split_and_joined),
          T(reshaping_keeps_the_order_of_positions), T(the_mask_of_subassign_covers_only_the_region),
          T(subassign_follows_its_definition_in_every_setting),
          T(a_vector_is_a_list_of_its_values_or_indices_or_a_stride), T(tuples_pass_through_vectors),
          T(an_index_binary_operator_sees_both_positions), T(a_vector_cast_to_a_matrix_is_a_column),
          T(an_ignored_operand_may_have_any_type))
