/* A scope owns everything that one call acquires, so that any step can simply return its error. */
#pragma once

#include "runtime/error.h"
#include "runtime/shared.h"
#include "runtime/trace.h"

enum { SCOPE_INLINE_CAPACITY = 32 };

typedef struct Scope Scope;

/* A last step, which is taken if the call has succeeded. */
typedef struct Epilogue {
    GrB_Info (*run)(Scope *scope, struct Epilogue *epilogue);
    struct Epilogue *next;
} Epilogue;

struct Scope {
    const char *call;       /* the public function, for messages; NULL in a nested scope */
    clgb_Context context;   /* where kernels run; borrowed from an operand */
    uint64_t started;       /* for the trace */
    uint64_t losses_before; /* see loss.h */
    bool optional;          /* the call can do without this work, so a lack of memory evicts nothing */
    GrB_Info refusal;       /* the failure of an argument, from before the work began */
    Epilogue *epilogue;
    size_t count;
    void *first[SCOPE_INLINE_CAPACITY];
    void **rest;
};

extern atomic_uint_least64_t losses_so_far; /* on all devices */

/* Clearing `first` would be a large part of the cost of setElement. */
static inline void scope_begin(Scope *scope, const char *call) {
    scope->call = call;
    scope->context = NULL;
    scope->started = call ? trace_start() : 0;
    scope->losses_before = losses_so_far;
    scope->optional = false;
    scope->refusal = GrB_SUCCESS;
    scope->epilogue = NULL;
    scope->count = 0;
    scope->rest = NULL;
}

#define OPEN_SCOPE(call)                                                                                               \
    Scope scope;                                                                                                       \
    scope_begin(&scope, call)

/* A scope for scratch that should go back to the pool before the call ends. */
static inline Scope scope_nested(const Scope *outer) {
    OPEN_SCOPE(NULL);
    scope.context = outer->context;
    scope.losses_before = outer->losses_before;
    scope.optional = outer->optional;
    return scope;
}

static inline Scope scope_optional(const Scope *outer) {
    Scope scope = scope_nested(outer);
    scope.optional = true;
    return scope;
}

/* Releases what the scope holds and passes `info` through. Queued kernels keep their data: the queue is in order. */
GrB_Info scope_close(Scope *scope, GrB_Info info);

/* Takes over one reference to a counted object, even on failure. */
GrB_Info scope_hold(Scope *scope, void *object);
/* A zeroed counted object of `size` bytes, held by the scope; NULL, with the message set, on failure. */
void *scope_new(Scope *scope, size_t size, void (*destroy)(void *object));
/* Zeroed host memory that lasts as long as the scope; NULL, with the message set, on failure. */
void *scope_array(Scope *scope, size_t count, size_t size);
/* Runs `cleanup(resource)` when the scope closes, or at once on failure. */
GrB_Info scope_defer(Scope *scope, void (*cleanup)(void *resource), void *resource);
