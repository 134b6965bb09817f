#include "storage/container.h"

#include "runtime/foreign.h"
#include "runtime/fork.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/flagged.h"
#include "storage/format.h"
#include "storage/held_dense.h"

#include <stdlib.h>

static Entries shape_of(const Store *store) { return no_entries(&store->entries, store->entries.type); }

static GrB_Info container_around(Store *store, clgb_Format format, Container **result) {
    Container *container = calloc(1, sizeof *container);
    if (!container) return OUT_OF_HOST_MEMORY();
    container->object.is_users = true;
    container->shape = shape_of(store);
    const Entries *shape = &container->shape;
    container->object.rank = is_vector(shape) ? RANK_VECTOR : RANK_MATRIX;
    container->hints = is_vector(shape) ? hints_for(shape->ncols, 1) : hints_for(shape->nrows, shape->ncols);
    container->context = store->context;
    pthread_mutex_init(&container->lock, NULL);
    container->format = format;
    container->store = retain(store);
    container->ticket = store->ticket;
    container->pending = pending_for(store->entries.type);
    *result = container;
    return GrB_SUCCESS;
}

GrB_Info check_shape(GrB_Index nrows, GrB_Index ncols) {
    if (larger(nrows, ncols) <= GrB_INDEX_MAX + 1) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the dimension %" PRIu64 " is over the limit of 2^60", larger(nrows, ncols));
}

GrB_Info container_new(Scope *scope, Layout layout, GrB_Type type, GrB_Index nrows, GrB_Index ncols,
                       Container **result) {
    REQUIRE(result, "the output");
    *result = NULL;
    REQUIRE(type, "the type");
    TRY(check_shape(nrows, ncols));
    if (!scope->context) TRY(scope_use_current(scope));
    Store *store;
    TRY(store_new(scope, &(Entries){type, layout, nrows, ncols, .wide = needs_wide(scope, larger(nrows, ncols))},
                  &store));
    return container_around(store, CLGB_AUTO, result);
}

/* Only the object that wraps a buffer of the program's may hold it, so that freeing that one frees the buffer. */
static GrB_Info copy_borrowed(Scope *scope, Entries *entries) {
    for (Array array = 0; array < ARRAYS; array++)
        if (is_borrowed(*array_of(entries, array))) TRY(copy_array(scope, entries, array));
    return GrB_SUCCESS;
}

GrB_Info container_borrowing(Scope *scope, const Entries *entries, Container **result) {
    Entries conformed = *entries;
    Store *store;
    TRY(is_borrowed(entries->cols) ? conform_sparse(scope, &conformed) : conform(scope, &conformed, CLGB_AUTO));
    TRY(store_new(scope, &conformed, &store));
    TRY(context_submit(scope->context));
    return container_around(store, CLGB_AUTO, result);
}

GrB_Info container_from(Scope *scope, const Entries *entries, Container **result) {
    Entries own = *entries;
    TRY(copy_borrowed(scope, &own));
    return container_borrowing(scope, &own, result);
}

static GrB_Info copy_of_borrowed(Scope *scope, Store **store) {
    Entries own = (*store)->entries;
    TRY(copy_borrowed(scope, &own));
    TRY(store_new(scope, &own, store));
    return context_submit(scope->context);
}

GrB_Info container_dup(Scope *scope, Container *original, Container **result) {
    REQUIRE(result, "the output");
    *result = NULL;
    Snapshot now;
    TRY(container_use(scope, original, "the original"));
    TRY(container_snapshot_shown(scope, original, &now));
    if (is_borrowed(now.base->entries.values)) TRY(copy_of_borrowed(scope, &now.base));
    TRY(container_around(now.base, original->format, result));
    (*result)->delta = retain(now.delta);
    (*result)->hints = original->hints;
    (*result)->packing = packing_of(original);
    return GrB_SUCCESS;
}

void container_free(Container *container) {
    if (!container) return;
    return_held_bytes(container);
    drop_flags(container);
    pending_clear(&container->pending);
    mirror_clear(&container->mirror);
    release(container->iterated[0]);
    release(container->iterated[1]);
    release(container->kept_arrays);
    release(container->delta);
    release(container->columns);
    release(container->store);
    pthread_mutex_destroy(&container->lock);
    object_free(container);
}

static void free_scratch(void *container) { container_free(container); }

GrB_Info container_scratch(Scope *scope, const Entries *entries, Container **result) {
    TRY(container_from(scope, entries, result));
    return scope_defer(scope, free_scratch, *result);
}

GrB_Info container_use(Scope *scope, const Container *container, const char *what) {
    TRY(scope->refusal);
    REQUIRE(container, what);
    TRY(check_not_forked());
    TRY(check_ticket(container->context, container->ticket, what));
    return scope_use(scope, container->context);
}

/* The caller holds the lock. */
static void swap_in_update(Container *container, Store *store) {
    drop_flags(container);
    release(container->store);
    container->store = retain(store);
    container->ticket = store->ticket;
    release(container->columns);
    container->columns = NULL;
    release(container->delta);
    container->delta = NULL;
    release(container->kept_arrays);
    container->kept_arrays = NULL;
    container->changes++;
    pending_clear(&container->pending);
    mirror_clear(&container->mirror);
}

/* A vector that is held dense stays so only while it keeps its bitmap. */
static void swap_in(Container *container, Store *store) {
    if (store->entries.present != container->store->entries.present) return_held_bytes(container);
    swap_in_update(container, store);
}

/* GxB_BITMAP alone is how a program asks SuiteSparse to pull. With GxB_FULL, it says that the object will fill up. */
clgb_Format kept_format(const Container *container, clgb_Format pinned, const Entries *entries) {
    const bool will_fill = (container->hints.control & ~GxB_BITMAP) == GxB_FULL;
    if (pinned != CLGB_AUTO || !will_fill) return pinned;
    const uint64_t most_positions = spare_bytes(container->context) / (entries->type->size + 1);
    return entries->nrows <= most_positions / larger(entries->ncols, 1) ? CLGB_DENSE : CLGB_AUTO;
}

static GrB_Info store_in_format(Scope *scope, Entries entries, clgb_Format format, Store **store) {
    TRY(conform(scope, &entries, format));
    TRY(copy_borrowed(scope, &entries));
    return store_new(scope, &entries, store);
}

GrB_Info install_entries(Scope *scope, Container *container, Entries entries, clgb_Format format) {
    Store *store;
    const Entries *shape = &container->shape;
    const Entries like = no_entries(&entries, shape->type);
    const clgb_Format kept = kept_format(container, format, &like);
    const bool is_unsettled = is_flagged(&entries) || (entries.late && entries.type == shape->type);
    Flags flags = {0};
    if (is_unsettled && may_keep_flags(container, kept, entries)) {
        flags = (Flags){entries.present, COUNT_UNKNOWN, entries.late};
        entries.present = NULL;
        entries.late = NULL;
    }
    TRY(compact_flagged(scope, &entries, COUNT_UNKNOWN));
    TRY(convert_type(scope, &entries, shape->type));
    TRY(are_kept(flags) ? store_new(scope, &entries, &store) : store_in_format(scope, entries, kept, &store));
    TRY(context_submit(scope->context));
    swap_in(container, store);
    if (are_kept(flags)) keep_flags(container, flags);
    container->format = format;
    return GrB_SUCCESS;
}

GrB_Info install_under_pending(Scope *scope, Container *container, Entries entries) {
    const Pending later = container->pending;
    void *kept_arrays = container->kept_arrays;
    container->pending = pending_for(entries.type);
    container->kept_arrays = NULL;
    const GrB_Info info = install_entries(scope, container, entries, container->format);
    container->pending = later;
    container->kept_arrays = kept_arrays;
    return info;
}

static GrB_Info write_as(Scope *scope, Container *container, const Entries *entries, clgb_Format format) {
    pthread_mutex_lock(&container->lock);
    const GrB_Info info = install_entries(scope, container, *entries, format);
    if (info == GrB_SUCCESS) container->packing = (Packing){.computed = true};
    pthread_mutex_unlock(&container->lock);
    return info;
}

GrB_Info container_write(Scope *scope, Container *container, const Entries *entries) {
    return write_as(scope, container, entries, container->format);
}

GrB_Info adopt_store(Scope *scope, Container *container, Store *store) {
    store->ticket = latest_ticket(scope->context);
    container->packing = (Packing){0};
    if (!store->entries.present) return_held_bytes(container);
    swap_in_update(container, store);
    const GrB_Info info = check_no_loss(scope);
    if (info != GrB_SUCCESS) container->ticket = TICKET_LOST;
    return info == GrB_SUCCESS ? context_submit(scope->context) : info;
}

GrB_Info container_adopt(Scope *scope, Container *container, Store *store) {
    pthread_mutex_lock(&container->lock);
    const GrB_Info info = adopt_store(scope, container, store);
    container->packing.computed = true;
    pthread_mutex_unlock(&container->lock);
    return info;
}

GrB_Info container_reshape(Scope *scope, Container *container, const Entries *entries) {
    TRY(container_write(scope, container, entries));
    container->shape = shape_of(container->store);
    return GrB_SUCCESS;
}

GrB_Info containers_replace(Scope *scope, NewContents *outputs, size_t count) {
    for (NewContents *output = outputs; output < outputs + count; output++)
        if (output->container)
            TRY(store_in_format(scope, output->entries,
                                kept_format(output->container, output->container->format, &output->entries),
                                &output->store));
    TRY(context_submit(scope->context));
    for (const NewContents *output = outputs; output < outputs + count; output++) {
        Container *container = output->container;
        if (!container) continue;
        pthread_mutex_lock(&container->lock);
        swap_in(container, output->store);
        container->packing = (Packing){.computed = true};
        container->shape = shape_of(output->store);
        container->pending = pending_for(container->shape.type);
        pthread_mutex_unlock(&container->lock);
    }
    return GrB_SUCCESS;
}

GrB_Info container_replace(Scope *scope, Container *container, const Entries *entries) {
    return containers_replace(scope, &(NewContents){container, *entries, NULL}, 1);
}

GrB_Info container_grow(Scope *scope, Container *container, Store *store) {
    TRY(context_submit(scope->context));
    pthread_mutex_lock(&container->lock);
    Delta *delta = retain(container->delta);
    swap_in(container, store);
    container->delta = delta;
    container->packing = (Packing){0};
    container->shape = shape_of(store);
    pthread_mutex_unlock(&container->lock);
    return GrB_SUCCESS;
}

Packing packing_of(Container *container) {
    pthread_mutex_lock(&container->lock);
    const Packing packing = container->pending.count ? (Packing){0} : container->packing;
    pthread_mutex_unlock(&container->lock);
    return packing;
}

void note_given_values(Container *container) {
    pthread_mutex_lock(&container->lock);
    container->packing.computed = false;
    pthread_mutex_unlock(&container->lock);
}

GrB_Info container_clear(Scope *scope, Container *container) {
    TRY(container_use(scope, container, "the object"));
    return container_write(scope, container, &container->shape);
}

GrB_Info container_wait(Scope *scope, Container *container, GrB_WaitMode mode) {
    Snapshot now;
    TRY(container_use(scope, container, "the object"));
    TRY(check_wait_mode(mode));
    TRY(container_snapshot(scope, container, &now));
    TRY(force_entries(&now.base->entries));
    TRY(context_finish(scope->context));
    return check_ticket(scope->context, now.base->ticket, "the object");
}

GrB_Info container_set_format(Scope *scope, Container *container, clgb_Format format) {
    TRY(container_use(scope, container, "the object"));
    if (is_vector(&container->shape) && format != CLGB_AUTO && format != CLGB_SPARSE && format != CLGB_DENSE)
        return FAIL(GrB_INVALID_VALUE, "a vector's format is CLGB_AUTO, CLGB_SPARSE or CLGB_DENSE");
    if (!is_vector(&container->shape) && format != CLGB_AUTO && format != CLGB_CSR && format != CLGB_COO &&
        format != CLGB_DENSE)
        return FAIL(GrB_INVALID_VALUE, "a matrix's format is CLGB_AUTO, CLGB_CSR, CLGB_COO or CLGB_DENSE");
    Store *store;
    TRY(container_read_stored(scope, container, &store));
    Entries entries = store->entries;
    TRY(count_for_format(scope, &entries, format));
    TRY(write_as(scope, container, &entries, format));
    if (store->pattern) pattern_start_afresh(store->pattern);
    return GrB_SUCCESS;
}

GrB_Info container_get_format(Scope *scope, Container *container, clgb_Format *format) {
    static const clgb_Format formats[] = {
        [LAYOUT_CSR] = CLGB_CSR,          [LAYOUT_COO] = CLGB_COO,    [LAYOUT_SPARSE] = CLGB_SPARSE,
        [LAYOUT_BITMAP] = CLGB_DENSE,     [LAYOUT_FULL] = CLGB_DENSE, [LAYOUT_BITMAP_MATRIX] = CLGB_DENSE,
        [LAYOUT_FULL_MATRIX] = CLGB_DENSE};
    REQUIRE(format, "the output");
    Snapshot now;
    TRY(container_use(scope, container, "the object"));
    TRY(container_snapshot_shown(scope, container, &now));
    *format = formats[now.base->entries.layout];
    return GrB_SUCCESS;
}
