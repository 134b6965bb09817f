/* What a definition may say, and what happens when it is wrong. */
#include "support/bridge.h"
#include "support/harness.h"

#include <math.h>

static GrB_Info unary_new(GrB_UnaryOp *op, const char *text) {
    return GxB_UnaryOp_new(op, NULL, GrB_FP64, GrB_INT32, "f", text);
}

TEST(ordinary_c_means_what_it_means_on_the_host) {
#define F "void f(double *z, const int32_t *x)"
    const struct {
        const char *text;
        double at_minus_four;
    } cases[] = {
        {"#include <math.h>\r\n#include <stdint.h>\r\n" F " { *z = sqrt(4) + pow(2.0f, -*x) + floorf(1.5) + erf(0); }",
         19},
        {F " { unsigned long long n = 1ULL << 63; *z = sizeof(long long) + sizeof 1LL + (n + n) + (abs(*x) - 9 < 0); }",
         17},
        {"static const int8_t table[] = {5, 6, 7, 8, 9}; const double half = 0.5;\n" F
         " { static const int local[2] = {1, 2}; int global = local[1], kernel = half ? 1 : 0; *z = table[-*x] * half "
         "+ global + "
         "kernel; }",
         7.5},
        {F " { uint32_t bits; float zero; memcpy(&bits, x, 4); memset(&zero, 0, 4); *z = bits % 10 + zero + !memcmp(x, "
           "&bits, 4); }",
         3},
        /* OpenCL and the kernels have these names too. */
        {"#define TILE 3\n#define BATCH(n) (2 * (n))\ntypedef struct Sum { int max, join; } Index; enum Layout { "
         "LAYOUT_CSR = 5, Z };\n"
         "inline int max(int a, int b) { return a + b; } static int join(Index map) { return map.max - map.join; }\n" F
         " { struct Sum s = {.max = TILE, .join = *x}; *z = max(join(s), BATCH(Z)); /* f's \"end\" */ } // no line end",
         19},
        {"\xEF\xBB\xBF"
         "void f(void *z, const void *x) { *(double *)z = *(int *)x + '\"' + (x != NULL); }",
         31},
    };
    GrB_Vector u = vector_of(INT32, VALUES(-4));
    GrB_Vector w = vector_of(FP64, VALUES(NAN));
    for (size_t i = 0; i < COUNT(cases); i++) {
        GrB_UnaryOp op;
        OK(unary_new(&op, cases[i].text));
        OK(GrB_apply(w, NULL, NULL, op, u, NULL));
        assert_vector_is(w, VALUES(cases[i].at_minus_four));
        GrB_free(&op);
    }
    GrB_free(&u);
    GrB_free(&w);
}

TEST(an_error_is_shown_at_the_users_own_line) {
    GrB_UnaryOp op;
    GrB_Type type;
    FAILS(unary_new(&op, "static int helper(int n) { return n; }\n" F " {\n    *z = helper(misspelt);\n}"),
          GrB_INVALID_VALUE, "definition of f does not compile", "f:3:", "'misspelt'");
    assert_null(op);
    FAILS(unary_new(&op,
                    "#include <math.h>\n/* two\n lines */ struct Box { int n; };\n" F " { struct Box b; *z = b.m; }"),
          GrB_INVALID_VALUE, "f:4:", "Box'");
    FAILS(GxB_Type_new(&type, 8, "Pair", "typedef struct {\n    flaot a;\n} Pair;"), GrB_INVALID_VALUE,
          "Pair:2:", "flaot");
    assert_null(type);
}

TEST(a_definition_that_would_give_wrong_values_is_refused) {
    GrB_UnaryOp op;
    GrB_Type type;
    FAILS(unary_new(&op, "void f(float *z, const int32_t *x) { *z = *x; }"), GrB_INVALID_VALUE, "incompatible pointer");
    FAILS(unary_new(&op, "void g(double *z, const int32_t *x) { *z = *x; }"), GrB_INVALID_VALUE, "'f'");
    FAILS(unary_new(&op, F " { long double third = 1; *z = third / 3; }"), GrB_INVALID_VALUE, "long_double");
    FAILS(clgb_UnaryOp_new(&op, GrB_FP64, GrB_INT32, "f",
                           "int f(double *z, const int32_t *x) { if (*x < 0) return -1; *z = *x; }"),
          GrB_INVALID_VALUE, "f:1:", "non-void");
    FAILS(GxB_UnaryOp_new(&op, NULL, GrB_FP64, GrB_INT32, "my op", ""), GrB_INVALID_VALUE, "C identifier");
    FAILS(GxB_Type_new(&type, 12, "Pair", "typedef struct { int32_t a; int64_t b; } Pair;"), GrB_INVALID_VALUE,
          "12 bytes", "16 on the device");
}

static void halve(void *z, const void *x) { *(double *)z = *(const int32_t *)x / 2.0; }

TEST(a_function_pointer_stands_in_for_text_that_does_not_compile) {
    GrB_UnaryOp op;
    GrB_Vector u = vector_of(FP64, VALUES(3, NAN, -5));
    OK(GxB_UnaryOp_new(&op, halve, GrB_FP64, GrB_INT32, "f", F " { *z = only_on_the_host(*x); }"));
    OK(GrB_apply(u, NULL, NULL, op, u, NULL));
    assert_vector_is(u, VALUES(1.5, NAN, -2.5));
    GrB_free(&u);
    GrB_free(&op);
}

/* Two operators and two types, all in one program, whose every name is the same. */
TEST(definitions_with_the_same_names_stay_apart) {
    const char *type_texts[] = {
        "enum { SCALE = 10 }; typedef struct tag { int32_t n; } Box; static int open(Box b) { return b.n * SCALE; }",
        "enum { SCALE = 100 }; typedef struct tag { int16_t low, n; } Box; static int open(Box b) { return b.n * "
        "SCALE; }"};
    const char *op_texts[] = {"#define SIGN 1\nstatic int help(int n) { return n + 1; }\n"
                              "void min(int *z, const Box *x, const int *y) { *z = SIGN * help(open(*x)) + *y; }",
                              "#define SIGN -1\nstatic int help(int n) { return n + SCALE; }\n"
                              "void min(Box *z, const Box *x, const Box *y) { z->n = SIGN * help(x->n); }"};
    GrB_Type types[2];
    GrB_BinaryOp ops[3];
    for (size_t i = 0; i < 2; i++) OK(GxB_Type_new(&types[i], 4, "Box", type_texts[i]));
    OK(GxB_BinaryOp_new(&ops[0], NULL, GrB_INT32, types[0], GrB_INT32, "min", op_texts[0]));
    OK(GxB_BinaryOp_new(&ops[1], NULL, types[1], types[1], types[1], "min", op_texts[1]));
    OK(GxB_BinaryOp_new(&ops[2], NULL, GrB_INT32, GrB_INT32, GrB_INT32, "min",
                        "#define SIGN -1\nstatic int help(int n) { return 2 * n; }\n"
                        "void min(int *z, const int *x, const int *y) { *z = SIGN * help(*x + *y); }"));
    GrB_Monoid monoid;
    GrB_Semiring semiring;
    GrB_Matrix A;
    GrB_Vector boxes;
    GrB_Vector v = vector_of(INT32, VALUES(1, 2));
    int16_t box[2] = {0, 5};
    OK(GrB_Monoid_new(&monoid, ops[2], 0));
    OK(GrB_Semiring_new(&semiring, monoid, ops[0]));
    OK(GrB_Matrix_new(&A, types[0], 2, 2));
    OK(GrB_Matrix_build_UDT(A, ((GrB_Index[]){0, 0}), ((GrB_Index[]){0, 1}), ((int32_t[]){3, 4}), 2, NULL));
    OK(GrB_mxv(v, NULL, NULL, semiring, A, v, NULL));
    assert_vector_is(v, VALUES(-2 * ((31 + 1) + (41 + 2)), NAN));
    OK(GrB_Vector_new(&boxes, types[1], 1));
    OK(GrB_Vector_setElement_UDT(boxes, box, 0));
    OK(GrB_eWiseAdd(boxes, NULL, NULL, ops[1], boxes, boxes, NULL));
    OK(GrB_Vector_extractElement_UDT(box, boxes, 0));
    assert_int_equal(box[1], -105);
    FAILS(GrB_eWiseAdd(A, NULL, NULL, ops[1], A, A, NULL), GrB_DOMAIN_MISMATCH, "Box");
    GrB_BinaryOp ambiguous;
    FAILS(GxB_BinaryOp_new(&ambiguous, NULL, types[1], types[0], types[1], "min", op_texts[1]), GrB_INVALID_VALUE,
          "incompatible");
    GrB_free(&boxes);
    GrB_free(&v);
    GrB_free(&A);
    GrB_free(&semiring);
    GrB_free(&monoid);
    for (size_t i = 0; i < COUNT(ops); i++) GrB_free(&ops[i]);
    for (size_t i = 0; i < COUNT(types); i++) GrB_free(&types[i]);
}

RUN_TESTS(T(ordinary_c_means_what_it_means_on_the_host), T(an_error_is_shown_at_the_users_own_line),
          T(a_definition_that_would_give_wrong_values_is_refused),
          T(a_function_pointer_stands_in_for_text_that_does_not_compile), T(definitions_with_the_same_names_stay_apart))
