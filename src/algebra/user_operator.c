/* Users' binary operators and map2 functions. Each definition is compiled once on creation, to fail early. */
#include "algebra/user_text.h"

#include "kernel_sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TYPES = 4 };

/* `types` are the function's, in order, and end with a NULL if they are fewer than MAX_TYPES. */
static GrB_Info define_function(Scope *scope, UserFunction *function, const char *parameters,
                                const GrB_Type types[MAX_TYPES], const char *name, const char *definition) {
    uint64_t hash = hash_bytes(hash_bytes(0, name, strlen(name)), definition, strlen(definition));
    for (size_t i = 0; i < MAX_TYPES && types[i]; i++)
        if (types[i]->code) hash = hash_bytes(hash, types[i]->code, strlen(types[i]->code));
    snprintf(function->symbol, sizeof function->symbol, "function_%" PRIx64, hash);

    Text *code;
    TRY(text_new(scope, &code));
    begin_guard(code, function->symbol);
    for (size_t i = 0; i < MAX_TYPES && types[i]; i++)
        if (types[i]->has_definition) begin_renaming(code, types[i]->name, "", types[i]->device_name);
    begin_renaming(code, name, parameters, function->symbol);
    append_definition(code, name, definition);
    end_renaming(code, name);
    for (size_t i = 0; i < MAX_TYPES && types[i]; i++)
        if (types[i]->has_definition) end_renaming(code, types[i]->name);
    text_join(code, "#endif\n", NULL);
    TRY(text_check(code));
    function->name = strdup(name);
    function->code = strdup(code->data);
    return function->name && function->code ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static void forget_function(UserFunction *function) {
    free(function->name);
    free(function->code);
    *function = (UserFunction){0};
}

static GrB_Info open_trial(Scope *scope, Prelude *prelude) {
    TRY(scope_use_current(scope));
    return prelude_open(scope, false, prelude);
}

static GrB_Info compile_trial(Scope *scope, const Prelude *prelude, const char *name) {
    Program *program;
    const GrB_Info info = program_get(scope, kernel_algebra_trial, prelude, &program);
    if (info == GrB_INVALID_VALUE) error_prefix("the definition of %s does not compile", name);
    return info;
}

GrB_Info require_on_device(GrB_BinaryOp op, const char *role) {
    if (!runs_on_host(op)) return GrB_SUCCESS;
    return FAIL(GrB_NOT_IMPLEMENTED,
                "%s has only a function pointer, which works in element-wise operations and as an accumulator; "
                "give GxB_BinaryOp_new a definition that the device can compile",
                role);
}

static GrB_Info define_binary(Scope *scope, GrB_BinaryOp op, const char *name, const char *definition) {
    Prelude prelude;
    TRY(define_function(scope, &op->user, "(z, x, y)", (GrB_Type[MAX_TYPES]){op->ztype, op->xtype, op->ytype}, name,
                        definition));
    TRY(open_trial(scope, &prelude));
    prelude_operator(&prelude, "tried", op);
    return compile_trial(scope, &prelude, name);
}

static GrB_Info binary_new(Scope *scope, GrB_BinaryOp *result, struct clgb_BinaryOp_opaque op, const char *name,
                           const char *definition) {
    REQUIRE(result, "the output");
    *result = NULL;
    REQUIRE(op.ztype && op.xtype && op.ytype, "a type");
    REQUIRE(op.host_function || definition, "the function");
    if (definition) TRY(check_identifier(name));
    *result = malloc(sizeof **result);
    if (!*result) return OUT_OF_HOST_MEMORY();
    **result = op;
    const GrB_Info info = definition ? define_binary(scope, *result, name, definition) : GrB_SUCCESS;
    if (info == GrB_INVALID_VALUE && op.host_function) {
        forget_function(&(*result)->user);
        return GrB_SUCCESS;
    }
    if (info != GrB_SUCCESS) GrB_BinaryOp_free(result);
    return info;
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype) {
    const struct clgb_BinaryOp_opaque fields = {
        .ztype = ztype, .xtype = xtype, .ytype = ytype, .host_function = function};
    Scope scope = scope_open(__func__);
    return scope_close(&scope, binary_new(&scope, op, fields, NULL, NULL));
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype, const char *name, const char *definition) {
    const struct clgb_BinaryOp_opaque fields = {
        .ztype = ztype, .xtype = xtype, .ytype = ytype, .host_function = function};
    Scope scope = scope_open(__func__);
    return scope_close(&scope, binary_new(&scope, op, fields, name, definition));
}

GrB_Info GrB_BinaryOp_free(GrB_BinaryOp *op) {
    if (!op || !*op || (*op)->formulas) return GrB_SUCCESS;
    forget_function(&(*op)->user);
    free(*op);
    *op = NULL;
    return GrB_SUCCESS;
}

static GrB_Info define_map2(Scope *scope, clgb_Map2Op op, const char *name, const char *definition) {
    Prelude prelude;
    TRY(define_function(scope, &op->user, "(z, x, y, p)",
                        (GrB_Type[MAX_TYPES]){op->ztype, op->xtype, op->ytype, op->ptype}, name, definition));
    TRY(open_trial(scope, &prelude));
    prelude_map2(&prelude, "tried", op);
    return compile_trial(scope, &prelude, name);
}

static GrB_Info map2_new(Scope *scope, clgb_Map2Op *result, struct clgb_Map2Op_opaque op, const char *name,
                         const char *definition) {
    REQUIRE(result, "the output");
    *result = NULL;
    REQUIRE(op.ztype && op.xtype && op.ytype, "a type");
    REQUIRE(definition, "the definition");
    TRY(check_identifier(name));
    if (op.reach != CLGB_WHERE_BOTH && op.reach != CLGB_WHERE_EITHER && op.reach != CLGB_EVERYWHERE)
        return FAIL(GrB_INVALID_VALUE, "%d is not a clgb_Reach", (int)op.reach);
    *result = malloc(sizeof **result);
    if (!*result) return OUT_OF_HOST_MEMORY();
    **result = op;
    const GrB_Info info = define_map2(scope, *result, name, definition);
    if (info != GrB_SUCCESS) clgb_Map2Op_free(result);
    return info;
}

GrB_Info clgb_Map2Op_new(clgb_Map2Op *op, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, GrB_Type ptype,
                         clgb_Reach reach, const char *name, const char *definition) {
    const struct clgb_Map2Op_opaque fields = {
        .ztype = ztype, .xtype = xtype, .ytype = ytype, .ptype = ptype, .reach = reach};
    Scope scope = scope_open(__func__);
    return scope_close(&scope, map2_new(&scope, op, fields, name, definition));
}

GrB_Info clgb_Map2Op_free(clgb_Map2Op *op) {
    if (!op || !*op) return GrB_SUCCESS;
    forget_function(&(*op)->user);
    free(*op);
    *op = NULL;
    return GrB_SUCCESS;
}
