#include "algebra/object.h"

#include <stdlib.h>
#include <string.h>

bool object_free(void *handle) {
    Object *object = handle;
    if (!object || !object->is_users) return false;
    free((char *)object->name);
    free(object->last_error);
    free(object);
    return true;
}

GrB_Info object_close(Scope *scope, void *output, GrB_Info info) {
    Object *object = output;
    if (scope->count || scope->started || info < GrB_SUCCESS) scope_close(scope, info);
    if (object && object->is_users && (object->last_error || info < GrB_SUCCESS)) {
        free(object->last_error);
        object->last_error = info < GrB_SUCCESS ? strdup(clgb_last_error()) : NULL;
    }
    return info;
}

GrB_Info check_wait_mode(GrB_WaitMode mode) {
    if (mode == GrB_COMPLETE || mode == GrB_MATERIALIZE) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "%d is not a GrB_WaitMode", (int)mode);
}

static GrB_Info last_error(const char **message, const Object *object) {
    REQUIRE(message, "the output");
    REQUIRE(object, "the object");
    *message = object->last_error ? object->last_error : "";
    return GrB_SUCCESS;
}

#define ERROR_METHOD(unused, Kind)                                                                                     \
    GrB_Info GrB_##Kind##_error(const char **message, GrB_##Kind object) {                                             \
        return error_in(__func__, last_error(message, (const Object *)object));                                        \
    }
CLGB_OBJECT_KINDS(ERROR_METHOD, )

/* These objects are complete from the start. */
#define WAIT_METHOD(unused, Kind)                                                                                      \
    GrB_Info GrB_##Kind##_wait(GrB_##Kind object, GrB_WaitMode mode) {                                                 \
        return error_in(__func__, object ? check_wait_mode(mode) : FAIL(GrB_NULL_POINTER, "the object is NULL"));      \
    }
CLGB_ALGEBRA_KINDS(WAIT_METHOD, )
