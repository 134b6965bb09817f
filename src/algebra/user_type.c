#include "algebra/user_text.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct clgb_Type_opaque type;
    char name[GxB_MAX_NAME_LEN], symbol[32], code[];
} UserType;

static GrB_Info check_size_on_device(Scope *scope, GrB_Type type) {
    Prelude prelude;
    Program *program;
    Buffer *answer;
    Status status;
    TRY(scope_use_current(scope));
    TRY(prelude_open(scope, false, &prelude));
    prelude_type(&prelude, "Measured", type);
    TRY(program_get(scope, kernel_algebra_measure, &prelude, &program));
    TRY(status_new(scope, &answer));
    TRY(launch(scope, program, "measure", 1, ARGS(BUF(answer))));
    TRY(status_read(answer, &status));
    if (status.total == type->size) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE,
                "type %s has %zu bytes on the host and %" PRIu64 " on the device; use the types of <stdint.h>, and "
                "check that the definition matches the C type",
                type->name, type->size, status.total);
}

static GrB_Info type_new(Scope *scope, GrB_Type *result, size_t size, const char *name, const char *definition) {
    REQUIRE(result, "the output");
    *result = NULL;
    if (size == 0) return FAIL(GrB_INVALID_VALUE, "a type needs a size of at least one byte");
    if (definition) TRY(check_identifier(name));

    char symbol[32];
    snprintf(symbol, sizeof symbol, "Type_%" PRIx64,
             definition ? hash_bytes(hash_bytes(0, name, strlen(name)), definition, strlen(definition)) : size);
    Text *code;
    TRY(text_new(scope, &code));
    begin_guard(code, symbol);
    if (definition) {
        begin_renaming(code, name, "", symbol);
        append_definition(code, name, definition);
        end_renaming(code, name);
    } else {
        append_bytes_typedef(code, symbol, size);
    }
    text_join(code, "#endif\n", NULL);
    TRY(text_check(code));

    UserType *user = malloc(sizeof *user + code->length + 1);
    if (!user) return OUT_OF_HOST_MEMORY();
    snprintf(user->name, sizeof user->name, "%s", name ? name : "(user-defined)");
    memcpy(user->symbol, symbol, sizeof symbol);
    memcpy(user->code, code->data, code->length + 1);
    user->type = (struct clgb_Type_opaque){size, CLASS_USER, user->name, user->symbol, user->code, definition != NULL};
    *result = &user->type;
    const GrB_Info info = definition ? check_size_on_device(scope, *result) : GrB_SUCCESS;
    if (info != GrB_SUCCESS) GrB_Type_free(result);
    return info;
}

GrB_Info GrB_Type_new(GrB_Type *type, size_t size) {
    Scope scope = scope_open(__func__);
    return scope_close(&scope, type_new(&scope, type, size, NULL, NULL));
}

GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition) {
    Scope scope = scope_open(__func__);
    return scope_close(&scope, type_new(&scope, type, size, name, definition));
}

GrB_Info GrB_Type_free(GrB_Type *type) {
    if (!type || !*type || (*type)->class != CLASS_USER) return GrB_SUCCESS;
    free(*type);
    *type = NULL;
    return GrB_SUCCESS;
}
