#include "runtime/scope.h"

#include <stdlib.h>

GrB_Info scope_close(Scope *scope, GrB_Info info) {
    while (scope->count > SCOPE_INLINE_CAPACITY) release(scope->rest[--scope->count - SCOPE_INLINE_CAPACITY]);
    while (scope->count > 0) release(scope->first[--scope->count]);
    free(scope->rest);
    scope->rest = NULL;
    trace_span("call", scope->call, scope->started, 0);
    return scope->call ? error_in(scope->call, info) : info;
}

GrB_Info scope_hold(Scope *scope, void *object) {
    if (scope->count < SCOPE_INLINE_CAPACITY) {
        scope->first[scope->count++] = object;
        return GrB_SUCCESS;
    }
    if (scope->count % SCOPE_INLINE_CAPACITY == 0) {
        void **rest = realloc(scope->rest, scope->count * sizeof *rest);
        if (!rest) {
            release(object);
            return OUT_OF_HOST_MEMORY();
        }
        scope->rest = rest;
    }
    scope->rest[scope->count++ - SCOPE_INLINE_CAPACITY] = object;
    return GrB_SUCCESS;
}

void *scope_new(Scope *scope, size_t size, void (*destroy)(void *object)) {
    void *object = shared_new(size, destroy);
    return object && scope_hold(scope, object) == GrB_SUCCESS ? object : NULL;
}

void *scope_array(Scope *scope, size_t count, size_t size) {
    void *array = calloc(count ? count : 1, size);
    if (!array) (void)OUT_OF_HOST_MEMORY();
    return array && scope_defer(scope, free, array) == GrB_SUCCESS ? array : NULL;
}

typedef struct {
    Shared shared;
    void (*cleanup)(void *resource);
    void *resource;
} Deferred;

static void run_deferred(void *object) {
    Deferred *deferred = object;
    deferred->cleanup(deferred->resource);
    free(deferred);
}

GrB_Info scope_defer(Scope *scope, void (*cleanup)(void *resource), void *resource) {
    Deferred *deferred = malloc(sizeof *deferred);
    if (!deferred) {
        cleanup(resource);
        return OUT_OF_HOST_MEMORY();
    }
    shared_init(&deferred->shared, run_deferred);
    deferred->cleanup = cleanup;
    deferred->resource = resource;
    return scope_hold(scope, deferred);
}
