/* A store owns one unchanging set of entries, and what has been derived from it. An object changes by taking a new
 * store, so threads can share inputs, copies cost nothing, and a failed call leaves its output alone.
 * in_place.h has the one exception. */
#pragma once

#include "primitives/entries.h"
#include "runtime/loss.h"

typedef enum {
    CACHE_TRANSPOSE,
    CACHE_OTHER_LAYOUT,
    CACHE_SPMV_PLAN,
    CACHE_DIAGONALS,
    CACHE_HOT_COLUMNS,
    CACHE_SELL,
    CACHE_SELL_PANELS,
    CACHE_KINDS,
    FIRST_OPTIONAL_CACHE = CACHE_DIAGONALS /* from here on they only make calls quicker, and so are the first to go */
} CacheKind;

typedef struct Store {
    Shared shared;
    Entries entries;
    clgb_Context context;
    Ticket ticket;
    atomic_uint products[2];      /* how often it, and its transpose, have multiplied a full vector */
    atomic_uint sparse_products;  /* how often its transpose would have made that quicker */
    atomic_size_t x_size;         /* of a value of the last vector that wanted its hot columns */
    atomic_uint longest_row;      /* 0 if nobody has asked, and UINT_MAX if it is no shorter */
    atomic_bool refuses_optional; /* an optional cache has not fitted, or has been in the way */
    void *caches[CACHE_KINDS];
    struct Store *previous, *next; /* among the stores that have had a cache */
    bool is_linked;
} Store;

/* A store of the scope's context that takes its own references to the buffers. The scope holds it. */
GrB_Info store_new(Scope *scope, const Entries *entries, Store **store);

/* Drops the optional caches for good. */
void store_refuse_optional(Store *store);

/* Makes a counted object from a store, held by the scope. It must not change afterwards. */
typedef GrB_Info Deriver(Scope *scope, Store *store, void **derived);

/* Gives the cached object of a kind, deriving it if need be. The scope holds it, since the cache lets go of it when
 * memory runs short. */
GrB_Info store_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived);
