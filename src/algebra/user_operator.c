/* Users' operators. Each definition is compiled once on creation, to fail early. */
#include "algebra/prelude.h"

#include "kernel_sources.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Operator op;
    Definition definition;
    _Alignas(max_align_t) char theta[];
} UserOperator;

static GrB_Info define(Scope *scope, UserOperator *user, const char *name, const char *text) {
    Operator *op = &user->op;
    const GrB_Type types[] = {op->ztype, op->xtype, op->ytype, op->ptype};
    const Definition *visible[sizeof types / sizeof types[0] + 1] = {NULL};
    for (size_t i = 0, count = 0; i < sizeof types / sizeof types[0]; i++)
        if (types[i] && types[i]->definition) visible[count++] = types[i]->definition;
    TRY(definition_new(scope, name, text, visible, &user->definition));
    op->definition = &user->definition;

    Prelude prelude;
    Program *program;
    TRY(scope_use_current(scope));
    prelude_open(&prelude, false);
    prelude_operator(&prelude, "tried", op);
    return compile_definition(scope, kernel_algebra_trial, &prelude, name, &program);
}

static bool operator_free(void *handle) {
    if (handle && ((Object *)handle)->is_users) definition_clear(&((UserOperator *)handle)->definition);
    return object_free(handle);
}

GrB_Info operator_take_text(Scope *scope, Operator *op) {
    if (!op->object.c_name || !op->object.c_text) return GrB_SUCCESS;
    const GrB_Info info = define(scope, (UserOperator *)op, op->object.c_name, op->object.c_text);
    if (info == GrB_SUCCESS || !op->host.unary) return info;
    op->definition = NULL;
    return info == GrB_INVALID_VALUE || info == GrB_NOT_IMPLEMENTED ? GrB_SUCCESS : info;
}

/* `result` is the address of a handle. */
static GrB_Info operator_new(Scope *scope, void *result, Operator op, const char *name, const char *text) {
    UserOperator **user = result;
    REQUIRE(user, "the output");
    *user = NULL;
    REQUIRE(op.ztype && op.xtype && op.ytype && (op.ptype || op.kind != OPERATOR_INDEX_BINARY), "a type");
    REQUIRE(op.host.unary || text, op.can_fail ? "the definition" : "the function");
    if (text) TRY(check_identifier(name));
    if (op.reach != CLGB_WHERE_BOTH && op.reach != CLGB_WHERE_EITHER && op.reach != CLGB_EVERYWHERE)
        return FAIL(GrB_INVALID_VALUE, "%d is not a clgb_Reach", (int)op.reach);
    *user = calloc(1, sizeof **user + (op.theta ? op.ptype->size : 0));
    if (!*user) return OUT_OF_HOST_MEMORY();
    op.object = (Object){.is_users = true};
    op.positional |= op.kind == OPERATOR_INDEX_UNARY || op.kind == OPERATOR_INDEX_BINARY;
    if (op.theta) op.theta = memcpy((*user)->theta, op.theta, op.ptype->size);
    (*user)->op = op;
    GrB_Info info = object_keep_text(&(*user)->op.object, name, text);
    if (info == GrB_SUCCESS) info = operator_take_text(scope, &(*user)->op);
    if (info != GrB_SUCCESS && operator_free(*user)) *user = NULL;
    return info;
}

#define NEW(KIND, y, name, text, ...)                                                                                  \
    RETURN_SCOPED(                                                                                                     \
        NULL, operator_new(&scope, op, (Operator){.kind = OPERATOR_##KIND, ztype, xtype, y, __VA_ARGS__}, name, text))

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype) {
    NEW(UNARY, &type_IGNORED, NULL, NULL, .host.unary = function);
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype, const char *name,
                         const char *definition) {
    NEW(UNARY, &type_IGNORED, name, definition, .host.unary = function);
}

GrB_Info clgb_UnaryOp_new(GrB_UnaryOp *op, GrB_Type ztype, GrB_Type xtype, const char *name, const char *definition) {
    NEW(UNARY, &type_IGNORED, name, definition, .can_fail = true);
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype) {
    NEW(BINARY, ytype, NULL, NULL, .host.binary = function);
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype, const char *name, const char *definition) {
    NEW(BINARY, ytype, name, definition, .host.binary = function);
}

GrB_Info clgb_BinaryOp_new(GrB_BinaryOp *op, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, const char *name,
                           const char *definition) {
    NEW(BINARY, ytype, name, definition, .can_fail = true);
}

GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype) {
    NEW(INDEX_UNARY, ytype, NULL, NULL, .host.index_unary = function);
}

GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype, const char *name, const char *definition) {
    NEW(INDEX_UNARY, ytype, name, definition, .host.index_unary = function);
}

GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function, GrB_Type ztype,
                               GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type, const char *name,
                               const char *definition) {
    NEW(INDEX_BINARY, ytype, name, definition, .host.index_binary = function, .ptype = theta_type);
}

GrB_Info operator_bind_theta(Scope *scope, GrB_BinaryOp *result, const Operator *indexed, const void *theta) {
    Operator op = *indexed;
    op.kind = OPERATOR_BINARY;
    op.theta = theta;
    op.definition = NULL;
    return operator_new(scope, result, op, indexed->object.c_name, indexed->definition ? indexed->object.c_text : NULL);
}

GrB_Info clgb_Map2Op_new(clgb_Map2Op *op, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, GrB_Type ptype,
                         clgb_Reach reach, const char *name, const char *definition) {
    NEW(MAP2, ytype, name, definition, .can_fail = true, .ptype = ptype, .reach = reach);
}

static GrB_Info promise_of(Operator *op, clgb_Promise promise) {
    REQUIRE(op, "the operator");
    if (promise != CLGB_NEVER_FAILS && promise != CLGB_ALWAYS_GIVES_ENTRY)
        return FAIL(GrB_INVALID_VALUE, "%d is not a clgb_Promise", (int)promise);
    op->can_fail = false;
    op->always_gives = promise == CLGB_ALWAYS_GIVES_ENTRY;
    return GrB_SUCCESS;
}

GrB_Info clgb_Map2Op_promise(clgb_Map2Op op, clgb_Promise promise) {
    return error_in(__func__, promise_of((Operator *)op, promise));
}

#define FREE(Handle)                                                                                                   \
    GrB_Info Handle##_free(Handle *op) {                                                                               \
        if (op && operator_free(*op)) *op = NULL;                                                                      \
        return GrB_SUCCESS;                                                                                            \
    }
FREE(GrB_UnaryOp)
FREE(GrB_BinaryOp)
FREE(GrB_IndexUnaryOp)
FREE(GxB_IndexBinaryOp)
FREE(clgb_Map2Op)
