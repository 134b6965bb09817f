/* eWiseAdd, eWiseMult, eWiseUnion and map2, against the model. */
#include "support/property.h"

typedef enum { ADD, MULT, UNION, MAP2_BOTH, MAP2_EITHER, MAP2_EVERYWHERE } Kind;

typedef struct {
    const char *name;
    Kind kind;
    Op op; /* unused by map2 */
    Type left, right, output;
    Op accum;
} Variant;

static const Variant variants[] = {
    {"eWiseAdd minus", ADD, {MINUS, INT32}, INT32, INT32, INT32, {MINUS, INT32}},
    {"eWiseMult div", MULT, {DIV, INT16}, FP32, INT8, INT32, {MINUS, INT32}},
    {"map2 where either", MAP2_EITHER, {NO_OP, BOOL}, INT16, FP32, FP64, {PLUS, FP32}},
    {"eWiseAdd less-than", ADD, {LT, FP64}, UINT8, FP64, INT64, {MAX, UINT16}},
    {"eWiseUnion minus", UNION, {MINUS, FP64}, BOOL, UINT64, FP64, {PLUS, FP32}},
    {"map2 where both", MAP2_BOTH, {NO_OP, BOOL}, FP64, FP64, FP64, {PLUS, FP32}},
    {"map2 everywhere", MAP2_EVERYWHERE, {NO_OP, BOOL}, INT16, FP32, FP64, {PLUS, FP32}},
};
enum { FEW_VARIANTS = 3, ALPHA = 3, BETA = -2, PARAMETER = 2 };

static const char blend[] = "int blend(double *z, const int16_t *x, const float *y, const int32_t *p) {\n"
                            "    *z = (x ? *x : 7) * *p - (y ? *y : 0.5);\n"
                            "    return *z != 2;\n"
                            "}";

static bool model_entry(const Variant *v, const Dense *left, const Dense *right, size_t p, Number *z) {
    const bool has_x = left->present[p];
    const bool has_y = right->present[p];
    if (v->kind != MAP2_EVERYWHERE && (v->kind == MULT || v->kind == MAP2_BOTH ? !has_x || !has_y : !has_x && !has_y))
        return false;
    if (v->kind >= MAP2_BOTH) {
        *z = (has_x ? model_cast(INT16, left->type, left->values[p]) : 7) * PARAMETER -
             (has_y ? model_cast(FP32, right->type, right->values[p]) : 0.5);
        return *z != 2;
    }
    const Dense *lone = has_x ? left : right;
    if (v->kind == ADD && has_x != has_y)
        *z = model_cast(result_type(v->op), lone->type, lone->values[p]);
    else
        *z = model_apply(v->op, has_x ? model_cast(v->op.type, left->type, left->values[p]) : ALPHA,
                         has_y ? model_cast(v->op.type, right->type, right->values[p]) : BETA);
    return true;
}

static GrB_Info call_library(const Variant *v, const Call *call) {
    const Object *o = call->objects;
    GrB_BinaryOp op = library_op(v->op);
    GrB_Scalar first = library_scalar(INT8, v->kind == UNION ? ALPHA : PARAMETER);
    GrB_Scalar second = library_scalar(FP32, BETA);
    clgb_Map2Op map2 = NULL;
    if (v->kind >= MAP2_BOTH)
        OK(clgb_Map2Op_new(&map2, GrB_FP64, GrB_INT16, GrB_FP32, GrB_INT32, (clgb_Reach)(v->kind - MAP2_BOTH), "blend",
                           blend));
#define CALL(field, Kind)                                                                                              \
    (v->kind == ADD                                                                                                    \
         ? GrB_eWiseAdd(o[OUTPUT].field, o[MASK].field, call->accum, op, o[LEFT].field, o[RIGHT].field, call->desc)    \
     : v->kind == MULT                                                                                                 \
         ? GrB_eWiseMult(o[OUTPUT].field, o[MASK].field, call->accum, op, o[LEFT].field, o[RIGHT].field, call->desc)   \
     : v->kind == UNION ? GxB_eWiseUnion(o[OUTPUT].field, o[MASK].field, call->accum, op, o[LEFT].field, first,        \
                                         o[RIGHT].field, second, call->desc)                                           \
                        : clgb_##Kind##_map2(o[OUTPUT].field, o[MASK].field, call->accum, map2, o[LEFT].field,         \
                                             o[RIGHT].field, first, call->desc))
    const GrB_Info info = o[OUTPUT].vector ? CALL(vector, Vector) : CALL(matrix, Matrix);
    clgb_Map2Op_free(&map2);
    GrB_free(&first);
    GrB_free(&second);
    return info;
}

static const char *check(const Case *c) {
    const Variant *v = &variants[c->variant];
    const Operand *left = &c->operands[LEFT];
    const Operand *right = &c->operands[RIGHT];
    Dense result = dense_new(v->kind >= MAP2_BOTH ? FP64 : result_type(v->op), left->dense.nrows, left->dense.ncols);
    for (size_t p = 0; p < dense_size(&result); p++)
        result.present[p] = model_entry(v, &left->dense, &right->dense, p, &result.values[p]);
    Call call = call_open(c, left->placement.transposed, right->placement.transposed);
    return call_close(c, &call, call_library(v, &call), &result);
}

static bool choose(Random *random, bool few_variants, Axis rows, Case *c) {
    c->variant = random_below(random, few_variants ? FEW_VARIANTS : COUNT(variants));
    const Variant *v = &variants[c->variant];
    c->operands[OUTPUT].form = (Form){rows, AXIS_N, v->output};
    c->operands[LEFT].form = (Form){rows, AXIS_N, v->left};
    c->operands[RIGHT].form = (Form){rows, AXIS_N, v->right};
    c->rule.accum = v->accum;
    return v->kind != MAP2_EVERYWHERE;
}

static bool choose_vectors(Random *random, bool few_variants, Case *c) {
    return choose(random, few_variants, NO_AXIS, c);
}
static bool choose_matrices(Random *random, bool few_variants, Case *c) {
    return choose(random, few_variants, AXIS_M, c);
}
static const char *variant_name(size_t variant) { return variants[variant].name; }

TEST(vectors_match_the_model) { check_property(&(Property){1500, choose_vectors, check, variant_name}); }
TEST(matrices_match_the_model) { check_property(&(Property){1500, choose_matrices, check, variant_name}); }

static const char *dislikes_negative_left_entries(const Case *c) {
    const Dense *left = &c->operands[LEFT].dense;
    for (size_t p = 0; p < dense_size(left); p++)
        if (left->present[p] && left->values[p] < 0) return "a negative entry";
    return NULL;
}

TEST(a_failing_case_shrinks_to_its_cause) {
    const Property property = {1, choose_matrices, dislikes_negative_left_entries, variant_name};
    size_t failures = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        Case c = generate_case(&property, seed, true);
        if (property.check(&c)) {
            failures++;
            shrink(&property, &c);
            assert_int_equal(dense_size(&c.operands[LEFT].dense), 1);
            assert_true(c.operands[LEFT].dense.values[0] < 0);
            assert_false(c.operands[RIGHT].dense.present[0] || c.rule.has_mask || c.rule.accum.name != NO_OP);
        }
        case_free(&c);
    }
    assert_true(failures > 0);
}

RUN_TESTS(T(vectors_match_the_model), T(matrices_match_the_model), T(a_failing_case_shrinks_to_its_cause))
