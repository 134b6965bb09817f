/* SuiteSparse's options, contexts and queries. */
#include "support/harness.h"

TEST(global_hints_are_read_back_in_their_own_types) {
    bool burble;
    int32_t threads;
    double switches[GxB_NBITMAP_SWITCH] = {[7] = 0.75};
    const char *text;
    OK(GxB_set(GxB_BURBLE, true));
    OK(GxB_get(GxB_BURBLE, &burble));
    assert_true(burble);
    OK(GxB_set(GxB_NTHREADS, 3));
    OK(GrB_get(GrB_GLOBAL, &threads, (GrB_Field)GxB_NTHREADS));
    assert_int_equal(threads, 3);
    OK(GxB_set(GxB_BITMAP_SWITCH, switches));
    switches[7] = 0;
    OK(GxB_Global_Option_get_FP64(GxB_BITMAP_SWITCH, switches));
    assert_true(switches[7] == 0.75);
    OK(GxB_Global_Option_set_FP64_ARRAY(GxB_BITMAP_SWITCH, NULL));
    OK(GxB_set(GxB_JIT_C_PREFACE, "#define A"));
    OK(GxB_Global_Option_get_CHAR(GxB_JIT_C_PREFACE, &text));
    assert_string_equal(text, "#define A");
    FAILS(GxB_set(GxB_LIBRARY_NAME, "mine"), GrB_INVALID_VALUE, "only be read");
    FAILS(GxB_Global_Option_get_INT32(GxB_CHUNK, &threads), GrB_INVALID_VALUE, "is a real");
    FAILS(GxB_get(12345, &threads), GrB_INVALID_VALUE, "no field 12345");
}

TEST(a_matrix_reports_the_format_that_its_hints_allow) {
    GrB_Matrix A;
    int32_t format;
    OK(GrB_Matrix_new(&A, GrB_FP32, 100, 100));
    OK(GxB_get(A, GxB_SPARSITY_STATUS, &format));
    assert_int_equal(format, GxB_HYPERSPARSE);
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    OK(GxB_get(A, GxB_SPARSITY_STATUS, &format));
    assert_int_equal(format, GxB_SPARSE);
    FAILS(GxB_set(A, GxB_FORMAT, 5), GrB_INVALID_VALUE, "GxB_Format_Value");
    assert_int_equal(GxB_Matrix_isStoredElement(A, 1, 2), GrB_NO_VALUE);
    OK(GrB_Matrix_setElement(A, 1, 1, 2));
    OK(GxB_Matrix_isStoredElement(A, 1, 2));
    GrB_free(&A);
}

TEST(an_object_that_will_fill_up_is_dense_if_it_fits) {
    static const struct {
        GrB_Index size;
        int32_t control;
        clgb_Format format;
    } cases[] = {{1000, GxB_BITMAP + GxB_FULL, CLGB_DENSE},
                 {1000, GxB_BITMAP, CLGB_SPARSE},
                 {1000, GxB_SPARSE + GxB_FULL, CLGB_SPARSE},
                 {GrB_INDEX_MAX, GxB_BITMAP + GxB_FULL, CLGB_SPARSE}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        GrB_Vector v;
        GrB_Index count;
        clgb_Format format;
        OK(GrB_Vector_new(&v, GrB_INT32, cases[i].size));
        OK(GxB_set(v, GxB_SPARSITY_CONTROL, cases[i].control));
        OK(GrB_Vector_setElement(v, 7, 5));
        OK(GrB_Vector_nvals(&count, v));
        OK(clgb_Vector_get_format(&format, v));
        assert_int_equal(count, 1);
        assert_int_equal(format, cases[i].format);
        GrB_free(&v);
    }
}

TEST(a_thread_disengages_only_its_own_context) {
    GxB_Context first, second;
    double chunk;
    OK(GxB_Context_new(&first));
    OK(GxB_Context_new(&second));
    OK(GxB_set(first, GxB_CHUNK, 99.0));
    OK(GxB_get(first, GxB_CHUNK, &chunk));
    assert_true(chunk == 99);
    OK(GxB_Context_engage(first));
    FAILS(GxB_Context_disengage(second), GrB_INVALID_VALUE, "another context");
    OK(GrB_free(&first));
    OK(GxB_Context_disengage(second));
    OK(GrB_free(&second));
    assert_null(second);
}

TEST(the_algebra_answers_queries) {
    GrB_Type type;
    GrB_Monoid add;
    GrB_BinaryOp multiply;
    int8_t terminal;
    bool has_terminal;
    char name[GxB_MAX_NAME_LEN];
    const char *message;
    OK(GxB_Semiring_add(&add, GxB_MIN_RMINUS_INT8));
    OK(GxB_Semiring_multiply(&multiply, GxB_MIN_RMINUS_INT8));
    assert_true(add == GrB_MIN_MONOID_INT8 && multiply == GxB_RMINUS_INT8);
    OK(GxB_Monoid_terminal(&has_terminal, &terminal, add));
    assert_true(has_terminal && terminal == INT8_MIN);
    OK(GxB_UnaryOp_ztype_name(name, GxB_ABS_FC32));
    OK(GxB_Type_from_name(&type, name));
    assert_ptr_equal(type, GrB_FP32);
    OK(GxB_Type_from_name(&type, "no such type"));
    assert_null(type);
    FAILS(GxB_BinaryOp_xtype(&type, NULL), GrB_NULL_POINTER, "GxB_BinaryOp_xtype");
    OK(GrB_error(&message, add));
    assert_string_equal(message, "");
}

RUN_TESTS(T(an_object_that_will_fill_up_is_dense_if_it_fits), T(global_hints_are_read_back_in_their_own_types),
          T(a_matrix_reports_the_format_that_its_hints_allow), T(a_thread_disengages_only_its_own_context),
          T(the_algebra_answers_queries))
