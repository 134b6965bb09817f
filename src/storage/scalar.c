#include "storage/scalar.h"

#include "primitives/step.h"
#include "runtime/fork.h"
#include "storage/convert.h"
#include "storage/merge.h"

#include <stdlib.h>
#include <string.h>

void scalar_store(GrB_Scalar scalar, const void *value) {
    release(scalar->store);
    scalar->store = NULL;
    scalar->on_host = true;
    scalar->has_value = value != NULL;
    if (value) memmove(scalar->value, value, scalar->type->size);
}

/* The caller holds the lock. */
static GrB_Info download(GrB_Scalar scalar) {
    if (!scalar->store || scalar->on_host) return GrB_SUCCESS;
    TRY(check_ticket(scalar->store->context, scalar->store->ticket, "the scalar"));
    const Entries *e = &scalar->store->entries;
    scalar->has_value = e->count != 0;
    if (e->count == COUNT_UNKNOWN) TRY(buffer_read(e->present, 0, &scalar->has_value, 1));
    if (scalar->has_value) TRY(buffer_read(e->values, 0, scalar->value, scalar->type->size));
    scalar->on_host = true;
    return GrB_SUCCESS;
}

GrB_Info scalar_fetch(GrB_Scalar scalar) {
    TRY(check_not_forked());
    pthread_mutex_lock(&scalar->lock);
    const GrB_Info info = download(scalar);
    pthread_mutex_unlock(&scalar->lock);
    return info;
}

static GrB_Info upload(Scope *scope, GrB_Type type, const void *value, Entries *e) {
    *e = (Entries){type, value ? LAYOUT_FULL : LAYOUT_SPARSE, 1, 1, value != NULL, .wide = needs_wide(scope, 1)};
    return value ? literal_new(scope, value, type->size, &e->values) : GrB_SUCCESS;
}

/* The caller holds the lock. */
static GrB_Info bring_to_context(Scope *scope, GrB_Scalar scalar) {
    const Store *old = scalar->store;
    if (old && old->context == scope->context && check_ticket(old->context, old->ticket, "the scalar") == GrB_SUCCESS)
        return GrB_SUCCESS;
    Entries entries;
    Store *store;
    TRY(download(scalar));
    TRY(upload(scope, scalar->type, scalar->has_value ? scalar->value : NULL, &entries));
    TRY(store_new(scope, &entries, &store));
    release(scalar->store);
    scalar->store = retain(store);
    return GrB_SUCCESS;
}

GrB_Info scalar_use(Scope *scope, GrB_Scalar scalar) {
    TRY(check_not_forked());
    if (scope->context || !scalar) return GrB_SUCCESS;
    pthread_mutex_lock(&scalar->lock);
    scope->context = scalar->on_host ? NULL : retain(scalar->store->context);
    pthread_mutex_unlock(&scalar->lock);
    return scope_hold(scope, scope->context);
}

GrB_Info scalar_read(Scope *scope, GrB_Scalar scalar, Store **store) {
    pthread_mutex_lock(&scalar->lock);
    const GrB_Info info = bring_to_context(scope, scalar);
    *store = retain(scalar->store);
    pthread_mutex_unlock(&scalar->lock);
    TRY(scope_hold(scope, *store));
    return info;
}

GrB_Info scalar_write(Scope *scope, GrB_Scalar scalar, const Operator *accum, const Entries *result) {
    Entries entries = *result;
    Store *store;
    if (accum) {
        const Rule rule = {RULE_WRITE, scalar->type, accum, .keeps_admitted = true};
        Store *old;
        TRY(scalar_read(scope, scalar, &old));
        TRY(store_new(scope, result, &store));
        TRY(merge(scope, &rule, old, store, &(StoredMask){0}, &entries));
    }
    TRY(convert_type(scope, &entries, scalar->type));
    TRY(store_new(scope, &entries, &store));
    TRY(context_submit(scope->context));
    release(scalar->store);
    scalar->store = retain(store);
    scalar->on_host = false;
    return GrB_SUCCESS;
}

static GrB_Info value_argument(Scope *scope, ScalarArgument argument, GrB_Type type, const char *what, Entries *value) {
    REQUIRE(argument.value, what);
    if (type == &type_IGNORED) {
        *value = (Entries){type, LAYOUT_FULL, 1, 1, .count = 1};
        return GrB_SUCCESS;
    }
    GxB_FC64_t cast; /* the largest built-in type */
    TRY(resolve_value_type(&argument.type, type));
    if (argument.type != type) cast_value(type, &cast, argument.type, argument.value);
    return upload(scope, type, argument.type != type ? &cast : argument.value, value);
}

GrB_Info scalar_argument(Scope *scope, ScalarArgument argument, GrB_Type type, const char *what, Entries *value) {
    if (!argument.scalar) return value_argument(scope, argument, type, what, value);
    Store *store;
    TRY(check_cast(type, argument.scalar->type, what));
    TRY(scalar_read(scope, argument.scalar, &store));
    *value = store->entries;
    if (value->count == COUNT_UNKNOWN) {
        TRY(scalar_fetch(argument.scalar));
        value->count = argument.scalar->has_value;
    }
    return type == &type_IGNORED ? GrB_SUCCESS : convert_type(scope, value, type);
}

GrB_Info scalar_operand(Scope *scope, ScalarArgument argument, GrB_Type type, const char *what, Buffer **value) {
    Entries entries;
    TRY(scalar_argument(scope, argument, type, what, &entries));
    *value = entries.values;
    return entries.count ? GrB_SUCCESS : FAIL(GrB_EMPTY_OBJECT, "%s holds no value", what);
}

static GrB_Info scalar_new(GrB_Scalar *scalar, GrB_Type type) {
    REQUIRE(scalar, "the output");
    *scalar = NULL;
    REQUIRE(type, "the type");
    *scalar = calloc(1, sizeof **scalar + type->size);
    if (!*scalar) return OUT_OF_HOST_MEMORY();
    (*scalar)->object = (Object){.is_users = true, .rank = RANK_SCALAR};
    (*scalar)->type = type;
    (*scalar)->on_host = true;
    pthread_mutex_init(&(*scalar)->lock, NULL);
    return GrB_SUCCESS;
}

static void scalar_free(void *object) {
    GrB_Scalar scalar = object;
    release(scalar->store);
    pthread_mutex_destroy(&scalar->lock);
    object_free(scalar);
}

GrB_Info scalar_scratch(Scope *scope, GrB_Type type, const void *value, GrB_Scalar *scalar) {
    TRY(scalar_new(scalar, type));
    scalar_store(*scalar, value);
    return scope_defer(scope, scalar_free, *scalar);
}

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type) { return error_in(__func__, scalar_new(s, type)); }

GrB_Info GrB_Scalar_free(GrB_Scalar *s) {
    if (s && *s) scalar_free(*s);
    if (s) *s = NULL;
    return GrB_SUCCESS;
}
