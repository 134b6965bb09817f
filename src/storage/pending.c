#include "storage/pending.h"

#include "storage/build.h"
#include "storage/merge.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

Pending pending_for(GrB_Type type) {
    return (Pending){.slot_size = sizeof(Change) + divide_up(type->size, sizeof(uint64_t)) * sizeof(uint64_t)};
}

static Change *slot(const Pending *pending, size_t number) {
    return (Change *)(pending->slots + number * pending->slot_size);
}

/* The slot that holds the position, or the free one where it belongs. */
static Change *probe(const Pending *pending, GrB_Index row, GrB_Index col) {
    for (size_t number = mix_bits(mix_bits(row) + col);; number++) {
        Change *change = slot(pending, number & (pending->capacity - 1));
        if (change->kind == CHANGE_NONE || (change->row == row && change->col == col)) return change;
    }
}

const Change *pending_find(const Pending *pending, GrB_Index row, GrB_Index col) {
    const Change *change = pending->count ? probe(pending, row, col) : NULL;
    return change && change->kind != CHANGE_NONE ? change : NULL;
}

static GrB_Info grow(Pending *pending) {
    Pending grown = *pending;
    grown.capacity = pending->capacity ? 2 * pending->capacity : FIRST_CAPACITY;
    grown.slots = calloc(grown.capacity, grown.slot_size);
    if (!grown.slots) return OUT_OF_HOST_MEMORY();
    for (size_t number = 0; number < pending->capacity; number++) {
        const Change *change = slot(pending, number);
        if (change->kind != CHANGE_NONE) memcpy(probe(&grown, change->row, change->col), change, grown.slot_size);
    }
    free(pending->slots);
    *pending = grown;
    return GrB_SUCCESS;
}

GrB_Info pending_claim(Pending *pending, GrB_Index row, GrB_Index col, Change **change) {
    if (4 * pending->count >= 3 * pending->capacity) TRY(grow(pending));
    *change = probe(pending, row, col);
    pending->count += (*change)->kind == CHANGE_NONE;
    (*change)->row = row;
    (*change)->col = col;
    return GrB_SUCCESS;
}

void pending_clear(Pending *pending) {
    free(pending->slots);
    *pending = (Pending){.slot_size = pending->slot_size};
}

static GrB_Info changes_as_store(Scope *scope, const Pending *pending, bool removals, const Entries *like,
                                 Store **store) {
    const size_t size = like->type->size;
    GrB_Index *rows = scope_array(scope, pending->count, sizeof *rows);
    GrB_Index *cols = scope_array(scope, pending->count, sizeof *cols);
    char *values = scope_array(scope, pending->count, size);
    if (!rows || !cols || !values) return GrB_OUT_OF_MEMORY;
    HostTuples tuples = {is_vector(like) ? NULL : rows, cols, values, like->type, 0, .iso = removals};
    for (size_t number = 0; number < pending->capacity; number++) {
        const Change *change = slot(pending, number);
        if (change->kind != (removals ? CHANGE_REMOVE : CHANGE_SET)) continue;
        rows[tuples.count] = change->row;
        cols[tuples.count] = change->col;
        memcpy(values + tuples.count++ * size, change->value, size);
    }
    Entries entries = no_entries(like, like->type);
    if (tuples.count > 0) TRY(build_from_host(scope, &tuples, NULL, like, &entries));
    return store_new(scope, &entries, store);
}

/* store<!removed, replace> = the set values, laid over the store */
GrB_Info pending_apply(Scope *scope, const Pending *pending, Store *store, Entries *result) {
    Store *set;
    TRY(changes_as_store(scope, pending, false, &store->entries, &set));
    *result = set->entries;
    if (store->entries.count == 0) return GrB_SUCCESS;
    StoredMask kept = {.structural = true, .complement = true};
    if (set->entries.count < pending->count) TRY(changes_as_store(scope, pending, true, &store->entries, &kept.store));
    const Rule overlay = {RULE_WRITE, store->entries.type, .keeps_admitted = true};
    return merge(scope, &overlay, store, set, &kept, result);
}
