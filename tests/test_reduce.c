/* reduce, and scalars that live on the device. */
#include "support/property.h"

#include <math.h>

typedef enum { ROWS_PLUS, ALL_PLUS, ALL_MAX, ALL_ON_HOST, VARIANTS } Variant;

static const char *variant_name(size_t variant) {
    return (const char *[]){"sum of each row", "sum", "maximum", "sum by a function pointer"}[variant];
}

static void add_on_host(void *z, const void *x, const void *y) {
    *(int32_t *)z = 0; /* wrong if z is also an operand */
    *(int32_t *)z += *(const int32_t *)x + *(const int32_t *)y;
}

static void fold_into(Dense *sums, size_t place, Op op, const Dense *input, size_t p) {
    const Number value = model_cast(op.type, input->type, input->values[p]);
    if (input->present[p])
        dense_set(sums, place, sums->present[place] ? model_apply(op, sums->values[place], value) : value);
}

static const char *check_rows(const Case *c) {
    const Dense *A = &c->operands[LEFT].dense;
    Dense result = dense_new(INT32, 1, A->nrows);
    for (size_t p = 0; p < dense_size(A); p++) fold_into(&result, p / A->ncols, (Op){PLUS, INT32}, A, p);
    Call call = call_open(c, c->operands[LEFT].placement.transposed, false);
    const Object *o = call.objects;
    return call_close(
        c, &call,
        GrB_reduce(o[OUTPUT].vector, o[MASK].vector, call.accum, GrB_PLUS_MONOID_INT32, o[LEFT].matrix, call.desc),
        &result);
}

/* Into a C value and into a GrB_Scalar, which both start as START. */
static const char *check_all(const Case *c) {
    enum { START = 100 };
    const Operand *input = &c->operands[LEFT];
    const Op op = c->variant == ALL_MAX ? (Op){MAX, FP32} : (Op){PLUS, INT32};
    Dense sum = dense_new(op.type, 1, 1);
    for (size_t p = 0; p < dense_size(&input->dense); p++) fold_into(&sum, 0, op, &input->dense, p);
    const bool found = sum.present[0];
    const Number folded = model_cast(INT32, op.type, found ? sum.values[0] : op.name == MAX ? -INFINITY : 0);
    const bool accumulates = c->rule.accum.name != NO_OP;
    const Number expected = accumulates ? model_apply(c->rule.accum, START, folded) : folded;
    dense_free(&sum);

    GrB_BinaryOp pointer;
    GrB_Monoid on_host;
    OK(GrB_BinaryOp_new(&pointer, add_on_host, GrB_INT32, GrB_INT32, GrB_INT32));
    OK(GrB_Monoid_new(&on_host, pointer, 0));
    const GrB_Monoid monoid = c->variant == ALL_MAX    ? GrB_MAX_MONOID_FP32
                              : c->variant == ALL_PLUS ? GrB_PLUS_MONOID_INT32
                                                       : on_host;
    const GrB_BinaryOp accum = library_op(c->rule.accum);
    Object o = object_from(&input->dense, input->placement);
    GrB_Scalar scalar = library_scalar(INT32, START);
    int32_t value = START;
    int32_t in_scalar = 0;
    OK(o.vector ? GrB_reduce(&value, accum, monoid, o.vector, NULL)
                : GrB_reduce(&value, accum, monoid, o.matrix, NULL));
    OK(o.vector ? GrB_reduce(scalar, accum, monoid, o.vector, NULL)
                : GrB_reduce(scalar, accum, monoid, o.matrix, NULL));
    const bool has_value = GrB_Scalar_extractElement(&in_scalar, scalar) == GrB_SUCCESS;
    object_free(&o);
    GrB_free(&scalar);
    GrB_free(&on_host);
    GrB_free(&pointer);
    if (value != expected) return "the C value differs";
    if (has_value != (found || accumulates)) return "the GrB_Scalar's presence differs";
    return has_value && in_scalar != (found ? expected : START) ? "the GrB_Scalar's value differs" : NULL;
}

static const char *check(const Case *c) { return c->variant == ROWS_PLUS ? check_rows(c) : check_all(c); }

static bool choose(Random *random, bool few_variants, Case *c) {
    c->variant = one_in(random, 3) ? ROWS_PLUS : random_below(random, few_variants ? ALL_MAX : VARIANTS);
    const bool is_matrix = c->variant == ROWS_PLUS || one_in(random, 3);
    c->operands[OUTPUT].form = (Form){NO_AXIS, AXIS_M, INT32};
    c->operands[LEFT].form = (Form){is_matrix ? AXIS_M : NO_AXIS, AXIS_N, FP32};
    c->rule.accum = (Op){MINUS, INT32};
    return true;
}

TEST(reductions_match_the_model) { check_property(&(Property){1500, choose, check, variant_name}); }

TEST(an_empty_reduction_gives_each_monoids_identity) {
    GrB_Vector empty = vector_of(BOOL, VALUES(NAN));
#define IDENTITY(monoid, ctype, expected)                                                                              \
    {                                                                                                                  \
        ctype value;                                                                                                   \
        OK(GrB_reduce(&value, NULL, monoid, empty, NULL));                                                             \
        assert_true(value == (expected));                                                                              \
    }
#define NUMERIC(unused, T, ctype)                                                                                      \
    IDENTITY(GrB_PLUS_MONOID_##T, ctype, 0)                                                                            \
    IDENTITY(GrB_TIMES_MONOID_##T, ctype, 1)                                                                           \
    IDENTITY(GrB_MIN_MONOID_##T, ctype, highest_of(T)) IDENTITY(GrB_MAX_MONOID_##T, ctype, lowest_of(T))
    CLGB_NUMERIC_TYPES(NUMERIC, )
    IDENTITY(GrB_LOR_MONOID_BOOL, bool, false)
    IDENTITY(GrB_LAND_MONOID_BOOL, bool, true)
    IDENTITY(GrB_LXOR_MONOID_BOOL, bool, false)
    IDENTITY(GrB_LXNOR_MONOID_BOOL, bool, true)
    GrB_free(&empty);
}

TEST(a_scalar_stays_on_the_device_until_it_is_asked_for) {
    GrB_Vector v = vector_of(FP32, VALUES(1, 3, 4));
    GrB_Scalar sum = library_scalar(FP64, 0);
    const uint64_t reads = counters().reads;
    OK(GrB_reduce(sum, NULL, GrB_PLUS_FP32, v, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_DIV_FP32, v, sum, NULL));
    OK(GrB_reduce(sum, GrB_PLUS_FP64, GrB_MAX_MONOID_FP32, v, NULL));
    assert_int_equal(counters().reads, reads);
    assert_vector_is(v, VALUES(0.125, 0.375, 0.5));

    clgb_Map2Op ratio;
    GrB_Scalar step;
    GrB_Scalar zero = library_scalar(INT8, 0);
    double value;
    OK(clgb_Map2Op_new(
        &ratio, GrB_FP64, GrB_FP64, GrB_FP64, NULL, CLGB_WHERE_BOTH, "ratio",
        "int ratio(double *z, const double *x, const double *y, const void *p) { *z = *x / *y; return *y ? 1 : -3; }"));
    OK(GrB_Scalar_dup(&step, sum));
    OK(clgb_Scalar_map2(step, GrB_PLUS_FP64, ratio, zero, sum, NULL));
    FAILS(clgb_Scalar_map2(step, NULL, ratio, sum, zero, NULL), GrB_INVALID_VALUE, "ratio", "-3");
    use_context(1); /* it follows its user to another context */
    GrB_Vector elsewhere = vector_of(FP32, VALUES(17));
    OK(GrB_apply(elsewhere, NULL, NULL, GrB_DIV_FP32, elsewhere, step, NULL));
    assert_vector_is(elsewhere, VALUES(2));
    OK(GrB_Scalar_clear(zero));
    OK(clgb_Scalar_map2(step, NULL, ratio, sum, zero, NULL));
    assert_int_equal(GrB_Scalar_extractElement(&value, step), GrB_NO_VALUE);
    clgb_Map2Op_free(&ratio);
    GrB_free(&elsewhere);
    GrB_free(&zero);
    GrB_free(&step);
    GrB_free(&sum);
    GrB_free(&v);
}

RUN_TESTS(T(reductions_match_the_model), T(an_empty_reduction_gives_each_monoids_identity),
          T(a_scalar_stays_on_the_device_until_it_is_asked_for))
