#include "storage/caches.h"

#include "runtime/buffer.h"
#include "runtime/loss.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, Caches) listed;

/* Items that have left their owner. They are released outside the lock, because one may itself have caches. */
typedef struct {
    clgb_Context context;
    void *items[CACHE_KINDS];
} Dropped;

static bool has_optional(const Caches *caches) {
    for (size_t kind = FIRST_OPTIONAL_CACHE; kind < CACHE_KINDS; kind++)
        if (caches->items[kind]) return true;
    return false;
}

/* The caller holds the lock. */
static Dropped take_items(Caches *caches, bool only_optional) {
    Dropped dropped = {.context = retain(caches->context)};
    for (size_t kind = only_optional ? FIRST_OPTIONAL_CACHE : 0; kind < CACHE_KINDS; kind++) {
        dropped.items[kind] = caches->items[kind];
        caches->items[kind] = NULL;
    }
    if (!only_optional && caches->context) {
        LIST_REMOVE(caches, link);
        caches->context = NULL;
    }
    return dropped;
}

static void release_dropped(const Dropped *dropped) {
    for (size_t kind = 0; kind < CACHE_KINDS; kind++) release(dropped->items[kind]);
    release(dropped->context);
}

static bool drop_on_device(const struct Device *device, bool only_optional) {
    for (bool any = false;; any = true) {
        pthread_mutex_lock(&lock);
        Caches *caches = LIST_FIRST(&listed);
        while (caches && (caches->context->device != device || (only_optional && !has_optional(caches))))
            caches = LIST_NEXT(caches, link);
        if (caches && only_optional) caches->refuses_optional = true;
        const Dropped dropped = caches ? take_items(caches, only_optional) : (Dropped){0};
        pthread_mutex_unlock(&lock);
        if (!caches) return any;
        release_dropped(&dropped);
    }
}

static void drop(Caches *caches, bool only_optional) {
    caches->refuses_optional = only_optional;
    pthread_mutex_lock(&lock);
    const Dropped dropped = take_items(caches, only_optional);
    pthread_mutex_unlock(&lock);
    release_dropped(&dropped);
}

void caches_refuse_optional(Caches *caches) { drop(caches, true); }

void caches_clear(Caches *caches) {
    caches->refuses_optional = false;
    if (caches->was_listed) drop(caches, false);
}

GrB_Info caches_find(Scope *scope, Caches *caches, CacheKind kind, void **item) {
    pthread_mutex_lock(&lock);
    *item = retain(caches->items[kind]);
    pthread_mutex_unlock(&lock);
    return *item ? scope_hold(scope, *item) : GrB_SUCCESS;
}

GrB_Info caches_take(Scope *scope, Caches *caches, CacheKind kind, void **item) {
    pthread_mutex_lock(&lock);
    *item = caches->items[kind];
    caches->items[kind] = NULL;
    pthread_mutex_unlock(&lock);
    return *item ? scope_hold(scope, *item) : GrB_SUCCESS;
}

bool caches_have(Caches *caches, CacheKind kind) {
    pthread_mutex_lock(&lock);
    const bool has_item = caches->items[kind];
    pthread_mutex_unlock(&lock);
    return has_item;
}

static GrB_Info keep(const Scope *scope, Caches *caches, CacheKind kind, void *item, bool replaces) {
    void *replaced = NULL;
    buffer_on_shortage(drop_on_device);
    pthread_mutex_lock(&lock);
    const GrB_Info info = check_no_loss(scope); /* a loss after this one drops the item */
    if (info == GrB_SUCCESS && (replaces || !caches->items[kind])) {
        replaced = caches->items[kind];
        caches->items[kind] = retain(item);
    }
    if (!caches->context) LIST_INSERT_HEAD(&listed, caches, link);
    caches->context = scope->context;
    caches->was_listed = true;
    pthread_mutex_unlock(&lock);
    release(replaced);
    return info;
}

GrB_Info caches_keep(const Scope *scope, Caches *caches, CacheKind kind, void *item) {
    return keep(scope, caches, kind, item, false);
}

void caches_replace(const Scope *scope, Caches *caches, CacheKind kind, void *item) {
    (void)keep(scope, caches, kind, item, true);
}
