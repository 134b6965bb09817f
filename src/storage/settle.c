/* Reading an object, which first settles its pending changes: in place, into its delta, or by a merge. The static
 * functions that take an object are called with its lock held. */
#include "storage/columns.h"
#include "storage/flagged.h"
#include "storage/format.h"
#include "storage/held_dense.h"
#include "storage/overwrite.h"
#include "storage/patch.h"
#include "storage/transpose.h"
#include "storage/view.h"

#include <string.h>

typedef enum { KEEPING_DELTA, FOR_LOOK_UPS, SHOWN, COUNTED, MERGED } Settling;

static uint64_t waiting_changes(const Container *container) {
    return container->pending.count + (container->delta ? container->delta->changes.count : 0);
}

static bool has_room(const Container *container, uint64_t more) {
    const uint64_t changes = waiting_changes(container) + more;
    return larger(changes, more) <= container->context->tuning->longest_delta &&
           dwarfs(container->context, slot_count(&container->store->entries), changes);
}

static GrB_Info overwrite_with(Scope *scope, Container *container, const DeviceLog *log, bool removes, uint64_t count) {
    Entries e;
    Store *updated; /* without the old count and caches */
    TRY(writable_entries(scope, container->store, 0, removes, &e));
    e.count = count;
    TRY(store_new(scope, &e, &updated));
    TRY(overwrite(scope, &e, log));
    return adopt_store(scope, container, updated);
}

/* A count that is known stays known. */
static GrB_Info settle_dense(Scope *scope, Container *container) {
    const Entries *e = &container->store->entries;
    const Pending *pending = &container->pending;
    const bool removes = count_removals(pending) > 0;
    Buffer *words;
    int64_t gain = 0;
    TRY(buffer_from_host(scope, pending->log, pending->count, pending->change_size, &words));
    const DeviceLog log = device_log(pending, words);
    if (e->count != COUNT_UNKNOWN && (e->present || removes)) TRY(count_gain(scope, e, &log, &gain));
    return overwrite_with(scope, container, &log, removes, e->count + (uint64_t)gain);
}

static GrB_Info gain_of(Scope *scope, const Store *base, Delta *delta, int64_t *gain) {
    DeviceLog log;
    *gain = delta ? delta->gain : 0;
    if (*gain != GAIN_UNKNOWN) return GrB_SUCCESS;
    TRY(delta_on_device(scope, delta, &log));
    TRY(count_gain(scope, &base->entries, &log, gain));
    delta->gain = *gain;
    return GrB_SUCCESS;
}

static GrB_Info move_pending_to_delta(Scope *scope, Container *container) {
    Delta *delta;
    TRY(delta_extend(scope, container->delta, &container->pending, &delta));
    release(container->delta);
    container->delta = retain(delta);
    pending_clear(&container->pending);
    return GrB_SUCCESS;
}

/* That is a small part of the cost of sorting it again. */
static GrB_Info merge_transpose(Scope *scope, Store *old, Delta *delta, Store *merged) {
    void *transpose;
    TRY(caches_find(scope, &old->caches, CACHE_TRANSPOSE, &transpose));
    if (!transpose) return GrB_SUCCESS;
    TRY(delta_transpose(scope, &delta));
    Entries t = ((const Store *)transpose)->entries;
    TRY(patch(scope, &t, delta));
    return keep_transpose(scope, merged, t);
}

/* A matrix that met many products between two merges will do so again, so it need not wait for its form or transpose.
 */
static GrB_Info prepare_for_products(Scope *scope, Store *old, Delta *delta, Store *merged) {
    const unsigned many = scope->context->tuning->products_before_forms;
    bool is_refused;
    for (int side = 0; side < 2; side++)
        if (delta->products[side] >= many) merged->products[side] = merged->pattern->products[side] = many;
    if (delta->products[true] < many) return GrB_SUCCESS;
    Scope optional = scope_optional(scope);
    return close_optional(&optional, merge_transpose(&optional, old, delta, merged), &is_refused);
}

/* Pending changes go in with the delta's, unless they are too many to sort on the host. */
static GrB_Info merge_changes(Scope *scope, Container *container) {
    const Pending *pending = &container->pending;
    if (container->delta && pending->count && pending->count <= container->context->tuning->longest_delta)
        TRY(move_pending_to_delta(scope, container));
    Store *old = container->store;
    Store *store = old;
    Delta *delta = pending->count ? NULL : container->delta; /* if it has every change */
    Entries merged = old->entries;
    TRY(scope_hold(scope, retain(old)));
    if (delta) TRY(scope_hold(scope, retain(delta)));
    if (container->delta) TRY(patch(scope, &merged, container->delta));
    if (container->delta && pending->count) TRY(store_new(scope, &merged, &store));
    if (pending->count) TRY(overlay_changes(scope, store, pending, &merged));
    TRY(context_finish(scope->context)); /* so that an object is not lost to a failure in a call that only reads it */
    TRY(install_entries(scope, container, merged, container->format));
    return delta && container->store->pattern ? prepare_for_products(scope, old, delta, container->store) : GrB_SUCCESS;
}

/* Where every change is to the value of an entry, the pattern stays. */
static GrB_Info merge_delta(Scope *scope, Container *container) {
    int64_t gain = 1;
    DeviceLog log;
    if (!container->delta->removals) TRY(gain_of(scope, container->store, container->delta, &gain));
    if (gain) return merge_changes(scope, container);
    TRY(delta_on_device(scope, container->delta, &log));
    return overwrite_with(scope, container, &log, false, container->store->entries.count);
}

static GrB_Info settle_pending(Scope *scope, Container *container) {
    const Entries *e = &container->store->entries;
    container->packing = (Packing){0};
    TRY(pending_index(&container->pending));
    if (!is_listed(e)) return settle_dense(scope, container);
    return (has_room(container, 0) ? move_pending_to_delta : merge_changes)(scope, container);
}

/* A bitmap that has filled up is kept until a call wants more than its count, since the next change may well be a
 * removal. */
static bool suits_other_layout(const Container *container, Settling how) {
    const Entries *e = &container->store->entries;
    if (!e->present) return false;
    if (e->count == COUNT_UNKNOWN) return how == COUNTED;
    return layout_for(e, kept_format(container, container->format, e)) != LAYOUT_BITMAP ||
           (how == MERGED && e->count == slot_count(e));
}

static GrB_Info settle(Scope *scope, Container *container, Settling how) {
    if (container->columns && how == COUNTED && !container->pending.count) return GrB_SUCCESS;
    if (container->columns) TRY(settle_columns(scope, container));
    if (are_kept(container->flags) && how != COUNTED) note_forced_count(scope->context);
    container->is_counted |= how == COUNTED;
    if (are_kept(container->flags))
        TRY(how == COUNTED && !container->pending.count ? count_flags(scope, container)
                                                        : settle_flags(scope, container));
    if (container->pending.count) TRY(settle_pending(scope, container));
    if (container->delta && (how == MERGED || how == FOR_LOOK_UPS)) TRY(merge_delta(scope, container));
    if (how >= SHOWN) TRY(stop_holding_dense(scope, container));
    if (!suits_other_layout(container, how)) return GrB_SUCCESS;
    Entries e = container->store->entries;
    TRY(count_for_format(scope, &e, kept_format(container, container->format, &e)));
    return install_entries(scope, container, e, container->format);
}

static const Entries *held_entries(const Container *container) {
    return &(container->columns ? container->columns : container->store)->entries;
}

/* The caller holds the lock. */
static void retain_snapshot(const Container *container, Snapshot *snapshot) {
    *snapshot = (Snapshot){container->store, container->delta,
                           are_kept(container->flags) ? container->flags.count : held_entries(container)->count};
    retain(snapshot->base);
    retain(snapshot->delta);
}

static GrB_Info hold_snapshot(Scope *scope, const Snapshot *snapshot) {
    const GrB_Info held = snapshot->delta ? scope_hold(scope, snapshot->delta) : GrB_SUCCESS;
    TRY(scope_hold(scope, snapshot->base));
    return held;
}

static GrB_Info read_settled(Scope *scope, Container *container, Settling how, Snapshot *snapshot) {
    Scope scratch = scope_nested(scope);
    pthread_mutex_lock(&container->lock);
    const GrB_Info info = scope_close(&scratch, settle(&scratch, container, how));
    retain_snapshot(container, snapshot);
    pthread_mutex_unlock(&container->lock);
    TRY(hold_snapshot(scope, snapshot));
    return info;
}

GrB_Info container_snapshot(Scope *scope, Container *container, Snapshot *snapshot) {
    return read_settled(scope, container, KEEPING_DELTA, snapshot);
}

GrB_Info container_snapshot_shown(Scope *scope, Container *container, Snapshot *snapshot) {
    return read_settled(scope, container, SHOWN, snapshot);
}

GrB_Info container_plain_store(Scope *scope, Container *container, Store **store) {
    pthread_mutex_lock(&container->lock);
    *store = waiting_changes(container) || are_kept(container->flags) || container->columns ? NULL
                                                                                            : retain(container->store);
    pthread_mutex_unlock(&container->lock);
    return *store ? scope_hold(scope, *store) : GrB_SUCCESS;
}

GrB_Info container_peek(Scope *scope, Container *container, Snapshot *before, Pending *pending) {
    pthread_mutex_lock(&container->lock);
    const Pending *own = &container->pending;
    const bool will_extend = container->delta && own->count && has_room(container, 0);
    *before = (Snapshot){0};
    *pending = (Pending){.change_size = own->change_size, .count = own->count};
    if (will_extend) pending->log = scope_array(scope, own->count, own->change_size);
    if (pending->log) {
        memcpy(pending->log, own->log, own->count * own->change_size);
        retain_snapshot(container, before);
    }
    pthread_mutex_unlock(&container->lock);
    if (!will_extend) return GrB_SUCCESS;
    return pending->log ? hold_snapshot(scope, before) : GrB_OUT_OF_MEMORY;
}

GrB_Info container_read_stored(Scope *scope, Container *container, Store **store) {
    Snapshot now;
    TRY(read_settled(scope, container, MERGED, &now));
    *store = now.base;
    return GrB_SUCCESS;
}

GrB_Info container_read(Scope *scope, Container *container, Store **store) {
    TRY(container_read_stored(scope, container, store));
    return store_sparse_view(scope, store);
}

GrB_Info container_read_for_look_ups(Scope *scope, Container *container, Store **store) {
    Snapshot now;
    TRY(read_settled(scope, container, FOR_LOOK_UPS, &now));
    *store = now.base;
    return GrB_SUCCESS;
}

GrB_Info container_nvals(Scope *scope, Container *container, GrB_Index *nvals) {
    REQUIRE(nvals, "the output");
    Snapshot now;
    int64_t gain;
    TRY(container_use(scope, container, "the object"));
    TRY(read_settled(scope, container, COUNTED, &now));
    TRY(gain_of(scope, now.base, now.delta, &gain));
    *nvals = now.count + (uint64_t)gain;
    return GrB_SUCCESS;
}

uint64_t container_size(Container *container) {
    pthread_mutex_lock(&container->lock);
    const uint64_t size = slot_count(held_entries(container)) + waiting_changes(container);
    pthread_mutex_unlock(&container->lock);
    return size;
}

bool container_has_unmerged(Container *container) {
    pthread_mutex_lock(&container->lock);
    const bool result = is_listed(&container->store->entries) && waiting_changes(container) > 0;
    pthread_mutex_unlock(&container->lock);
    return result;
}

Entries container_outline(Container *container) {
    pthread_mutex_lock(&container->lock);
    const Entries *e = &container->store->entries;
    const Entries outline = {e->type, e->layout, e->nrows, e->ncols, e->count, e->wide, .iso = e->iso};
    pthread_mutex_unlock(&container->lock);
    return outline;
}

Layout container_layout(Container *container) {
    pthread_mutex_lock(&container->lock);
    const Layout result = kernel_layout(&container->store->entries);
    pthread_mutex_unlock(&container->lock);
    return result;
}

bool container_has_room(Container *container, uint64_t changes) {
    pthread_mutex_lock(&container->lock);
    const bool result = has_room(container, changes);
    pthread_mutex_unlock(&container->lock);
    return result;
}
