/* What has been derived from a store or a pattern. Any of it may be dropped when memory runs short. */
#pragma once

#include "runtime/context.h"

#include <sys/queue.h>

typedef enum {
    CACHE_TRANSPOSE,
    CACHE_TRANSPOSING_ORDER,
    CACHE_OTHER_LAYOUT,
    CACHE_DIAGONAL_VECTOR,
    CACHE_SPMV_PLAN,
    CACHE_PUSH_TABLES,
    CACHE_LONG_PUSH_TABLES,
    CACHE_PUSH_SUMS,
    CACHE_DIAGONALS,
    CACHE_BUNDLE,
    CACHE_SELL,
    CACHE_SCOO, /* and two more, for larger sums */
    CACHE_HOLES = CACHE_SCOO + 3,
    CACHE_SPARE_BITMAPS,
    CACHE_REPLAY, /* and one more, for its transpose */
    CACHE_KINDS = CACHE_REPLAY + 2,
    FIRST_OPTIONAL_CACHE = CACHE_DIAGONALS /* from here on they only make calls quicker, and so are the first to go */
} CacheKind;

/* It starts as zeros. */
typedef struct Caches {
    void *items[CACHE_KINDS];     /* counted objects, which never change while they are here */
    atomic_bool refuses_optional; /* an optional one has not fitted, or has been in the way */
    bool was_listed;              /* most never are, and then clearing them takes no lock */
    clgb_Context context;         /* its owner's; set while it is listed */
    LIST_ENTRY(Caches) link;      /* among those that have had an item */
} Caches;

/* The item of a kind, held by the scope; or NULL. */
GrB_Info caches_find(Scope *scope, Caches *caches, CacheKind kind, void **item);
/* The same, but it leaves the cache. The call may change it if nothing else holds it. */
GrB_Info caches_take(Scope *scope, Caches *caches, CacheKind kind, void **item);
bool caches_have(Caches *caches, CacheKind kind);
/* Keeps an item, unless another thread was first. */
GrB_Info caches_keep(const Scope *scope, Caches *caches, CacheKind kind, void *item);
/* Keeps an item in place of any other, unless the call has met a loss. */
void caches_replace(const Scope *scope, Caches *caches, CacheKind kind, void *item);

/* Drops the optional items for good. */
void caches_refuse_optional(Caches *caches);
/* Drops every item, and any refusal. */
void caches_clear(Caches *caches);
