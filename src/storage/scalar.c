#include "storage/scalar.h"

#include "runtime/context.h"

#include <stdlib.h>
#include <string.h>

static void drop_copy(GrB_Scalar scalar) {
    release(scalar->copy);
    release(scalar->copy_context);
    scalar->copy = NULL;
    scalar->copy_context = NULL;
}

void scalar_store(GrB_Scalar scalar, const void *value) {
    drop_copy(scalar);
    scalar->has_value = value != NULL;
    if (value) memmove(scalar->value, value, scalar->type->size);
}

static GrB_Info refresh_copy(Scope *scope, GrB_Scalar scalar, GrB_Type type) {
    if (scalar->copy_context == scope->context && scalar->copy_type == type) return GrB_SUCCESS;
    BuiltinValue cast;
    Buffer *copy;
    if (type != scalar->type) cast_value(type, &cast, scalar->type, scalar->value);
    TRY(buffer_from_host(scope, type != scalar->type ? (const void *)&cast : scalar->value, 1, type->size, &copy));
    drop_copy(scalar);
    scalar->copy = retain(copy);
    scalar->copy_context = retain(scope->context);
    scalar->copy_type = type;
    return GrB_SUCCESS;
}

GrB_Info scalar_on_device(Scope *scope, GrB_Scalar scalar, GrB_Type type, const char *what, const Buffer **buffer) {
    REQUIRE(scalar, what);
    TRY(check_cast(type, scalar->type, what));
    if (!scalar->has_value) return FAIL(GrB_EMPTY_OBJECT, "%s holds no value", what);
    pthread_mutex_lock(&scalar->lock);
    const GrB_Info info = refresh_copy(scope, scalar, type);
    Buffer *copy = info == GrB_SUCCESS ? retain(scalar->copy) : NULL;
    pthread_mutex_unlock(&scalar->lock);
    *buffer = copy;
    return copy ? scope_hold(scope, copy) : info;
}

static GrB_Info scalar_new(GrB_Scalar *scalar, GrB_Type type) {
    REQUIRE(scalar, "the output");
    *scalar = NULL;
    REQUIRE(type, "the type");
    *scalar = calloc(1, sizeof **scalar + type->size);
    if (!*scalar) return OUT_OF_HOST_MEMORY();
    (*scalar)->type = type;
    pthread_mutex_init(&(*scalar)->lock, NULL);
    return GrB_SUCCESS;
}

static GrB_Info scalar_dup(GrB_Scalar *copy, GrB_Scalar scalar) {
    REQUIRE(scalar, "the scalar");
    TRY(scalar_new(copy, scalar->type));
    scalar_store(*copy, scalar->has_value ? scalar->value : NULL);
    return GrB_SUCCESS;
}

static GrB_Info scalar_set(GrB_Scalar scalar, GrB_Type type, const void *value) {
    REQUIRE(scalar, "the scalar");
    REQUIRE(value, "the value");
    TRY(resolve_value_type(&type, scalar->type));
    cast_value(scalar->type, scalar->value, type, value);
    scalar_store(scalar, scalar->value);
    return GrB_SUCCESS;
}

static GrB_Info scalar_get(GrB_Scalar scalar, GrB_Type type, void *value) {
    REQUIRE(scalar, "the scalar");
    REQUIRE(value, "the output");
    TRY(resolve_value_type(&type, scalar->type));
    if (!scalar->has_value) return GrB_NO_VALUE;
    cast_value(type, value, scalar->type, scalar->value);
    return GrB_SUCCESS;
}

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type) { return error_in(__func__, scalar_new(s, type)); }
GrB_Info GrB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s) { return error_in(__func__, scalar_dup(copy, s)); }

GrB_Info GrB_Scalar_clear(GrB_Scalar s) {
    if (!s) return FAIL(GrB_NULL_POINTER, "%s: the scalar is NULL", __func__);
    scalar_store(s, NULL);
    return GrB_SUCCESS;
}

GrB_Info GrB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s) {
    if (!nvals || !s) return FAIL(GrB_NULL_POINTER, "%s: an argument is NULL", __func__);
    *nvals = s->has_value;
    return GrB_SUCCESS;
}

/* A scalar's value is on the host, so it is always complete. */
GrB_Info GrB_Scalar_wait(GrB_Scalar s, GrB_WaitMode mode) {
    if (!s) return FAIL(GrB_NULL_POINTER, "%s: the scalar is NULL", __func__);
    if (mode == GrB_COMPLETE || mode == GrB_MATERIALIZE) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "%s: %d is not a GrB_WaitMode", __func__, (int)mode);
}

GrB_Info GrB_Scalar_free(GrB_Scalar *s) {
    if (!s || !*s) return GrB_SUCCESS;
    drop_copy(*s);
    pthread_mutex_destroy(&(*s)->lock);
    free(*s);
    *s = NULL;
    return GrB_SUCCESS;
}

#define SET(T, argument, address)                                                                                      \
    GrB_Info GrB_Scalar_setElement_##T(GrB_Scalar s, argument value) {                                                 \
        return error_in(__func__, scalar_set(s, GrB_##T, address));                                                    \
    }
#define SET_BUILTIN(unused, T, ctype) SET(T, ctype, &value)
CLGB_BUILTIN_TYPES(SET_BUILTIN, )
SET(UDT, const void *, value)

#define GET(unused, T, ctype)                                                                                          \
    GrB_Info GrB_Scalar_extractElement_##T(ctype *value, GrB_Scalar s) {                                               \
        return error_in(__func__, scalar_get(s, GrB_##T, value));                                                      \
    }
CLGB_VALUE_TYPES(GET, )
