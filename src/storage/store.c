#include "storage/store.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;
static Store *first_with_cache;

static void unlink_store(Store *store) {
    if (!store->is_linked) return;
    *(store->previous ? &store->previous->next : &first_with_cache) = store->next;
    if (store->next) store->next->previous = store->previous;
    store->is_linked = false;
}

static void link_store(Store *store) {
    if (store->is_linked) return;
    store->previous = NULL;
    store->next = first_with_cache;
    if (first_with_cache) first_with_cache->previous = store;
    first_with_cache = store;
    store->is_linked = true;
}

/* Caches that have left their store. They are released outside the lock, because one may itself be a store. */
typedef struct {
    clgb_Context context;
    void *caches[CACHE_KINDS];
} Dropped;

static bool has_optional_cache(const Store *store) {
    for (size_t kind = FIRST_OPTIONAL_CACHE; kind < CACHE_KINDS; kind++)
        if (store->caches[kind]) return true;
    return false;
}

/* The caller holds the lock. */
static Dropped take_caches(Store *store, bool only_optional) {
    Dropped dropped = {.context = retain(store->context)};
    if (has_optional_cache(store)) atomic_store(&store->refuses_optional, true);
    for (size_t kind = only_optional ? FIRST_OPTIONAL_CACHE : 0; kind < CACHE_KINDS; kind++) {
        dropped.caches[kind] = store->caches[kind];
        store->caches[kind] = NULL;
    }
    if (!only_optional) unlink_store(store);
    return dropped;
}

static void release_dropped(const Dropped *dropped) {
    for (size_t kind = 0; kind < CACHE_KINDS; kind++) release(dropped->caches[kind]);
    release(dropped->context);
}

static bool drop_caches(bool only_optional) {
    for (bool any = false;; any = true) {
        pthread_mutex_lock(&cache_lock);
        Store *store = first_with_cache;
        while (only_optional && store && !has_optional_cache(store)) store = store->next;
        const Dropped dropped = store ? take_caches(store, only_optional) : (Dropped){0};
        pthread_mutex_unlock(&cache_lock);
        if (!store) return any;
        release_dropped(&dropped);
    }
}

void store_refuse_optional(Store *store) {
    atomic_store(&store->refuses_optional, true);
    pthread_mutex_lock(&cache_lock);
    const Dropped dropped = take_caches(store, true);
    pthread_mutex_unlock(&cache_lock);
    release_dropped(&dropped);
}

static void store_destroy(void *object) {
    Store *store = object;
    pthread_mutex_lock(&cache_lock);
    unlink_store(store);
    pthread_mutex_unlock(&cache_lock);
    for (size_t kind = 0; kind < CACHE_KINDS; kind++) release(store->caches[kind]);
    for (Array array = 0; array < ARRAYS; array++) release(*array_of(&store->entries, array));
    release(store->context);
    free(store);
}

GrB_Info store_new(Scope *scope, const Entries *entries, Store **result) {
    const Ticket ticket = entries->count || entries->offsets || entries->present ? latest_ticket(scope->context) : 0;
    TRY(check_no_loss(scope));
    Store *store = scope_new(scope, sizeof *store, store_destroy);
    if (!store) return GrB_OUT_OF_MEMORY;
    store->entries = *entries;
    store->ticket = ticket;
    store->context = retain(scope->context);
    for (Array array = 0; array < ARRAYS; array++) retain(*array_of(&store->entries, array));
    *result = store;
    return GrB_SUCCESS;
}

/* Two threads may derive at once. Each then uses its own result, and the first one is kept. */
static GrB_Info derive_and_publish(Scope *scratch, Store *store, CacheKind kind, Deriver *derive, void **derived) {
    TRY(derive(scratch, store, derived));
    buffer_on_shortage(drop_caches);
    pthread_mutex_lock(&cache_lock);
    const GrB_Info info = check_no_loss(scratch); /* a loss after this one drops the cache */
    if (info == GrB_SUCCESS && !store->caches[kind]) store->caches[kind] = retain(*derived);
    link_store(store);
    pthread_mutex_unlock(&cache_lock);
    if (info == GrB_SUCCESS) retain(*derived);
    return info;
}

GrB_Info store_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived) {
    pthread_mutex_lock(&cache_lock);
    *derived = retain(store->caches[kind]);
    pthread_mutex_unlock(&cache_lock);
    if (!*derived) {
        Scope scratch = scope_nested(scope);
        TRY(scope_close(&scratch, derive_and_publish(&scratch, store, kind, derive, derived)));
    }
    return scope_hold(scope, *derived);
}
