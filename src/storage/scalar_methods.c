/* The public methods of scalars, but for new and free. */
#include "storage/scalar.h"

static GrB_Info scalar_dup(GrB_Scalar *copy, GrB_Scalar scalar) {
    REQUIRE(scalar, "the scalar");
    REQUIRE(copy, "the output");
    TRY(GrB_Scalar_new(copy, scalar->type));
    pthread_mutex_lock(&scalar->lock);
    scalar_store(*copy, scalar->has_value ? scalar->value : NULL);
    (*copy)->store = retain(scalar->store);
    (*copy)->on_host = scalar->on_host;
    pthread_mutex_unlock(&scalar->lock);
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
    TRY(scalar_fetch(scalar));
    if (!scalar->has_value) return GrB_NO_VALUE;
    cast_value(type, value, scalar->type, scalar->value);
    return GrB_SUCCESS;
}

static GrB_Info scalar_clear(GrB_Scalar scalar) {
    REQUIRE(scalar, "the scalar");
    scalar_store(scalar, NULL);
    return GrB_SUCCESS;
}

static GrB_Info scalar_nvals(GrB_Scalar scalar, GrB_Index *nvals) {
    REQUIRE(scalar, "the scalar");
    REQUIRE(nvals, "the output");
    TRY(scalar_fetch(scalar));
    *nvals = scalar->has_value;
    return GrB_SUCCESS;
}

static GrB_Info scalar_wait(Scope *scope, GrB_Scalar scalar, GrB_WaitMode mode) {
    REQUIRE(scalar, "the scalar");
    TRY(check_wait_mode(mode));
    TRY(scalar_use(scope, scalar));
    if (!scope->context) return GrB_SUCCESS;
    Store *store;
    TRY(scalar_read(scope, scalar, &store));
    TRY(force_entries(&store->entries));
    TRY(context_finish(scope->context));
    return check_ticket(scope->context, store->ticket, "the scalar");
}

GrB_Info GrB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s) { return error_in(__func__, scalar_dup(copy, s)); }
GrB_Info GrB_Scalar_clear(GrB_Scalar s) { RETURN_SCOPED(s, scalar_clear(s)); }
GrB_Info GrB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s) { return error_in(__func__, scalar_nvals(s, nvals)); }
GrB_Info GrB_Scalar_wait(GrB_Scalar s, GrB_WaitMode mode) { RETURN_SCOPED(NULL, scalar_wait(&scope, s, mode)); }
GrB_Info GxB_Scalar_type_name(char *name, GrB_Scalar s) {
    return error_in(__func__, copy_type_name(name, s ? s->type : NULL));
}

#define SET(P, T, argument, ADDRESS)                                                                                   \
    GrB_Info P##_Scalar_setElement_##T(GrB_Scalar s, argument value) {                                                 \
        RETURN_SCOPED(s, scalar_set(s, P##_##T, ADDRESS value));                                                       \
    }
FOR_VALUE_ARGUMENTS(SET)

#define GET(P, T, ctype)                                                                                               \
    GrB_Info P##_Scalar_extractElement_##T(ctype *value, GrB_Scalar s) {                                               \
        return error_in(__func__, scalar_get(s, P##_##T, value));                                                      \
    }
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, GET)
