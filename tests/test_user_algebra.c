/* map2 functions, and users' types and operators. */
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

TEST(bad_definitions_are_refused_with_the_reason) {
    clgb_Map2Op op;
    GrB_Type type;
    FAILS(clgb_Map2Op_new(&op, GrB_FP32, GrB_FP32, GrB_FP32, NULL, CLGB_WHERE_BOTH, "f",
                          "int f(float *z, const float *x, const float *y, const void *p) { return misspelt; }"),
          GrB_INVALID_VALUE, "does not compile", "misspelt");
    assert_null(op);
    FAILS(clgb_Map2Op_new(&op, GrB_FP32, GrB_FP32, GrB_FP32, NULL, CLGB_WHERE_BOTH, "my op", ""), GrB_INVALID_VALUE,
          "C identifier");
    FAILS(GxB_Type_new(&type, 12, "Pair", "typedef struct { int32_t a; int64_t b; } Pair;"), GrB_INVALID_VALUE,
          "12 bytes", "16 on the device");
    assert_null(type);
}

/* `add` and `min` are names that the kernels use too. */
TEST(operators_of_one_name_stay_apart) {
    GrB_BinaryOp ops[3];
    OK(GxB_BinaryOp_new(&ops[0], NULL, GrB_INT32, GrB_INT32, GrB_INT32, "min",
                        "void min(int *z, const int *x, const int *y) { *z = *x - *y; }"));
    OK(GxB_BinaryOp_new(&ops[1], NULL, GrB_INT32, GrB_INT32, GrB_INT32, "min",
                        "void min(int *z, const int *x, const int *y) { *z = *x + *y; }"));
    OK(GxB_BinaryOp_new(&ops[2], NULL, GrB_INT32, GrB_INT32, GrB_BOOL, "add",
                        "void add(int *z, const int *x, const bool *y) { *z = *y ? abs(*x) - 9 : 0; }"));
    GrB_Monoid sum;
    GrB_Semiring semirings[2];
    OK(GrB_Monoid_new(&sum, ops[1], 0));
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT32, 2, 2));
    OK(GrB_Matrix_build(A, ((GrB_Index[]){0, 0}), ((GrB_Index[]){0, 1}), ((int32_t[]){10, -20}), 2, NULL));
    for (size_t i = 0; i < 2; i++) {
        GrB_Vector v = vector_of(INT32, VALUES(1, 2));
        OK(GrB_Semiring_new(&semirings[i], sum, ops[2 * i]));
        OK(GrB_mxv(v, NULL, NULL, semirings[i], A, v, NULL));
        assert_vector_is(v, VALUES(i ? 12 : -13, NAN));
        GrB_free(&v);
        GrB_free(&semirings[i]);
    }
    GrB_free(&A);
    GrB_free(&sum);
    for (size_t i = 0; i < COUNT(ops); i++) GrB_free(&ops[i]);
}

/* Values are `size` bytes, added byte by byte. Entry (i, j) holds i + 2j + k in byte k. */
static void check_values_of_size(size_t size, const char *type_text, const char *op_text) {
    enum { N = 45 };
    GrB_Type type;
    GrB_BinaryOp plus;
    GrB_Monoid monoid;
    GrB_Semiring semiring;
    GrB_Matrix A;
    GrB_Vector v;
    uint8_t value[256] = {0};
    OK(GxB_Type_new(&type, size, "Blob", type_text));
    OK(GxB_BinaryOp_new(&plus, NULL, type, type, type, "plus", op_text));
    OK(GrB_Monoid_new_UDT(&monoid, plus, value));
    OK(GrB_Semiring_new(&semiring, monoid, plus));
    OK(GrB_Matrix_new(&A, type, N, N));
    OK(GrB_Vector_new(&v, type, N));
    for (GrB_Index i = 0; i < N; i++) OK(GrB_Vector_setElement_UDT(v, value, i));
    for (GrB_Index p = 0; p < (GrB_Index)N * N; p++) {
        for (size_t k = 0; k < size; k++) value[k] = (uint8_t)(p / N + 2 * (p % N) + k);
        OK(GrB_Matrix_setElement_UDT(A, value, p / N, p % N));
    }
    OK(GrB_eWiseAdd(A, A, NULL, plus, A, A, GrB_DESC_RST1));
    OK(GrB_mxv(v, NULL, NULL, semiring, A, v, NULL));
    for (size_t i = 0; i < N; i++) {
        OK(GrB_Vector_extractElement_UDT(value, v, i));
        for (size_t k = 0; k < size; k++)
            assert_int_equal(value[k], (uint8_t)(N * (3 * i + 2 * k) + 3 * N * (N - 1) / 2));
    }
    FAILS(GrB_eWiseAdd(A, A, NULL, plus, A, A, NULL), GrB_DOMAIN_MISMATCH, "mask by value", "Blob");
    FAILS(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP32, A, A, NULL), GrB_DOMAIN_MISMATCH, "first input", "Blob", "float");
    GrB_free(&v);
    GrB_free(&A);
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&plus);
    GrB_free(&type);
}

TEST(values_may_have_any_size) {
#define OF_SIZE(n)                                                                                                     \
    check_values_of_size(n, "typedef struct { uint8_t b[" #n "]; } Blob;",                                             \
                         "void plus(Blob *z, const Blob *x, const Blob *y) { for (int k = 0; k < " #n                  \
                         "; k++) z->b[k] = x->b[k] + y->b[k]; }")
    OF_SIZE(3);
    OF_SIZE(12);
    OF_SIZE(200);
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
        FAILS(GrB_Vector_build(w, ((GrB_Index[]){1, 1}), ((double[]){1, 2}), 2, op), GrB_NOT_IMPLEMENTED,
              "function pointer");
        GrB_free(&u);
        GrB_free(&v);
        GrB_free(&w);
    }
    GrB_free(&op);
}

RUN_TESTS(T(a_failing_function_leaves_the_output_alone), T(a_new_parameter_compiles_nothing),
          T(a_filled_vector_of_any_size_takes_no_memory), T(bad_definitions_are_refused_with_the_reason),
          T(operators_of_one_name_stay_apart), T(values_may_have_any_size),
          T(a_host_function_gets_the_aligned_operands))
