/* Kinds of input on which sparse libraries have gone wrong. Each is tried in every format, as a vector and as a matrix
 * where it can be both, and repeated to both sides of a tile's edge. test_market.c has those about files. */
#include "support/bridge.h"
#include "support/harness.h"

static Placement placement;
static size_t repeats;

#define FOR_EACH_FORM for (size_t form = 0; choose_form(form); form++)

static bool choose_form(size_t form) {
    static const clgb_Format formats[] = {CLGB_SPARSE, CLGB_DENSE, CLGB_CSR, CLGB_COO};
    static const size_t counts[] = {1, 341, 342, 513};
    placement = (Placement){form % 4 < 2, .format = formats[form % 4]};
    repeats = counts[form / 4 % COUNT(counts)];
    use_context(form % (context_count() / 2));
    return form < 4 * COUNT(counts);
}

/* One row, holding the values again and again. NAN stands for no entry. */
static Dense repeated(Type type, size_t size, const double *values) {
    Dense dense = dense_new(type, 1, size * repeats);
    for (size_t p = 0; p < dense.ncols; p++)
        if (!isnan(values[p % size])) dense_set(&dense, p, values[p % size]);
    return dense;
}

static Object make(Type type, size_t size, const double *values) {
    Dense dense = repeated(type, size, values);
    const Object object = object_from(&dense, placement);
    dense_free(&dense);
    return object;
}

/* Frees the object too. */
static void expect(Object object, size_t size, const double *values) {
    Dense dense = repeated(FP64, size, values);
    assert_holds(object, &dense, placement);
    dense_free(&dense);
    object_free(&object);
}

#define EITHER(call) OK(placement.is_vector ? call(vector, GrB_ALL, 0) : call(matrix, GrB_ALL, 0, GrB_ALL, 0))

TEST(select_compares_in_the_operators_type) {
    FOR_EACH_FORM {
        Object u = make(INT32, VALUES(1, 2, 3));
#define SELECT(as, ...) GrB_select(u.as, NULL, NULL, GrB_VALUEGT_FP64, u.as, 1.5, NULL)
        EITHER(SELECT);
        expect(u, VALUES(NAN, 2, 3));
    }
}

TEST(a_masked_row_accumulates_into_an_empty_matrix) {
    FOR_EACH_FORM {
        if (placement.is_vector) continue;
        Object C = make(INT32, VALUES(NAN, NAN, NAN));
        const Placement of_matrix = placement;
        placement = (Placement){true, .format = form % 2 ? CLGB_SPARSE : CLGB_DENSE};
        Object u = make(INT32, VALUES(4, 5, 6));
        Object mask = make(BOOL, VALUES(1, 0, 1));
        OK(GrB_assign(C.matrix, mask.vector, GrB_PLUS_INT32, u.vector, 0, GrB_ALL, 0, NULL));
        placement = of_matrix;
        expect(C, VALUES(4, NAN, 6));
        object_free(&u);
        object_free(&mask);
    }
}

TEST(a_product_accumulates_into_a_vector_that_was_filled_with_one_value) {
    FOR_EACH_FORM {
        if (!placement.is_vector) continue;
        Object w = make(FP64, VALUES(NAN, NAN, NAN));
        Object u = make(FP64, VALUES(0.25, 1.5, 2));
        GrB_Matrix A;
        OK(GrB_Matrix_new(&A, GrB_INT64, 3 * repeats, 3 * repeats));
        OK(clgb_Matrix_set_format(A, form / 4 % 2 ? CLGB_COO : CLGB_CSR));
        for (GrB_Index k = 0; k < 3 * repeats; k++) OK(GrB_Matrix_setElement(A, 2 + k % 3, k, k % 3 ? k - 1 : k + 1));
        OK(GrB_assign(w.vector, NULL, NULL, 0.5, GrB_ALL, 0, NULL));
        OK(GrB_vxm(w.vector, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, u.vector, A, NULL));
        expect(w, VALUES(5, 9, 0.5));
        object_free(&u);
        GrB_free(&A);
    }
}

TEST(the_accumulators_type_decides_where_a_fraction_is_lost) {
    FOR_EACH_FORM {
        Object u = make(FP64, VALUES(1.5, 2.5));
        for (int real = 0; real < 2; real++) {
            Object w = make(INT64, VALUES(5, -7));
#define ACCUMULATE(as, ...) GrB_apply(w.as, NULL, real ? GrB_PLUS_FP64 : GrB_PLUS_INT64, GrB_IDENTITY_FP64, u.as, NULL)
            EITHER(ACCUMULATE);
            expect(w, VALUES(6, real ? -4 : -5));
        }
        object_free(&u);
    }
}

TEST(assigning_a_whole_object_keeps_the_outputs_type) {
    FOR_EACH_FORM {
        Object w = make(FP64, VALUES(NAN, NAN));
        Object u = make(INT32, VALUES(3, 4));
#define COPY(as, ...) GrB_assign(w.as, NULL, NULL, u.as, __VA_ARGS__, NULL)
        EITHER(COPY);
        for (size_t k = 0; k < repeats; k++) OK(object_set(w, FP64, 2.75, 0, 2 * k));
        expect(w, VALUES(2.75, 4));
        object_free(&u);
    }
}

TEST(an_output_may_be_its_own_complemented_mask) {
    FOR_EACH_FORM {
        for (int structural = 0; structural < 2; structural++) {
            Object w = make(UINT64, VALUES(NAN, 7, 0, NAN, 9));
#define FILL_GAPS(as, ...) GrB_assign(w.as, w.as, NULL, 1, __VA_ARGS__, structural ? GrB_DESC_SC : GrB_DESC_C)
            EITHER(FILL_GAPS);
            expect(w, VALUES(1, 7, !structural, 1, 9));
        }
    }
}

TEST(extremes_of_negative_values_owe_nothing_to_padding) {
    double values[1000];
    for (size_t i = 0; i < COUNT(values); i++) values[i] = -1.0 - (double)((37 * i + 11) % 1000);
    clgb_Context *contexts;
    size_t count;
    OK(clgb_Context_read(&contexts, &count, scratch_file("sizes.txt", ".*\nDefault\n256 200 7\n")));
    FOR_EACH_FORM {
        repeats = 1 + form / 4;
        OK(clgb_Context_use(contexts[form % count]));
        Object u = make(FP32, COUNT(values), values);
        for (int highest = 0; highest < 2; highest++) {
            float value;
#define EXTREME(as, ...) GrB_reduce(&value, NULL, highest ? GrB_MAX_MONOID_FP32 : GrB_MIN_MONOID_FP32, u.as, NULL)
            EITHER(EXTREME);
            assert_true(value == (highest ? -1 : -1000));
        }
        object_free(&u);
    }
    OK(clgb_Context_free_all(&contexts, count));
}

TEST(a_dimension_may_be_zero) {
    for (clgb_Format format = CLGB_AUTO; format <= CLGB_COO; format++) {
        GrB_Matrix none;
        GrB_Matrix flat;
        GrB_Vector nothing;
        GrB_Vector w = vector_of(INT64, VALUES(8, 9));
        int64_t sum = 1;
        OK(GrB_Matrix_new(&none, GrB_INT64, 0, 0));
        OK(GrB_Matrix_new(&flat, GrB_INT64, 2, 0));
        OK(GrB_Vector_new(&nothing, GrB_INT64, 0));
        OK(clgb_Matrix_set_format(none, format));
        OK(clgb_Matrix_set_format(flat, format));
        OK(clgb_Vector_set_format(nothing, format ? format + CLGB_COO : CLGB_AUTO));
        OK(GrB_assign(none, NULL, NULL, 7, GrB_ALL, 0, GrB_ALL, 0, NULL));
        OK(GrB_assign(nothing, NULL, NULL, 7, GrB_ALL, 0, NULL));
        OK(GrB_mxv(nothing, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, none, nothing, NULL));
        OK(GrB_mxm(none, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, none, none, NULL));
        OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT64, none, NULL));
        assert_int_equal(sum, 0);
        assert_matrix_is(none, 0, 0, NULL);
        assert_vector_is(nothing, 0, NULL);
        OK(GrB_mxv(w, NULL, GrB_PLUS_INT64, GrB_PLUS_TIMES_SEMIRING_INT64, flat, nothing, NULL));
        assert_vector_is(w, VALUES(8, 9));
        OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, flat, nothing, NULL));
        assert_vector_is(w, VALUES(NAN, NAN));
        GrB_free(&w);
        GrB_free(&nothing);
        GrB_free(&flat);
        GrB_free(&none);
    }
}

TEST(a_filled_vector_of_the_largest_size_costs_nothing) {
    GrB_Vector v;
    GrB_Index count;
    int64_t value;
    OK(GrB_Vector_new(&v, GrB_INT64, GrB_INDEX_MAX + 1));
    OK(GrB_assign(v, NULL, NULL, 3, GrB_ALL, GrB_INDEX_MAX + 1, NULL));
    OK(GrB_Vector_nvals(&count, v));
    OK(GrB_Vector_extractElement(&value, v, GrB_INDEX_MAX));
    assert_true(count == GrB_INDEX_MAX + 1 && value == 3);
    OK(GrB_reduce(&value, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    assert_int_equal(value, 3458764513820540928);
    OK(GrB_assign(v, NULL, GrB_PLUS_INT64, 1, GrB_ALL, 0, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT64, v, NULL));
    OK(GrB_select(v, NULL, NULL, GrB_VALUELT_INT64, v, 0, NULL));
    OK(GrB_Vector_resize(v, GrB_INDEX_MAX));
    OK(GrB_reduce(&value, NULL, GrB_PLUS_MONOID_INT64, v, NULL));
    assert_int_equal(value, -4 * (int64_t)GrB_INDEX_MAX);
    GrB_free(&v);
}

TEST(pending_changes_survive_a_resize) {
    for (clgb_Format format = CLGB_AUTO; format <= CLGB_COO; format++) {
        GrB_Matrix A;
        OK(GrB_Matrix_new(&A, GrB_INT32, 4, 1));
        OK(clgb_Matrix_set_format(A, format));
        OK(GrB_Matrix_setElement(A, 30, 3, 0));
        OK(GrB_Matrix_setElement(A, 10, 1, 0));
        OK(GrB_Matrix_resize(A, 4, 3));
        OK(GrB_Matrix_setElement(A, 12, 1, 2));
        assert_matrix_is(A, 4, 3, (const double[]){NAN, NAN, NAN, 10, NAN, 12, NAN, NAN, NAN, 30, NAN, NAN});
        GrB_free(&A);
    }
}

/* ctest gives PoCL one gigabyte, which the 343 million terms would overflow. */
TEST(a_products_memory_follows_its_result) {
    enum { N = 700 };
    Dense a = dense_new(FP64, N, N);
    Dense expected = dense_copy(&a);
    for (size_t p = 0; p < dense_size(&a); p++) {
        const bool odd = (p / N + p % N) % 2;
        dense_set(&a, p, odd ? 2 : 1);
        dense_set(&expected, p, odd ? 1400 : 1750);
    }
    for (clgb_Format format = CLGB_CSR; format <= CLGB_COO; format++) {
        Object A = object_from(&a, (Placement){.format = format});
        OK(GrB_mxm(A.matrix, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A.matrix, A.matrix, NULL));
        assert_holds(A, &expected, (Placement){0});
        object_free(&A);
    }
    dense_free(&a);
    dense_free(&expected);
}

RUN_TESTS(T(select_compares_in_the_operators_type), T(a_masked_row_accumulates_into_an_empty_matrix),
          T(a_product_accumulates_into_a_vector_that_was_filled_with_one_value),
          T(the_accumulators_type_decides_where_a_fraction_is_lost), T(assigning_a_whole_object_keeps_the_outputs_type),
          T(an_output_may_be_its_own_complemented_mask), T(extremes_of_negative_values_owe_nothing_to_padding),
          T(a_dimension_may_be_zero), T(a_filled_vector_of_the_largest_size_costs_nothing),
          T(pending_changes_survive_a_resize), T(a_products_memory_follows_its_result))
