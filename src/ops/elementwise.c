/* eWiseAdd, eWiseMult, eWiseUnion and map2: one rule each for the merge engine. */
#include "ops/flagged_merge.h"
#include "ops/frame.h"
#include "primitives/combine.h"
#include "storage/held_dense.h"
#include "storage/scalar.h"

typedef struct {
    RuleKind kind;
    const Operator *op;
    GrB_Scalar scalars[2];
} Request;

static GrB_Info bind_scalar(Scope *scope, const Request *request, size_t which, GrB_Type type, const char *what,
                            Rule *rule) {
    return scalar_operand(scope, (ScalarArgument){.scalar = request->scalars[which]}, type, what,
                          &rule->scalars[which]);
}

static GrB_Info prepare_rule(Scope *scope, const Request *request, GrB_Type left, GrB_Type right, Rule *rule) {
    const Operator *op = request->op;
    REQUIRE(op, "the operator");
    if (request->kind == RULE_MULT) TRY(fit_operands(scope, &op, left, right));
    *rule = (Rule){request->kind, op->ztype, .op = op};
    TRY(check_cast(op->xtype, left, "the first input"));
    TRY(check_cast(op->ytype, right, "the second input"));
    if (request->kind == RULE_ADD) {
        TRY(check_cast(op->ztype, left, "the first input, whose lone entries pass through,"));
        TRY(check_cast(op->ztype, right, "the second input, whose lone entries pass through,"));
    }
    if (request->kind == RULE_UNION) {
        TRY(bind_scalar(scope, request, 0, op->xtype, "alpha", rule));
        TRY(bind_scalar(scope, request, 1, op->ytype, "beta", rule));
    }
    return op->kind == OPERATOR_MAP2 && op->ptype ? bind_scalar(scope, request, 0, op->ptype, "the parameter", rule)
                                                  : GrB_SUCCESS;
}

/* A small pattern outside which the result has nothing: the mask's, or for an intersection an operand's. */
static GrB_Info find_lead(Scope *scope, const Target *target, const Rule *rule, Container *const operands[2],
                          const bool transposed[2], Store **lead) {
    const uint64_t sizes[] = {container_size(operands[0]), container_size(operands[1])};
    const size_t small = sizes[1] < sizes[0];
    const uint64_t largest = larger(sizes[!small], target->mask ? container_size(target->mask) : 0);
    const bool may_lead = rule_reach(rule) == CLGB_WHERE_BOTH && dwarfs(scope->context, largest, sizes[small]);
    TRY(target_lead(scope, target, may_lead ? sizes[small] : sizes[!small], lead));
    if (*lead || !may_lead) return GrB_SUCCESS;
    TRY(read_operand(scope, operands[small], transposed[small], lead));
    if (!is_listed(&(*lead)->entries)) *lead = NULL;
    return GrB_SUCCESS;
}

/* Whether C = C + H, or with `swapped` C = H + C, would leave all of C alone but for H's few positions. */
static bool is_accumulation(const Scope *scope, const Target *target, const Rule *rule, Container *C, Container *H,
                            bool swapped) {
    const bool may_go_in_place =
        is_sparse_or_held_dense(C) && !container_is_dense(H) && container_size(C) > container_size(H);
    return rule->kind == RULE_ADD && !target->mask && !target->accum && !rule->op->positional &&
           rule->op->ztype == C->shape.type && (!swapped || is_commutative(rule->op)) &&
           (may_go_in_place || dwarfs(scope->context, container_size(C), container_size(H)));
}

static GrB_Info accumulate(Scope *scope, Target target, const Operator *op, Container *H, bool transposed) {
    Store *added;
    TRY(read_operand_within(scope, H, transposed, NULL, &added));
    target.accum = op;
    return target_write(scope, &target, &added->entries, true);
}

/* A short list that bounds the result, where working on its slots spares a count; or no entries. */
static GrB_Info find_frame(Scope *scope, const Target *target, const Rule *rule, Container *A, Container *B,
                           Entries *frame) {
    const bool is_second = container_is_flagged(B);
    const bool has_flags = is_second || container_is_flagged(A);
    const bool gives_flags = target->mask ? container_is_flagged(target->mask) : rule->kind == RULE_MAP2;
    Snapshot now;
    Entries other;
    frame->count = 0;
    if (!(has_flags || gives_flags) || is_guarded(rule->op) || is_positional(rule) ||
        rule_reach(rule) == CLGB_EVERYWHERE)
        return GrB_SUCCESS;
    if (has_flags && rule_reach(rule) == CLGB_WHERE_BOTH)
        return container_read_flagged(scope, is_second ? B : A, &now, frame);
    if (!container_is_short_list(A) || !container_is_short_list(B)) return GrB_SUCCESS;
    TRY(container_read_flagged(scope, A, &now, frame));
    TRY(container_read_flagged(scope, B, &now, &other));
    if (!share_indices(frame, &other)) frame->count = 0;
    return GrB_SUCCESS;
}

static GrB_Info combine_in_frame(Scope *scope, const Target *target, const Rule *rule, Container *A, Container *B,
                                 const Entries *frame) {
    Entries left;
    Entries right;
    Entries truths;
    Entries values;
    Mask mask;
    TRY(values_in_frame(scope, A, frame, &left));
    TRY(values_in_frame(scope, B, frame, &right));
    TRY(mask_in_frame(scope, target, frame, &truths, &mask));
    TRY(combine_dense(scope, rule, &left, &right, &mask, &values));
    const Entries result = with_slot_values(frame, &values);
    return target_write(scope, target, &result, true);
}

static GrB_Info combine_flagged(Scope *scope, const Target *target, const Rule *rule, Container *A, Container *B) {
    Snapshot now;
    Entries left;
    Entries right;
    Entries result;
    TRY(container_read_flagged(scope, A, &now, &left));
    TRY(container_read_flagged(scope, B, &now, &right));
    TRY(merge_flagged(scope, rule, left, right, target, &result));
    return target_write(scope, target, &result, true);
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

    if (A == target.output && !transpose_a && is_accumulation(scope, &target, &rule, A, B, false))
        return accumulate(scope, target, rule.op, B, transpose_b);
    if (B == target.output && !transpose_b && is_accumulation(scope, &target, &rule, B, A, true))
        return accumulate(scope, target, rule.op, A, transpose_a);

    if (!target.accum) rule.result_type = target.output->shape.type; /* cast on the way out, not in another pass */
    Entries frame = {0};
    if (!transpose_a && !transpose_b) TRY(find_frame(scope, &target, &rule, A, B, &frame));
    if (frame.count > 0 && is_listed(&frame)) return combine_in_frame(scope, &target, &rule, A, B, &frame);
    if (!transpose_a && !transpose_b &&
        suits_flagged_merge(scope->context, &rule, operand_of(A), operand_of(B), target.mask))
        return combine_flagged(scope, &target, &rule, A, B);

    Store *left;
    Store *right;
    StoredMask mask;
    Entries result;
    Store *lead;
    TRY(find_lead(scope, &target, &rule, (Container *[]){A, B}, (bool[]){transpose_a, transpose_b}, &lead));
    /* Parts of full operands line up, with no count. That of a bitmap would need one, as the merge does anyway. */
    const bool looks_up = lead && (container_layout(A) == LAYOUT_BITMAP || container_layout(B) == LAYOUT_BITMAP);
    TRY(read_operand_within(scope, A, transpose_a, looks_up && !transpose_a && container_is_dense(A) ? NULL : lead,
                            &left));
    TRY(read_operand_within(scope, B, transpose_b, looks_up && !transpose_b && container_is_dense(B) ? NULL : lead,
                            &right));
    TRY(target_mask_within(scope, &target, lead, &mask));
    rule.counts_late = true;
    TRY(merge(scope, &rule, left, right, &mask, &result));
    return target_write(scope, &target, &result, true);
}

/* s = accum(s, rule(a, b)) */
static GrB_Info on_scalars(Scope *scope, GrB_Scalar s, const Operator *accum, Request request, GrB_Scalar a,
                           GrB_Scalar b) {
    REQUIRE(s, "the output");
    REQUIRE(a && b, "an input");
    const GrB_Scalar all[] = {a, b, request.scalars[0], s};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) TRY(scalar_use(scope, all[i]));
    if (!scope->context) TRY(scope_use_current(scope));
    Rule rule;
    Store *left;
    Store *right;
    Entries result;
    TRY(prepare_rule(scope, &request, a->type, b->type, &rule));
    TRY(check_written_type(s->type, accum, rule.result_type));
    TRY(scalar_read(scope, a, &left));
    TRY(scalar_read(scope, b, &right));
    TRY(merge(scope, &rule, left, right, &(StoredMask){0}, &result));
    return scalar_write(scope, s, accum, &result);
}

GrB_Info clgb_Scalar_map2(GrB_Scalar s, GrB_BinaryOp accum, clgb_Map2Op op, GrB_Scalar a, GrB_Scalar b,
                          GrB_Scalar param) {
    RETURN_SCOPED(s, on_scalars(&scope, s, OPERATOR(accum), (Request){RULE_MAP2, OPERATOR(op), {param}}, a, b));
}

#define FORWARD(...)                                                                                                   \
    RETURN_SCOPED(                                                                                                     \
        C, elementwise(&scope, TARGET(C, mask, accum, desc), (Request){__VA_ARGS__}, CONTAINER(A), CONTAINER(B)))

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
        FORWARD(RULE_UNION, .op = OPERATOR(op), .scalars = {alpha, beta});                                             \
    }                                                                                                                  \
    GrB_Info clgb_##Kind##_map2(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, clgb_Map2Op op, GrB_##Kind A,       \
                                GrB_##Kind B, GrB_Scalar param, GrB_Descriptor desc) {                                 \
        FORWARD(RULE_MAP2, .op = OPERATOR(op), .scalars = {param});                                                    \
    }
ALL_FORMS(Vector)
ALL_FORMS(Matrix)
