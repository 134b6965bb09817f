/* map2 functions, operators that can fail, and function pointers. */
#include "support/bridge.h"
#include "support/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const clgb_Format vector_formats[] = {CLGB_SPARSE, CLGB_DENSE};

static clgb_Map2Op int_map2(clgb_Reach reach, GrB_Type ptype, const char *name, const char *definition) {
    clgb_Map2Op op;
    OK(clgb_Map2Op_new(&op, GrB_INT32, GrB_INT32, GrB_INT32, ptype, reach, name, definition));
    return op;
}

TEST(a_failing_function_leaves_the_output_alone) {
    clgb_Map2Op divide = int_map2(CLGB_WHERE_BOTH, NULL, "divide",
                                  "int divide(int32_t *z, const int32_t *x, const int32_t *y, const void *p) {"
                                  "    if (p != NULL || *y == 0) return -7; *z = *x / *y; return 1; }");
    for (size_t f = 0; f < COUNT(vector_formats); f++) {
        GrB_Vector w = vector_of(INT32, VALUES(9, 9, NAN));
        GrB_Vector u = vector_of(INT32, VALUES(8, 6, 4));
        GrB_Vector v = vector_of(INT32, VALUES(2, 0, 4));
        OK(clgb_Vector_set_format(u, vector_formats[f]));
        FAILS(clgb_Vector_map2(w, NULL, NULL, divide, u, v, NULL, NULL), GrB_INVALID_VALUE, "divide", "-7");
        const char *message;
        OK(GrB_error(&message, w));
        assert_string_equal(message, clgb_last_error());
        assert_vector_is(w, VALUES(9, 9, NAN));
        OK(clgb_Vector_map2(w, v, NULL, divide, u, v, NULL, NULL)); /* the mask shuts out the zero */
        assert_vector_is(w, VALUES(4, 9, 1));
        GrB_free(&w);
        GrB_free(&u);
        GrB_free(&v);
    }
    clgb_Map2Op_free(&divide);
}

TEST(a_new_parameter_compiles_nothing) {
    typedef struct {
        bool scales;
        int32_t amount;
    } Step;
    GrB_Type step_type;
    GrB_Scalar step;
    OK(GxB_Type_new(&step_type, sizeof(Step), "Step", "typedef struct { bool scales; int32_t amount; } Step;"));
    OK(GrB_Scalar_new(&step, step_type));
    clgb_Map2Op op = int_map2(CLGB_WHERE_BOTH, step_type, "step",
                              "int step(int32_t *z, const int32_t *x, const int32_t *y, const Step *p) {"
                              "    *z = p->scales ? *x * p->amount : *x + p->amount; return 1; }");
    GrB_Vector v = vector_of(INT32, VALUES(1, 2, 3));
    FAILS(clgb_Vector_map2(v, NULL, NULL, op, v, v, step, NULL), GrB_EMPTY_OBJECT, "the parameter");
    FAILS(clgb_Vector_map2(v, NULL, NULL, op, v, v, NULL, NULL), GrB_NULL_POINTER, "the parameter");
    OK(GrB_Scalar_setElement(step, (&(Step){false, 10})));
    OK(clgb_Vector_map2(v, NULL, NULL, op, v, v, step, NULL));
    const clgb_Counters before = counters();
    OK(GrB_Scalar_setElement(step, (&(Step){true, -2})));
    OK(clgb_Vector_map2(v, NULL, NULL, op, v, v, step, NULL));
    assert_int_equal(counters().programs_compiled + counters().programs_loaded,
                     before.programs_compiled + before.programs_loaded);
    assert_vector_is(v, VALUES(-22, -24, -26));
    GrB_free(&v);
    GrB_free(&step);
    clgb_Map2Op_free(&op);
    GrB_free(&step_type);
}

TEST(a_filled_vector_of_any_size_takes_no_memory) {
    clgb_Map2Op op =
        int_map2(CLGB_EVERYWHERE, NULL, "three",
                 "int three(int32_t *z, const int32_t *x, const int32_t *y, const void *p) { *z = 3; return !x; }");
    GrB_Vector v;
    GrB_Vector few;
    GrB_Index count;
    int32_t value;
    OK(GrB_Vector_new(&v, GrB_INT32, GrB_INDEX_MAX + 1));
    OK(GrB_Vector_dup(&few, v));
    OK(clgb_Vector_map2(v, NULL, NULL, op, v, v, NULL, NULL));
    OK(GrB_eWiseAdd(v, NULL, GrB_PLUS_INT32, GrB_TIMES_INT32, v, v, NULL));
    OK(GrB_Vector_nvals(&count, v));
    assert_true(count == GrB_INDEX_MAX + 1);
    OK(GrB_Vector_setElement(few, 5, GrB_INDEX_MAX));
    OK(GrB_eWiseMult(few, NULL, NULL, GrB_MINUS_INT32, v, few, NULL));
    OK(GrB_Vector_extractElement(&value, few, GrB_INDEX_MAX));
    assert_int_equal(value, 7);
    OK(clgb_Vector_map2(v, NULL, NULL, op, v, v, NULL, NULL));
    OK(GrB_Vector_nvals(&count, v));
    assert_int_equal(count, 0);
    GrB_free(&v);
    GrB_free(&few);
    clgb_Map2Op_free(&op);
}

/* Fails where an operand is 13. */
static const char unlucky_plus[] = "int unlucky(int32_t *z, const int32_t *x, const int32_t *y) { *z = *x + *y; return "
                                   "*x == 13 || *y == 13 ? -5 : 0; }";

/* Every entry is 13 but the first, which is 1. */
static void check_failures_at_size(GrB_Index n, clgb_Format format, GrB_UnaryOp unary, GrB_BinaryOp op,
                                   GrB_Monoid monoid) {
    GrB_Semiring rings[2];
    GrB_Matrix A;
    GrB_Vector u;
    GrB_Vector w;
    GrB_Vector first;
    int32_t value = 77;
    OK(GrB_Semiring_new(&rings[0], GrB_MIN_MONOID_INT32, op));
    OK(GrB_Semiring_new(&rings[1], monoid, GrB_FIRST_INT32));
    OK(GrB_Matrix_new(&A, GrB_INT32, n, n));
    OK(GrB_Vector_new(&u, GrB_INT32, n));
    OK(clgb_Vector_set_format(u, format));
    OK(GrB_Vector_dup(&first, u));
    OK(GrB_Vector_setElement(first, 1, 0));
    OK(GrB_Vector_dup(&w, first));
    for (GrB_Index i = 0; i < n; i++) {
        OK(GrB_Vector_setElement(u, i ? 13 : 1, i));
        OK(GrB_Matrix_setElement(A, i ? 13 : 1, i ? 1 : 0, i));
    }
#define REFUSED(call) FAILS(call, GrB_INVALID_VALUE, "unlucky", "-5")
    REFUSED(GrB_eWiseAdd(w, NULL, NULL, op, u, u, NULL));
    REFUSED(GrB_eWiseMult(u, NULL, op, GrB_FIRST_INT32, u, u, NULL));
    REFUSED(GrB_apply(w, NULL, NULL, unary, u, NULL));
    REFUSED(GrB_apply(w, NULL, NULL, op, 13, u, NULL));
    REFUSED(GrB_reduce(&value, NULL, monoid, u, NULL));
    REFUSED(GrB_reduce(w, NULL, NULL, monoid, A, NULL));
    for (size_t use = 0; use < 40; use++) REFUSED(GrB_mxv(w, NULL, NULL, rings[use % 2], A, u, NULL));
    for (size_t i = 0; i < 4; i++) REFUSED(GrB_mxm(A, i / 2 ? A : NULL, NULL, rings[i % 2], A, A, GrB_DESC_T1));
    assert_int_equal(value, 77);
    OK(GrB_reduce(&value, NULL, GrB_PLUS_MONOID_INT32, w, NULL));
    assert_int_equal(value, 1);

    OK(GrB_eWiseAdd(w, first, op, op, u, u, NULL)); /* 1 + (1 + 1) */
    OK(GrB_apply(w, first, op, unary, u, NULL));
    OK(GrB_mxv(w, first, op, rings[0], A, u, NULL));
    OK(GrB_reduce(w, first, op, monoid, A, NULL));
    OK(GrB_reduce(&value, op, monoid, w, NULL));
    assert_int_equal(value, 1 + (3 + 1 + 2 + 1));
    OK(GrB_Vector_clear(w));
    REFUSED(GrB_Vector_build(w, ((GrB_Index[]){1, 1}), ((int32_t[]){13, 2}), 2, op));
    GrB_free(&first);
    GrB_free(&w);
    GrB_free(&u);
    GrB_free(&A);
    GrB_free(&rings[0]);
    GrB_free(&rings[1]);
}

TEST(an_operator_that_fails_is_reported_wherever_it_runs) {
    GrB_UnaryOp unary;
    GrB_BinaryOp op;
    GrB_Monoid monoid;
    OK(clgb_UnaryOp_new(&unary, GrB_INT32, GrB_INT32, "unlucky",
                        "int unlucky(int *z, const int *x) { *z = *x; return *x == 13 ? -5 : 0; }"));
    OK(clgb_BinaryOp_new(&op, GrB_INT32, GrB_INT32, GrB_INT32, "unlucky", unlucky_plus));
    OK(GrB_Monoid_new(&monoid, op, 0));
    for (size_t f = 0; f < COUNT(vector_formats); f++) {
        check_failures_at_size(5, vector_formats[f], unary, op, monoid);
        check_failures_at_size(300000, vector_formats[f], unary, op, monoid);
    }
    GrB_free(&monoid);
    GrB_free(&op);
    GrB_free(&unary);
}

static size_t host_calls;

static void weigh(void *z, const void *x, const void *y) {
    host_calls++;
    *(double *)z = 10.0 * *(const int16_t *)x + *(const float *)y;
}

TEST(a_host_function_gets_the_aligned_operands) {
    GrB_BinaryOp op;
    OK(GrB_BinaryOp_new(&op, weigh, GrB_FP64, GrB_INT16, GrB_FP32));
    for (size_t f = 0; f < COUNT(vector_formats); f++) {
        GrB_Vector u = vector_of(INT32, VALUES(1, 2, NAN, 4, 5));
        GrB_Vector v = vector_of(FP64, VALUES(0.5, NAN, 3, 0.25, 6));
        GrB_Vector w = vector_of(FP64, VALUES(1, 1, 1, 1, 0));
        OK(clgb_Vector_set_format(u, vector_formats[f]));
        OK(clgb_Vector_set_format(v, vector_formats[f]));
        OK(clgb_Vector_set_format(w, vector_formats[f]));
        host_calls = 0;
        OK(GrB_eWiseAdd(w, w, NULL, op, u, v, NULL));
        assert_int_equal(host_calls, 2);
        assert_vector_is(w, VALUES(10.5, 2, 3, 40.25, 0));
        OK(GrB_eWiseMult(w, NULL, op, GrB_FIRST_FP64, v, v, NULL));
        assert_vector_is(w, VALUES(100.5, 2, 33, 400.25, 6));
        OK(GrB_Vector_clear(w));
        OK(GrB_Vector_build(w, ((GrB_Index[]){1, 1, 1}), ((double[]){1, 2, 3}), 3, op));
        assert_vector_is(w, VALUES(NAN, 123, NAN, NAN, NAN));
        GrB_free(&u);
        GrB_free(&v);
        GrB_free(&w);
    }
    GrB_free(&op);
}

RUN_TESTS(T(a_failing_function_leaves_the_output_alone), T(a_new_parameter_compiles_nothing),
          T(a_filled_vector_of_any_size_takes_no_memory), T(an_operator_that_fails_is_reported_wherever_it_runs),
          T(a_host_function_gets_the_aligned_operands))
