#include "primitives/rule.h"

#include "primitives/host.h"

enum { HOST_ALIGNMENT = 16 };

clgb_Reach rule_reach(const Rule *rule) {
    if (rule->kind == RULE_MAP2) return rule->op->reach;
    return rule->kind == RULE_MULT ? CLGB_WHERE_BOTH : CLGB_WHERE_EITHER;
}

static void describe_operator(Prelude *prelude, const Rule *rule, GrB_Type left, GrB_Type right) {
    const GrB_Type xtype = rule->op->xtype;
    const GrB_Type ytype = rule->op->ytype;
    const GrB_Type ztype = rule->op->ztype;
    prelude_type(prelude, "X", xtype);
    prelude_type(prelude, "Y", ytype);
    prelude_type(prelude, "Z", ztype);
    prelude_cast(prelude, "left_to_x", xtype, left);
    prelude_cast(prelude, "right_to_y", ytype, right);
    prelude_cast(prelude, "z_to_result", rule->result_type, ztype);
    if (rule->kind == RULE_ADD) {
        prelude_cast(prelude, "left_to_z", ztype, left);
        prelude_cast(prelude, "right_to_z", ztype, right);
    }
    if (!runs_on_host(rule->op)) prelude_operator(prelude, "operate", rule->op);
}

void describe_rule(Prelude *prelude, const Rule *rule, GrB_Type left, GrB_Type right, const Mask *mask) {
    static const char *const kinds[] = {"RULE_ADD", "RULE_MULT", "RULE_UNION", "RULE_MAP2", "RULE_WRITE"};
    static const char *const reaches[] = {"WHERE_BOTH", "WHERE_EITHER", "EVERYWHERE"};
    prelude_define(prelude, "RULE", kinds[rule->kind]);
    prelude_define(prelude, "REACH", reaches[rule_reach(rule)]);
    prelude_flag(prelude, "MASKED", mask->entries != NULL);
    prelude_flag(prelude, "HAS_OPERATOR", rule->op && rule->kind != RULE_MAP2);
    prelude_flag(prelude, "HOST_OPERATOR", runs_on_host(rule->op));
    if (runs_on_host(rule->op)) prelude_flag(prelude, "POSITIONAL", is_positional(rule));
    prelude_type(prelude, "Left", left);
    prelude_type(prelude, "Right", right);
    prelude_type(prelude, "Result", rule->result_type);
    if (rule->kind == RULE_WRITE) prelude_cast(prelude, "right_to_result", rule->result_type, right);
    if (rule->op) describe_operator(prelude, rule, left, right);
}

void rule_prelude(const Rule *rule, const Entries *left, const Entries *right, const Mask *mask, Prelude *prelude) {
    prelude_open(prelude, left->wide);
    describe_rule(prelude, rule, left->type, right->type, mask);
}

static size_t position_bytes(const Operator *op) { return op->positional ? 2 * sizeof(GrB_Index) : 0; }
static size_t question_size(const Operator *op) { return 1 + position_bytes(op) + op->xtype->size + op->ytype->size; }

/* The buffer holds arrays of `capacity` items: a byte that asks for a call, a row and a column if the operator takes
 * them, then x, y and z. */
GrB_Info exchange_open(Scope *scope, const Rule *rule, uint64_t positions, Exchange *exchange) {
    *exchange = (Exchange){0};
    if (!runs_on_host(rule->op)) return GrB_SUCCESS;
    const Operator *op = rule->op;
    exchange->capacity = divide_up(positions, HOST_ALIGNMENT) * HOST_ALIGNMENT;
    return buffer_new_zeroed(scope, exchange->capacity, question_size(op) + op->ztype->size, &exchange->buffer);
}

GrB_Info answer_on_host(Scope *scope, const Operator *op, const Exchange *exchange) {
    const size_t capacity = exchange->capacity;
    char *wanted = operand_array(scope, capacity, question_size(op) + op->ztype->size);
    if (!wanted) return GrB_OUT_OF_MEMORY;
    const GrB_Index *at = (const GrB_Index *)(wanted + capacity);
    const char *x = wanted + capacity * (1 + position_bytes(op));
    const char *y = x + capacity * op->xtype->size;
    const size_t question_bytes = capacity * question_size(op);
    char *z = wanted + question_bytes;
    TRY(buffer_read(exchange->buffer, 0, wanted, question_bytes));
    const uint64_t start = trace_start();
    for (size_t i = 0; i < capacity; i++, x += op->xtype->size, y += op->ytype->size) {
        if (wanted[i] && op->positional)
            op->host.index_binary(z + i * op->ztype->size, x, at[2 * i], at[2 * i + 1], y, at[2 * i], at[2 * i + 1],
                                  op->theta);
        else if (wanted[i])
            op->host.binary(z + i * op->ztype->size, x, y);
    }
    trace_host(op, start, capacity);
    return buffer_write(exchange->buffer, question_bytes, z, capacity * op->ztype->size);
}

GrB_Info launch_rule(Scope *scope, const Rule *rule, const Exchange *exchange, Program *program, const char *kernel,
                     uint64_t groups, const Arg *args, size_t count) {
    if (exchange->buffer) {
        TRY(launch(scope, program, kernel, groups, args, count));
        TRY(answer_on_host(scope, rule->op, exchange));
    }
    return launch(scope, program, kernel, groups, args, count);
}
