#include "storage/delta.h"

#include "storage/merge.h"

#include "kernel_sources.h"

#include <stdlib.h>
#include <string.h>

static void delta_destroy(void *object) {
    Delta *delta = object;
    caches_clear(&delta->caches);
    pending_clear(&delta->changes);
    free(delta);
}

static GrB_Info delta_new(Scope *scope, size_t change_size, size_t capacity, Delta **result) {
    Delta *delta = scope_new(scope, sizeof *delta, delta_destroy);
    if (!delta) return GrB_OUT_OF_MEMORY;
    delta->changes = (Pending){malloc(larger(capacity, 1) * change_size), change_size, .capacity = capacity};
    delta->gain = GAIN_UNKNOWN;
    *result = delta;
    return delta->changes.log ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static void append_run(Pending *to, const Pending *from, size_t begin, size_t end) {
    if (begin < end) memcpy(change_at(to, to->count), change_at(from, begin), (end - begin) * to->change_size);
    to->count += end - begin;
}

/* One size for all but the shortest, so that a growing delta finds its buffer in the pool. */
static GrB_Info words_new(Scope *scope, const Pending *changes, Buffer **words) {
    const uint64_t longest = scope->context->tuning->longest_delta;
    return buffer_new(scope, changes->count > LANES ? larger(changes->count, longest) : LANES, changes->change_size,
                      words);
}

/* The earlier delta's log on the device, if it is so long that only the later changes should go there; or NULL. */
static GrB_Info find_log_to_splice(Scope *scope, Delta *earlier, const Pending *later, void **words) {
    const uint64_t shortest = scope->context->always_large ? 0 : scope->context->tuning->shortest_spliced_log;
    *words = NULL;
    if (!earlier || earlier->changes.count < larger(shortest, later->count)) return GrB_SUCCESS;
    return caches_find(scope, &earlier->caches, CACHE_OTHER_LAYOUT, words);
}

static GrB_Info splice_log(Scope *scope, const Buffer *earlier, const uint64_t *records, uint64_t count, Delta *delta) {
    const Pending *changes = &delta->changes;
    const uint64_t stride = changes->change_size / sizeof *records + 1;
    Program *program;
    Buffer *latest;
    Buffer *words;
    TRY(program_for_width(scope, kernel_storage_splice, false, &program));
    TRY(buffer_from_host(scope, records, count * stride, sizeof *records, &latest));
    TRY(words_new(scope, changes, &words));
    TRY(launch(scope, program, "splice_log", groups_for_items(scope, program, changes->count),
               ARGS(U32(changes->count), BUF(earlier), BUF(latest), U32(count), U32(stride), BUF(words))));
    return caches_keep(scope, &delta->caches, CACHE_OTHER_LAYOUT, words);
}

/* They serve any delta that changes all the rows that the earlier one does, but only one. */
static GrB_Info hand_on_bitmaps(Scope *scope, Delta *earlier, Delta *delta) {
    void *spares;
    TRY(caches_take(scope, &earlier->caches, CACHE_SPARE_BITMAPS, &spares));
    return spares ? caches_keep(scope, &delta->caches, CACHE_SPARE_BITMAPS, spares) : GrB_SUCCESS;
}

/* The new changes are few, so the old ones are copied in long runs. */
static GrB_Info merge_logs(Scope *scope, Delta *given, const Pending *later, Delta **result) {
    static const Delta none = {0};
    const Delta *earlier = given ? given : &none;
    const Pending *old = &earlier->changes;
    const size_t stride = later->change_size / sizeof(uint64_t) + 1;
    void *old_words;
    TRY(find_log_to_splice(scope, given, later, &old_words));
    uint64_t *records = old_words ? scope_array(scope, later->count * stride, sizeof *records) : NULL;
    if (old_words && !records) return GrB_OUT_OF_MEMORY;
    TRY(delta_new(scope, later->change_size, old->count + later->count, result));
    Delta *delta = *result;
    delta->removals = earlier->removals + count_removals(later);
    delta->rent = earlier->rent;
    for (int side = 0; side < 2; side++) delta->products[side] = earlier->products[side];
    size_t copied = 0;
    for (size_t number = 0; number < later->count; number++) {
        const Change *change = change_at(later, number);
        const size_t place = first_change_from(old, change->row & ~REMOVAL, change->col);
        const bool replaces = place < old->count && is_at(change_at(old, place), change->row & ~REMOVAL, change->col);
        append_run(&delta->changes, old, copied, place);
        copied = place + replaces;
        if (records) {
            records[number * stride] = (uint64_t)copied << 32 | delta->changes.count;
            memcpy(&records[number * stride + 1], change, later->change_size);
        }
        append_run(&delta->changes, later, number, number + 1);
        delta->removals -= replaces && change_at(old, place)->row >= REMOVAL;
    }
    append_run(&delta->changes, old, copied, old->count);
    if (given) TRY(hand_on_bitmaps(scope, given, delta));
    return records ? splice_log(scope, old_words, records, later->count, delta) : GrB_SUCCESS;
}

static GrB_Info transpose_log(Scope *scope, const Pending *changes, Delta **result) {
    TRY(delta_new(scope, changes->change_size, changes->count, result));
    Pending *flipped = &(*result)->changes;
    append_run(flipped, changes, 0, changes->count);
    flip_changes(flipped);
    sort_changes(flipped);
    (*result)->removals = count_removals(flipped);
    return GrB_SUCCESS;
}

GrB_Info delta_extend(Scope *scope, Delta *earlier, Pending *pending, Delta **delta) {
    void *earlier_transpose = NULL;
    TRY(pending_sort(pending));
    TRY(merge_logs(scope, earlier, pending, delta));
    if (earlier) TRY(caches_find(scope, &earlier->caches, CACHE_TRANSPOSE, &earlier_transpose));
    if (!earlier_transpose) return GrB_SUCCESS;
    Delta *added;
    Delta *transpose;
    TRY(transpose_log(scope, pending, &added));
    TRY(merge_logs(scope, earlier_transpose, &added->changes, &transpose));
    return caches_keep(scope, &(*delta)->caches, CACHE_TRANSPOSE, transpose);
}

const Change *delta_find(const Delta *delta, GrB_Index row, GrB_Index col) {
    if (!delta) return NULL;
    const Pending *changes = &delta->changes;
    const size_t first = first_change_from(changes, row, col);
    return first < changes->count && is_at(change_at(changes, first), row, col) ? change_at(changes, first) : NULL;
}

GrB_Info delta_transpose(Scope *scope, Delta **delta) {
    Delta *original = *delta;
    void *cached;
    if (!original) return GrB_SUCCESS;
    TRY(caches_find(scope, &original->caches, CACHE_TRANSPOSE, &cached));
    *delta = cached;
    if (cached) return GrB_SUCCESS;
    TRY(transpose_log(scope, &original->changes, delta));
    return caches_keep(scope, &original->caches, CACHE_TRANSPOSE, *delta);
}

GrB_Info delta_on_device(Scope *scope, Delta *delta, DeviceLog *log) {
    void *cached;
    *log = (DeviceLog){0};
    if (!delta) return GrB_SUCCESS;
    const Pending *changes = &delta->changes;
    TRY(caches_find(scope, &delta->caches, CACHE_OTHER_LAYOUT, &cached));
    Buffer *words = cached;
    if (!words) {
        TRY(words_new(scope, changes, &words));
        TRY(buffer_write(words, 0, changes->log, changes->count * changes->change_size));
        TRY(caches_keep(scope, &delta->caches, CACHE_OTHER_LAYOUT, words));
    }
    *log = device_log(changes, words);
    return GrB_SUCCESS;
}

/* store<!removed, replace> = set, laid over the store. */
GrB_Info overlay(Scope *scope, Store *store, Store *removed, Store *set, Entries *result) {
    const Rule write = {RULE_WRITE, store->entries.type, .keeps_admitted = true};
    *result = store->entries.count ? store->entries : set->entries;
    if (store->entries.count == 0 || (set->entries.count == 0 && removed->entries.count == 0)) return GrB_SUCCESS;
    return merge(scope, &write, store, set, &(StoredMask){removed->entries.count ? removed : NULL, true, true}, result);
}

GrB_Info overlay_changes(Scope *scope, Store *store, const Pending *changes, Entries *result) {
    Store *set;
    Store *removed;
    TRY(changes_as_store(scope, changes, false, &store->entries, &set));
    TRY(changes_as_store(scope, changes, true, &store->entries, &removed));
    return overlay(scope, store, removed, set, result);
}
