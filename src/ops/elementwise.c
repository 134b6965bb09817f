/* eWiseAdd, eWiseMult, eWiseUnion and map2: one rule each for the merge engine. */
#include "ops/write.h"
#include "storage/scalar.h"

typedef struct {
    RuleKind kind;
    GrB_BinaryOp op;
    clgb_Map2Op map2;
    GrB_Scalar scalars[2];
} Request;

static GrB_Info prepare_rule(Scope *scope, const Request *request, GrB_Type left, GrB_Type right, Rule *rule) {
    const GrB_BinaryOp op = request->op;
    const clgb_Map2Op map2 = request->map2;
    REQUIRE(op || map2, "the operator");
    *rule = (Rule){request->kind, op ? op->ztype : map2->ztype, .op = op, .map2 = map2};
    TRY(check_cast(op ? op->xtype : map2->xtype, left, "the first input"));
    TRY(check_cast(op ? op->ytype : map2->ytype, right, "the second input"));
    if (op && request->kind == RULE_ADD) {
        TRY(check_cast(op->ztype, left, "the first input, whose lone entries pass through,"));
        TRY(check_cast(op->ztype, right, "the second input, whose lone entries pass through,"));
    }
    if (op && request->kind == RULE_UNION) {
        TRY(scalar_on_device(scope, request->scalars[0], op->xtype, "alpha", &rule->scalars[0]));
        TRY(scalar_on_device(scope, request->scalars[1], op->ytype, "beta", &rule->scalars[1]));
    }
    if (map2 && map2->ptype)
        TRY(scalar_on_device(scope, request->scalars[0], map2->ptype, "the parameter", &rule->scalars[0]));
    return GrB_SUCCESS;
}

/* C<mask> = accum(C, rule(A, B)) */
static GrB_Info elementwise(Scope *scope, Target target, Request request, Container *A, Container *B) {
    TRY(container_use(scope, A, "the first input"));
    TRY(container_use(scope, B, "the second input"));
    const bool transpose_a = target.options.transpose_first && !is_vector(&A->shape);
    const bool transpose_b = target.options.transpose_second && !is_vector(&B->shape);
    Rule rule;
    TRY(prepare_rule(scope, &request, A->shape.type, B->shape.type, &rule));
    TRY(target_check(scope, &target, rule.result_type, rows_of(A, transpose_a), cols_of(A, transpose_a)));
    TRY(check_dimensions(B, transpose_b, "the second input", rows_of(A, transpose_a), cols_of(A, transpose_a)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Store *left;
    Store *right;
    StoredMask mask;
    Entries result;
    TRY(read_operand(scope, A, transpose_a, &left));
    TRY(read_operand(scope, B, transpose_b, &right));
    TRY(target_mask(scope, &target, &mask));
    if (!target.accum) rule.result_type = target.output->shape.type; /* cast on the way out, not in another pass */
    TRY(merge(scope, &rule, left, right, &mask, &result));
    return target_write(scope, &target, &result, true);
}

static GrB_BinaryOp add_of_BinaryOp(GrB_BinaryOp op) { return op; }
static GrB_BinaryOp add_of_Monoid(GrB_Monoid monoid) { return monoid ? monoid->op : NULL; }
static GrB_BinaryOp add_of_Semiring(GrB_Semiring semiring) { return semiring ? semiring->add->op : NULL; }
static GrB_BinaryOp multiply_of_Semiring(GrB_Semiring semiring) { return semiring ? semiring->multiply : NULL; }
#define multiply_of_BinaryOp add_of_BinaryOp
#define multiply_of_Monoid add_of_Monoid

#define FORWARD(...)                                                                                                   \
    RETURN_SCOPED(CONTAINER(C), elementwise(&scope, TARGET(C, mask, accum, desc), (Request){__VA_ARGS__},              \
                                            CONTAINER(A), CONTAINER(B)))

#define ADD_AND_MULT(Kind, Operator)                                                                                   \
    GrB_Info GrB_##Kind##_eWiseAdd_##Operator(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_##Operator op,    \
                                              GrB_##Kind A, GrB_##Kind B, GrB_Descriptor desc) {                       \
        FORWARD(RULE_ADD, .op = add_of_##Operator(op));                                                                \
    }                                                                                                                  \
    GrB_Info GrB_##Kind##_eWiseMult_##Operator(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_##Operator op,   \
                                               GrB_##Kind A, GrB_##Kind B, GrB_Descriptor desc) {                      \
        FORWARD(RULE_MULT, .op = multiply_of_##Operator(op));                                                          \
    }

#define ALL_FORMS(Kind)                                                                                                \
    ADD_AND_MULT(Kind, BinaryOp)                                                                                       \
    ADD_AND_MULT(Kind, Monoid)                                                                                         \
    ADD_AND_MULT(Kind, Semiring)                                                                                       \
    GrB_Info GxB_##Kind##_eWiseUnion(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_##Kind A, \
                                     GrB_Scalar alpha, GrB_##Kind B, GrB_Scalar beta, GrB_Descriptor desc) {           \
        FORWARD(RULE_UNION, .op = op, .scalars = {alpha, beta});                                                       \
    }                                                                                                                  \
    GrB_Info clgb_##Kind##_map2(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, clgb_Map2Op op, GrB_##Kind A,       \
                                GrB_##Kind B, GrB_Scalar param, GrB_Descriptor desc) {                                 \
        FORWARD(RULE_MAP2, .map2 = op, .scalars = {param});                                                            \
    }
ALL_FORMS(Vector)
ALL_FORMS(Matrix)
