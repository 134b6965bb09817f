#include "storage/store.h"

#include <stdlib.h>

void store_refuse_optional(Store *store) {
    caches_refuse_optional(&store->caches);
    caches_refuse_optional(&store->pattern->caches);
}

static void store_destroy(void *object) {
    Store *store = object;
    caches_clear(&store->caches);
    release(store->pattern);
    release_arrays(&store->entries);
    release(store->context);
    free(store);
}

/* Whether a description has just the arrays that its layout needs. */
static bool is_well_formed(const Entries *e) {
    if (e->count == 0 || e->late) return !e->late;
    const bool is_bitmap = e->layout == LAYOUT_BITMAP || e->layout == LAYOUT_BITMAP_MATRIX;
    return !e->offsets != (e->layout == LAYOUT_CSR) && !e->rows != (e->layout == LAYOUT_COO) &&
           !e->present != is_bitmap && !e->cols != is_listed(e) && (e->count != COUNT_UNKNOWN || is_bitmap) &&
           (e->nrows == 1 || !is_vector(e));
}

GrB_Info store_new(Scope *scope, const Entries *entries, Store **result) {
    if (!is_well_formed(entries)) return FAIL(GrB_PANIC, "the arrays do not suit layout %d", entries->layout);
    const Ticket ticket = entries->count || entries->offsets || entries->present ? latest_ticket(scope->context) : 0;
    TRY(check_no_loss(scope));
    Store *store = scope_new(scope, sizeof *store, store_destroy);
    if (!store) return GrB_OUT_OF_MEMORY;
    store->entries = *entries;
    store->ticket = ticket;
    store->context = retain(scope->context);
    retain_arrays(&store->entries);
    *result = store;
    return entries->count && row_array(entries) ? pattern_of(scope, entries, &store->pattern) : GrB_SUCCESS;
}

void store_replace_arrays(Store *store, Entries *entries) {
    retain_arrays(entries);
    release_arrays(&store->entries);
    store->entries = *entries;
}

/* Two threads may derive at once. Each then uses its own result, and the first one is kept. */
static GrB_Info derive_and_keep(Scope *scratch, Store *store, Caches *caches, CacheKind kind, Deriver *derive,
                                void **derived) {
    TRY(derive(scratch, store, derived));
    TRY(caches_keep(scratch, caches, kind, *derived));
    retain(*derived);
    return GrB_SUCCESS;
}

static GrB_Info find_or_derive(Scope *scope, Store *store, Caches *caches, CacheKind kind, Deriver *derive,
                               void **derived) {
    TRY(caches_find(scope, caches, kind, derived));
    if (*derived) return GrB_SUCCESS;
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, derive_and_keep(&scratch, store, caches, kind, derive, derived)));
    return scope_hold(scope, *derived);
}

GrB_Info store_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived) {
    return find_or_derive(scope, store, &store->caches, kind, derive, derived);
}

GrB_Info pattern_derived(Scope *scope, Store *store, CacheKind kind, Deriver *derive, void **derived) {
    return find_or_derive(scope, store, &store->pattern->caches, kind, derive, derived);
}
