/* A store owns one unchanging set of entries, and what has been derived from it. An object changes by taking a new
 * store, so threads can share inputs, copies cost nothing, and a failed call leaves its output alone.
 * overwrite.h has the exception. */
#pragma once

#include "runtime/loss.h"
#include "storage/pattern.h"

typedef struct Store {
    Shared shared;
    Entries entries;
    clgb_Context context;
    Ticket ticket;
    Pattern *pattern;        /* NULL unless it is a sparse matrix with entries */
    Caches caches;           /* those that depend on the values */
    atomic_uint products[2]; /* as in its pattern, but with these values */
} Store;

/* A store of the scope's context that takes its own references to the buffers. The scope holds it. */
GrB_Info store_new(Scope *scope, const Entries *entries, Store **store);

/* For a dense store that nothing else has seen yet. It cannot fail, so it may follow a write in place. */
void store_replace_arrays(Store *store, Entries *entries);

/* Drops the optional caches of a sparse matrix for good. */
void store_refuse_optional(Store *store);
static inline bool refuses_optional(const Store *store) {
    return store->caches.refuses_optional || store->pattern->caches.refuses_optional;
}

/* Makes a counted object from a store, held by the scope. It must not change afterwards. */
typedef GrB_Info Deriver(Scope *scope, Store *store, void **derived);

/* Gives the cached object of a kind, deriving it if need be. The scope holds it, since the cache lets go of it when
 * memory runs short. */
GrB_Info store_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived);
/* The same, for an object that depends on the pattern alone. It must not hold that pattern. */
GrB_Info pattern_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived);
