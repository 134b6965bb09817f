#include "algebra/object.h"

#include <stdlib.h>
#include <string.h>

bool object_free(void *handle) {
    Object *object = handle;
    if (!object || !object->is_users) return false;
    free((char *)object->name);
    free(object->last_error);
    free(object->c_name);
    free(object->c_text);
    free(object);
    return true;
}

GrB_Info object_keep_text(Object *object, const char *c_name, const char *c_text) {
    if (c_name) object->c_name = strdup(c_name);
    if (c_text) object->c_text = strdup(c_text);
    return (c_name && !object->c_name) || (c_text && !object->c_text) ? OUT_OF_HOST_MEMORY() : GrB_SUCCESS;
}

GrB_Info object_close(Scope *scope, void *output, GrB_Info info) {
    Object *object = output;
    for (Epilogue *last = scope->epilogue; last && info == GrB_SUCCESS; last = last->next)
        info = last->run(scope, last);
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
    *message = object && object->last_error ? object->last_error : "";
    REQUIRE(object, "the object");
    return GrB_SUCCESS;
}

#define ERROR_METHOD(P, Kind)                                                                                          \
    GrB_Info P##_##Kind##_error(const char **message, P##_##Kind object) {                                             \
        return error_in(__func__, last_error(message, (const Object *)object));                                        \
    }
CLGB_OBJECT_KINDS(ERROR_METHOD, GrB)
ERROR_METHOD(GxB, IndexBinaryOp)
ERROR_METHOD(GxB, Context)

/* These objects are complete from the start. */
#define WAIT_METHOD(P, Kind)                                                                                           \
    GrB_Info P##_##Kind##_wait(P##_##Kind object, GrB_WaitMode mode) {                                                 \
        return error_in(__func__, object ? check_wait_mode(mode) : FAIL(GrB_NULL_POINTER, "the object is NULL"));      \
    }
CLGB_ALGEBRA_KINDS(WAIT_METHOD, GrB)
WAIT_METHOD(GxB, IndexBinaryOp)
WAIT_METHOD(GxB, Context)
