/* apply and select, against the model. */
#include "support/property.h"

#include <math.h>

typedef enum {
    NEGATE,
    SELECT_GREATER,
    SELECT_LOWER,
    DIAGONAL_INDEX,
    SCALAR_FIRST,
    SCALAR_SECOND,
    ON_HOST,
    VARIANTS
} Variant;
enum { FEW_VARIANTS = 4, SCALAR = 2 };

static const char *variant_name(size_t variant) {
    return (const char *[]){"apply AINV",  "select VALUEGT",          "select TRIL", "apply DIAGINDEX", "apply 2 - x",
                            "apply x - 2", "apply a function pointer"}[variant];
}

static size_t host_calls;

static void weigh_position(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
    host_calls++;
    *(int32_t *)z = *(const int32_t *)x + (int32_t)(i % 1000 * 3 + j % 1000) * *(const int8_t *)y;
}

static bool model_entry(Variant variant, Number x, GrB_Index i, GrB_Index j, Number *z) {
    *z = variant == NEGATE           ? -x
         : variant == DIAGONAL_INDEX ? model_cast(INT32, UINT64, j - i + SCALAR)
         : variant == SCALAR_FIRST   ? SCALAR - x
         : variant == SCALAR_SECOND  ? x - SCALAR
         : variant == ON_HOST        ? x + (i % 1000 * 3 + j % 1000) * SCALAR
                                     : x;
    return variant == SELECT_GREATER ? x > 1.5 : variant != SELECT_LOWER || j <= i + SCALAR;
}

static GrB_Info call_library(Variant variant, const Call *call) {
    const Object *o = call->objects;
    GrB_Scalar scalar = library_scalar(UINT8, SCALAR);
    GrB_IndexUnaryOp on_host;
    OK(GrB_IndexUnaryOp_new(&on_host, weigh_position, GrB_INT32, GrB_INT32, GrB_INT8));
#define CALL(C, mask, A)                                                                                               \
    (variant == NEGATE           ? GrB_apply(C, mask, call->accum, GrB_AINV_INT32, A, call->desc)                      \
     : variant == SELECT_GREATER ? GrB_select(C, mask, call->accum, GrB_VALUEGT_FP64, A, 1.5, call->desc)              \
     : variant == SELECT_LOWER   ? GrB_select(C, mask, call->accum, GrB_TRIL, A, scalar, call->desc)                   \
     : variant == SCALAR_FIRST   ? GrB_apply(C, mask, call->accum, GrB_MINUS_INT32, scalar, A, call->desc)             \
     : variant == SCALAR_SECOND                                                                                        \
         ? GrB_apply(C, mask, call->accum, GrB_MINUS_INT32, A, SCALAR, call->desc)                                     \
         : GrB_apply(C, mask, call->accum, variant == ON_HOST ? on_host : GrB_DIAGINDEX_INT32, A, SCALAR, call->desc))
    const GrB_Info info = o[OUTPUT].vector ? CALL(o[OUTPUT].vector, o[MASK].vector, o[LEFT].vector)
                                           : CALL(o[OUTPUT].matrix, o[MASK].matrix, o[LEFT].matrix);
    GrB_free(&on_host);
    GrB_free(&scalar);
    return info;
}

static const char *check(const Case *c) {
    const Dense *input = &c->operands[LEFT].dense;
    const Placement placement = c->operands[LEFT].placement;
    Dense result = dense_new(INT32, input->nrows, input->ncols);
    size_t admitted = 0;
    for (size_t p = 0; p < dense_size(input); p++) {
        const GrB_Index col = placed_index(placement, p % input->ncols, input->ncols);
        const GrB_Index row = placed_index(placement, p / input->ncols, input->nrows);
        result.present[p] =
            input->present[p] && model_entry((Variant)c->variant, input->values[p], placement.is_vector ? col : row,
                                             placement.is_vector ? 0 : col, &result.values[p]);
        admitted += input->present[p] && model_admits(&c->operands[MASK].dense, c->rule, p);
    }
    const bool is_second = c->variant == SCALAR_FIRST;
    Call call = call_open(c, placement.transposed && !is_second, placement.transposed && is_second);
    host_calls = 0;
    const char *problem = call_close(c, &call, call_library((Variant)c->variant, &call), &result);
    return !problem && c->variant == ON_HOST && host_calls != admitted ? "the function was called needlessly" : problem;
}

static bool choose(Random *random, bool few_variants, Case *c) {
    c->variant = random_below(random, few_variants ? FEW_VARIANTS : VARIANTS);
    c->operands[OUTPUT].form = c->operands[LEFT].form = (Form){one_in(random, 2) ? NO_AXIS : AXIS_M, AXIS_N, INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return true;
}

TEST(applications_match_the_model) { check_property(&(Property){2500, choose, check, variant_name}); }

TEST(positional_operators_match_their_names) {
#define ALL(value)                                                                                                     \
    { value, value, value, value, value, value }
    const struct {
        GrB_IndexUnaryOp op;
        int64_t scalar;
        double expected[6]; /* at each position of a 2 x 3 matrix */
    } cases[] = {{GrB_ROWINDEX_INT64, 1, {1, 1, 1, 2, 2, 2}},
                 {GrB_ROWINDEX_INT32, -1, {-1, -1, -1, 0, 0, 0}},
                 {GrB_COLINDEX_INT64, 0, {0, 1, 2, 0, 1, 2}},
                 {GrB_COLINDEX_INT32, -2, {-2, -1, 0, -2, -1, 0}},
                 {GrB_DIAGINDEX_INT64, 0, {0, 1, 2, -1, 0, 1}},
                 {GrB_TRIL, -1, {0, 0, 0, 1, 0, 0}},
                 {GrB_TRIL, INT64_MAX, ALL(1)},
                 {GrB_TRIU, 1, {0, 1, 1, 0, 0, 1}},
                 {GrB_TRIU, INT64_MIN, ALL(1)},
                 {GrB_DIAG, 1, {0, 1, 0, 0, 0, 1}},
                 {GrB_OFFDIAG, 0, {0, 1, 1, 1, 0, 1}},
                 {GrB_COLLE, 1, {1, 1, 0, 1, 1, 0}},
                 {GrB_COLGT, -1, ALL(1)},
                 {GrB_ROWLE, 0, {1, 1, 1, 0, 0, 0}},
                 {GrB_ROWGT, 0, {0, 0, 0, 1, 1, 1}}};
    GrB_Matrix A;
    GrB_Matrix C;
    OK(GrB_Matrix_new(&A, GrB_INT64, 2, 3));
    OK(GrB_Matrix_dup(&C, A));
    for (GrB_Index p = 0; p < 6; p++) OK(GrB_Matrix_setElement(A, 9, p / 3, p % 3));
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(GrB_apply(C, NULL, NULL, cases[i].op, A, cases[i].scalar, NULL));
        assert_matrix_is(C, 2, 3, cases[i].expected);
    }
    OK(GrB_eWiseMult(C, NULL, NULL, GxB_SECONDJ1_INT64, A, A, NULL));
    assert_matrix_is(C, 2, 3, (const double[]){1, 2, 3, 1, 2, 3});
    OK(GrB_apply(C, NULL, NULL, GxB_FIRSTI_INT64, 0, A, NULL));
    assert_matrix_is(C, 2, 3, (const double[]){0, 0, 0, 1, 1, 1});
    FAILS(GrB_apply(C, NULL, GxB_FIRSTI_INT64, GrB_ABS_INT64, A, NULL), GrB_NOT_IMPLEMENTED, "accumulator");

    GrB_Vector u = vector_of(INT64, VALUES(NAN, 5, 5));
    GrB_Vector w = vector_of(INT64, VALUES(NAN, NAN));
    OK(GrB_mxv(w, NULL, NULL, GxB_MIN_SECONDI_INT64, A, u, NULL));
    assert_vector_is(w, VALUES(1, 1));
    OK(GrB_vxm(u, NULL, NULL, GxB_PLUS_SECONDJ1_INT64, w, A, NULL));
    assert_vector_is(u, VALUES(2, 4, 6));
    OK(GrB_eWiseAdd(u, NULL, NULL, GxB_FIRSTI_INT64, u, u, NULL));
    assert_vector_is(u, VALUES(0, 1, 2));
    GrB_free(&u);
    GrB_free(&w);
    GrB_free(&A);
    GrB_free(&C);
}

TEST(an_empty_scalar_is_refused) {
    GrB_Vector v = vector_of(INT32, VALUES(1, NAN, 3));
    GrB_Scalar empty;
    OK(GrB_Scalar_new(&empty, GrB_INT32));
    FAILS(GrB_apply(v, NULL, NULL, GrB_MINUS_INT32, v, empty, NULL), GrB_EMPTY_OBJECT, "the scalar");
    FAILS(GrB_select(v, NULL, NULL, GrB_VALUEGT_INT32, v, (GrB_Scalar)NULL, NULL), GrB_NULL_POINTER, "the scalar");
    assert_vector_is(v, VALUES(1, NAN, 3));
    GrB_free(&empty);
    GrB_free(&v);
}

RUN_TESTS(T(applications_match_the_model), T(positional_operators_match_their_names), T(an_empty_scalar_is_refused))
