#include "algebra/prelude.h"
#include "algebra/prelude_text.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct clgb_Type_opaque type;
    char name[GxB_MAX_NAME_LEN];
    Definition definition;
} UserType;

static GrB_Info check_size_on_device(Scope *scope, GrB_Type type) {
    Prelude prelude;
    Program *program;
    Buffer *answer;
    Status status;
    TRY(scope_use_current(scope));
    prelude_open(&prelude, false);
    prelude_type(&prelude, "Measured", type);
    TRY(compile_definition(scope, kernel_algebra_measure, &prelude, type->name, &program));
    TRY(status_new(scope, 1, &answer));
    TRY(launch(scope, program, "measure", 1, ARGS(BUF(answer))));
    TRY(status_read(answer, &status));
    if (type->size == 0) type->size = status.total;
    if (type->size && status.total == type->size) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE,
                "type %s has %zu bytes on the host and %" PRIu64 " on the device; use the types of <stdint.h>, and "
                "check that the definition matches the C type",
                type->name, type->size, status.total);
}

static GrB_Info define_type(Scope *scope, UserType *user, const char *text) {
    const Definition *const no_types[] = {NULL};
    if (text) {
        TRY(definition_new(scope, user->name, text, no_types, &user->definition));
        return check_size_on_device(scope, &user->type);
    }
    Text *bytes;
    TRY(text_new(scope, &bytes));
    append_bytes_typedef(bytes, "opaque_bytes", user->type.size);
    TRY(text_check(bytes));
    return definition_new(scope, "opaque_bytes", bytes->data, no_types, &user->definition);
}

static GrB_Info type_new(Scope *scope, GrB_Type *result, size_t size, const char *name, const char *text) {
    REQUIRE(result, "the output");
    *result = NULL;
    if (size == 0 && !text) return FAIL(GrB_INVALID_VALUE, "a type needs a size of at least one byte, or a definition");
    if (text) TRY(check_identifier(name));
    UserType *user = calloc(1, sizeof *user);
    if (!user) return OUT_OF_HOST_MEMORY();
    snprintf(user->name, sizeof user->name, "%s", name ? name : "(user-defined)");
    user->type = (struct clgb_Type_opaque){{.is_users = true}, size, CLASS_USER, user->name, user->definition.symbol,
                                           &user->definition};
    *result = &user->type;
    GrB_Info info = object_keep_text(&user->type.object, name, text);
    if (info == GrB_SUCCESS) info = define_type(scope, user, text);
    if (info != GrB_SUCCESS) GrB_Type_free(result);
    return info;
}

GrB_Info type_take_text(Scope *scope, GrB_Type type) {
    UserType *user = (UserType *)type;
    const Object *object = &type->object;
    if (object->c_name) snprintf(user->name, sizeof user->name, "%s", object->c_name);
    if (!object->c_name || !object->c_text) return GrB_SUCCESS;
    Definition unused = user->definition;
    user->definition = (Definition){0};
    const GrB_Info info = define_type(scope, user, object->c_text);
    if (info != GrB_SUCCESS) {
        const Definition bytes = unused;
        unused = user->definition;
        user->definition = bytes;
    }
    definition_clear(&unused);
    return info == GrB_INVALID_VALUE || info == GrB_NOT_IMPLEMENTED ? GrB_SUCCESS : info;
}

GrB_Info GrB_Type_new(GrB_Type *type, size_t size) { RETURN_SCOPED(NULL, type_new(&scope, type, size, NULL, NULL)); }

GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition) {
    RETURN_SCOPED(NULL, type_new(&scope, type, size, name, definition));
}

GrB_Info GrB_Type_free(GrB_Type *type) {
    if (!type || !*type || !(*type)->object.is_users) return GrB_SUCCESS;
    definition_clear(&((UserType *)*type)->definition);
    object_free(*type);
    *type = NULL;
    return GrB_SUCCESS;
}
