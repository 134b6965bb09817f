/* The predefined operators, casts, monoids and semirings, on the values where they go wrong. */
#include "support/bridge.h"
#include "support/harness.h"

#include <math.h>

static const Placement as_vector = {.is_vector = true};

static const Number edges[] = {0,           -0.0,    1,       -1,       2,         -2,       3,
                               0.75,        -1.5,    127,     128,      -129,      255.5,    65535,
                               -32769,      1e10,    -3e9,    16777217, 0x1p31L,   0x1p32L,  -0x1p31L,
                               0x1p53L + 1, 0x1p63L, 0x1p64L, 1e30,     -INFINITY, INFINITY, NAN};
enum { EDGES = COUNT(edges) };

/* Each operator costs a compilation for each type, so a short run takes one type of each kind. */
static bool is_skipped(Type type) { return !test_is_thorough() && type != INT64 && type != FP32; }

static Number edge(Type type, size_t number) { return model_cast(type, FP64, edges[number]); }

static void check_operator(Op op, GrB_Info (*apply)(GrB_Vector w, const void *algebra, GrB_Vector u, GrB_Vector v),
                           const void *algebra) {
    if (is_skipped(op.type)) return;
    Dense x = dense_new(op.type, 1, (size_t)EDGES * EDGES);
    Dense y = dense_copy(&x);
    Dense z = dense_new(result_type(op), 1, x.ncols);
    for (size_t p = 0; p < x.ncols; p++) {
        dense_set(&x, p, edge(op.type, p / EDGES));
        dense_set(&y, p, edge(op.type, p % EDGES));
        dense_set(&z, p, model_apply(op, x.values[p], y.values[p]));
    }
    Object objects[] = {object_new(&z, as_vector), object_from(&x, as_vector), object_from(&y, as_vector)};
    OK(apply(objects[0].vector, algebra, objects[1].vector, objects[2].vector));
    const char *problem = difference(objects[0], &z, as_vector);
    if (problem) fail_msg("%s on %s: %s", op_names[op.name], type_names[op.type], problem);
    for (size_t i = 0; i < COUNT(objects); i++) object_free(&objects[i]);
    dense_free(&x);
    dense_free(&y);
    dense_free(&z);
}

static GrB_Info by_operator(GrB_Vector w, const void *op, GrB_Vector u, GrB_Vector v) {
    return GrB_eWiseAdd(w, NULL, NULL, (GrB_BinaryOp)op, u, v, NULL);
}

static GrB_Info by_monoid(GrB_Vector w, const void *monoid, GrB_Vector u, GrB_Vector v) {
    return GrB_eWiseAdd(w, NULL, NULL, (GrB_Monoid)monoid, u, v, NULL);
}

static GrB_Info by_addition(GrB_Vector w, const void *semiring, GrB_Vector u, GrB_Vector v) {
    return GrB_eWiseAdd(w, NULL, NULL, (GrB_Semiring)semiring, u, v, NULL);
}

static GrB_Info by_multiplication(GrB_Vector w, const void *semiring, GrB_Vector u, GrB_Vector v) {
    return GrB_eWiseMult(w, NULL, NULL, (GrB_Semiring)semiring, u, v, NULL);
}

TEST(operators_match_the_model) {
    for (Type type = 0; type < TYPE_COUNT; type++)
        for (OpName name = 0; name < OP_COUNT; name++) {
            const Op op = {name, type};
            if (library_op(op)) check_operator(op, by_operator, library_op(op));
        }
    check_operator((Op){MAX, BOOL}, by_operator, GrB_LOR);
    check_operator((Op){MIN, BOOL}, by_operator, GrB_LAND);
    check_operator((Op){NE, BOOL}, by_operator, GrB_LXOR);
    check_operator((Op){EQ, BOOL}, by_operator, GrB_LXNOR);
}

static void check_semiring(GrB_Semiring semiring, OpName add, OpName multiply, Type type) {
    check_operator((Op){add, type}, by_addition, semiring);
    check_operator((Op){multiply, type}, by_multiplication, semiring);
}

TEST(monoids_and_semirings_match_their_names) {
#define MONOID(ADD, T) check_operator((Op){ADD, T}, by_monoid, GrB_##ADD##_MONOID_##T);
#define SEMIRING(ADD, MULTIPLY, T) check_semiring(GrB_##ADD##_##MULTIPLY##_SEMIRING_##T, ADD, MULTIPLY, T);
    /* clang-format off */
#define NUMERIC(unused, T, ctype) \
    MONOID(PLUS, T) MONOID(TIMES, T) MONOID(MIN, T) MONOID(MAX, T) SEMIRING(PLUS, TIMES, T) SEMIRING(PLUS, MIN, T) \
    SEMIRING(MIN, PLUS, T) SEMIRING(MIN, TIMES, T) SEMIRING(MIN, MAX, T) SEMIRING(MIN, FIRST, T) \
    SEMIRING(MIN, SECOND, T) SEMIRING(MAX, PLUS, T) SEMIRING(MAX, TIMES, T) SEMIRING(MAX, MIN, T) \
    SEMIRING(MAX, FIRST, T) SEMIRING(MAX, SECOND, T) \
    check_semiring(GxB_PLUS_FIRST_##T, PLUS, FIRST, T); \
    check_semiring(GxB_PLUS_SECOND_##T, PLUS, SECOND, T); \
    check_semiring(GxB_PLUS_PAIR_##T, PLUS, ONEB, T); \
    check_operator((Op){FIRST, T}, by_multiplication, GxB_ANY_FIRST_##T); \
    check_operator((Op){SECOND, T}, by_multiplication, GxB_ANY_SECOND_##T); \
    check_operator((Op){ONEB, T}, by_multiplication, GxB_ANY_PAIR_##T);
    /* clang-format on */
    CLGB_NUMERIC_TYPES(NUMERIC, )
    check_semiring(GrB_LOR_LAND_SEMIRING_BOOL, MAX, MIN, BOOL);
    check_semiring(GrB_LAND_LOR_SEMIRING_BOOL, MIN, MAX, BOOL);
    check_semiring(GrB_LXOR_LAND_SEMIRING_BOOL, NE, MIN, BOOL);
    check_semiring(GrB_LXNOR_LOR_SEMIRING_BOOL, EQ, MAX, BOOL);
}

static Number model_unary(size_t which, Type type, Number x) {
    const Number negated = type == BOOL ? x : model_apply((Op){MINUS, type}, 0, x);
    const Number results[] = {x, x < 0 ? negated : x, negated, model_apply((Op){DIV, type}, 1, x)};
    return which < COUNT(results) ? results[which] : type == BOOL ? x == 0 : model_apply((Op){BXNOR, type}, x, 0);
}

/* IDENTITY, ABS, AINV, MINV, and BNOT or LNOT; then the comparisons with a scalar, from EQ to LE. */
static void check_unary_operators(Type type, const GrB_UnaryOp unary[5], const GrB_IndexUnaryOp compare[6]) {
    if (is_skipped(type)) return;
    Dense x = dense_new(type, 1, EDGES);
    for (size_t p = 0; p < EDGES; p++) dense_set(&x, p, edge(type, p));
    Dense z = dense_copy(&x);
    Object input = object_from(&x, as_vector);
    Object output = object_new(&z, as_vector);
    for (size_t which = 0; which < (is_real(type) ? 4 : 5); which++) {
        for (size_t p = 0; p < EDGES; p++)
            z.values[p] = is_real(type) && which == 2 ? -x.values[p] : model_unary(which, type, x.values[p]);
        OK(GrB_apply(output.vector, NULL, NULL, unary[which], input.vector, NULL));
        assert_holds(output, &z, as_vector);
    }
    for (OpName name = EQ; name <= LE; name++) {
        for (size_t p = 0; p < EDGES; p++) z.values[p] = model_apply((Op){name, type}, x.values[p], 1);
        OK(GrB_apply(output.vector, NULL, NULL, compare[name - EQ], input.vector, 1, NULL));
        assert_holds(output, &z, as_vector);
    }
    object_free(&input);
    object_free(&output);
    dense_free(&x);
    dense_free(&z);
}

TEST(unary_operators_match_the_model) {
#define CHECK_UNARY(T, negation)                                                                                       \
    check_unary_operators(T, (GrB_UnaryOp[]){GrB_IDENTITY_##T, GrB_ABS_##T, GrB_AINV_##T, GrB_MINV_##T, negation},     \
                          (GrB_IndexUnaryOp[]){GrB_VALUEEQ_##T, GrB_VALUENE_##T, GrB_VALUEGT_##T, GrB_VALUELT_##T,     \
                                               GrB_VALUEGE_##T, GrB_VALUELE_##T});
#define CHECK_INTEGER(unused, T, ctype) CHECK_UNARY(T, GrB_BNOT_##T)
    CLGB_INTEGER_TYPES(CHECK_INTEGER, )
    CHECK_UNARY(BOOL, GrB_LNOT)
    CHECK_UNARY(FP32, NULL)
    CHECK_UNARY(FP64, NULL)
}

/* extractTuples casts on the device and extractElement on the host. */
TEST(casts_agree_on_device_and_host) {
    for (Type from = 0; from < TYPE_COUNT; from++) {
        if (is_skipped(from)) continue;
        Dense original = dense_new(from, 1, EDGES);
        for (size_t p = 0; p < EDGES; p++) dense_set(&original, p, edge(from, p));
        Object vector = object_from(&original, as_vector);
        for (Type to = 0; to < TYPE_COUNT; to++) {
            Dense expected = dense_new(to, 1, EDGES);
            for (size_t p = 0; p < EDGES; p++) {
                Number value;
                dense_set(&expected, p, model_cast(to, from, original.values[p]));
                OK(object_get(vector, to, &value, 0, p));
                if (!same_number(value, expected.values[p]))
                    fail_msg("%s %Lg as %s is %Lg on the host", type_names[from], original.values[p], type_names[to],
                             value);
            }
            const char *problem = difference(vector, &expected, as_vector);
            if (problem) fail_msg("%s as %s on the device: %s", type_names[from], type_names[to], problem);
            dense_free(&expected);
        }
        object_free(&vector);
        dense_free(&original);
    }
}

TEST(a_mask_value_is_false_only_if_it_is_zero) {
    for (Type type = 0; type < TYPE_COUNT; type++) {
        Dense values = dense_new(type, 1, EDGES);
        Dense expected = dense_new(type, 1, EDGES);
        for (size_t p = 0; p < EDGES; p++) {
            dense_set(&values, p, edge(type, p));
            if (values.values[p] != 0) dense_set(&expected, p, 1);
        }
        Object mask = object_from(&values, as_vector);
        Object w = {0};
        OK(GrB_Vector_new(&w.vector, GrB_INT8, EDGES));
        for (GrB_Index i = 0; i < EDGES; i++) OK(GrB_Vector_setElement(w.vector, 1, i));
        OK(GrB_eWiseMult(w.vector, mask.vector, NULL, GrB_FIRST_INT8, w.vector, w.vector, GrB_DESC_R));
        assert_holds(w, &expected, as_vector);
        object_free(&w);
        object_free(&mask);
        dense_free(&values);
        dense_free(&expected);
    }
}

/* The accumulator's type decides where the fraction is lost, and a lone entry never meets it. */
TEST(an_accumulator_casts_as_its_type_says) {
    GrB_Vector u = vector_of(FP64, VALUES(1.5, 2.5));
    GrB_Vector w = vector_of(INT64, VALUES(5, -7));
    GrB_Vector other;
    OK(GrB_Vector_dup(&other, w));
    OK(GrB_eWiseMult(w, NULL, GrB_PLUS_INT64, GrB_FIRST_FP64, u, u, NULL));
    OK(GrB_eWiseMult(other, NULL, GrB_PLUS_FP64, GrB_FIRST_FP64, u, u, NULL));
    assert_vector_is(w, VALUES(6, -5));
    assert_vector_is(other, VALUES(6, -4));
    OK(GrB_Vector_removeElement(w, 1));
    OK(GrB_eWiseMult(u, NULL, GrB_PLUS_INT64, GrB_FIRST_INT64, w, w, NULL));
    assert_vector_is(u, VALUES(7, 2.5));
    GrB_free(&u);
    GrB_free(&w);
    GrB_free(&other);
}

RUN_TESTS(T(operators_match_the_model), T(unary_operators_match_the_model), T(monoids_and_semirings_match_their_names),
          T(casts_agree_on_device_and_host), T(a_mask_value_is_false_only_if_it_is_zero),
          T(an_accumulator_casts_as_its_type_says))
