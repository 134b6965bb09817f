#include "storage/store.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;
static Store *first_listed;

static void unlist(Store *store) {
    if (!store->listed) return;
    *(store->previous ? &store->previous->next : &first_listed) = store->next;
    if (store->next) store->next->previous = store->previous;
    store->listed = false;
}

static void list(Store *store) {
    if (store->listed) return;
    store->previous = NULL;
    store->next = first_listed;
    if (first_listed) first_listed->previous = store;
    first_listed = store;
    store->listed = true;
}

/* Releases outside the lock, because a cached object may itself be a store. */
static void drop_all_caches(void) {
    for (;;) {
        void *dropped[CACHE_KINDS];
        pthread_mutex_lock(&cache_lock);
        Store *store = first_listed;
        clgb_Context context = store ? retain(store->context) : NULL;
        for (size_t kind = 0; store && kind < CACHE_KINDS; kind++) {
            dropped[kind] = store->caches[kind];
            store->caches[kind] = NULL;
        }
        if (store) unlist(store);
        pthread_mutex_unlock(&cache_lock);
        if (!store) return;
        for (size_t kind = 0; kind < CACHE_KINDS; kind++) release(dropped[kind]);
        release(context);
    }
}

static void store_destroy(void *object) {
    Store *store = object;
    pthread_mutex_lock(&cache_lock);
    unlist(store);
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
    buffer_on_shortage(drop_all_caches);
    pthread_mutex_lock(&cache_lock);
    const GrB_Info info = check_no_loss(scratch); /* a loss after this one drops the cache */
    if (info == GrB_SUCCESS && !store->caches[kind]) store->caches[kind] = retain(*derived);
    list(store);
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
