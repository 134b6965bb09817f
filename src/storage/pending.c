#include "storage/pending.h"

#include "storage/build.h"

#include <stdlib.h>
#include <string.h>

/* Beyond the second, the log sheds overwritten changes before it grows, so that a loop over few positions stays small.
 */
enum { FIRST_CAPACITY = 16, LONGEST_UNCHECKED_LOG = 1 << 20, LOOK_AHEAD = 16 };

Pending pending_for(GrB_Type type) {
    return (Pending){.change_size = sizeof(Change) + divide_up(type->size, sizeof(uint64_t)) * sizeof(uint64_t)};
}

static bool is_before(const Change *change, GrB_Index row, GrB_Index col) {
    return (change->row & ~REMOVAL) < row || ((change->row & ~REMOVAL) == row && change->col < col);
}

static size_t home_of(const Pending *pending, GrB_Index row, GrB_Index col) {
    return mix_bits(mix_bits(row & ~REMOVAL) + col) & (pending->table_size - 1);
}

/* The slot that holds the position, or the free one where it belongs. */
static uint32_t *probe(const Pending *pending, GrB_Index row, GrB_Index col) {
    size_t slot = home_of(pending, row, col);
    while (pending->table[slot] && !is_at(change_at(pending, pending->table[slot] - 1), row, col))
        slot = (slot + 1) & (pending->table_size - 1);
    return &pending->table[slot];
}

GrB_Info pending_index(Pending *pending) {
    if (!pending->unordered) return GrB_SUCCESS;
    if (2 * pending->count > pending->table_size) {
        uint32_t *table = calloc(2 * pending->capacity, sizeof *table);
        if (!table) return OUT_OF_HOST_MEMORY();
        free(pending->table);
        pending->table = table;
        pending->table_size = 2 * pending->capacity;
        pending->indexed = 0;
    }
    for (size_t number = pending->indexed; number < pending->count; number++) {
        const Change *ahead = change_at(pending, smaller(number + LOOK_AHEAD, pending->count - 1));
        const Change *change = change_at(pending, number);
        __builtin_prefetch(&pending->table[home_of(pending, ahead->row, ahead->col)]);
        uint32_t *slot = probe(pending, change->row & ~REMOVAL, change->col);
        if (!*slot) *slot = (uint32_t)++pending->indexed;
        if (*slot - 1 != number) memcpy(change_at(pending, *slot - 1), change, pending->change_size);
    }
    pending->count = pending->indexed;
    return GrB_SUCCESS;
}

static int compare_positions(const void *first, const void *second) {
    const Change *a = first;
    const Change *b = second;
    return is_before(b, a->row & ~REMOVAL, a->col) - is_before(a, b->row & ~REMOVAL, b->col);
}

void sort_changes(Pending *pending) { qsort(pending->log, pending->count, pending->change_size, compare_positions); }

GrB_Info pending_sort(Pending *pending) {
    if (!pending->unordered) return GrB_SUCCESS;
    TRY(pending_index(pending));
    sort_changes(pending);
    free(pending->table);
    *pending = (Pending){pending->log, pending->change_size, pending->count, .capacity = pending->capacity};
    return GrB_SUCCESS;
}

size_t first_change_from(const Pending *sorted, GrB_Index row, GrB_Index col) {
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (is_before(change_at(sorted, middle), row, col))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t count_removals(const Pending *pending) {
    size_t count = 0;
    for (size_t number = 0; number < pending->count; number++) count += change_at(pending, number)->row >= REMOVAL;
    return count;
}

/* The number of the change at a position, or the count if there is none. */
static size_t search(const Pending *pending, GrB_Index row, GrB_Index col) {
    if (pending->unordered) {
        const uint32_t found = *probe(pending, row, col);
        return found ? found - 1 : pending->count;
    }
    const size_t first = first_change_from(pending, row, col);
    return first < pending->count && is_at(change_at(pending, first), row, col) ? first : pending->count;
}

GrB_Info pending_find(Pending *pending, GrB_Index row, GrB_Index col, const Change **change) {
    if (pending->indexed < pending->count) TRY(pending_index(pending));
    size_t number = pending->expected;
    if (number >= pending->count || !is_at(change_at(pending, number), row, col)) number = search(pending, row, col);
    *change = number < pending->count ? change_at(pending, number) : NULL;
    if (*change) pending->expected = number + 1;
    return GrB_SUCCESS;
}

static GrB_Info make_room(Pending *pending) {
    if (pending->capacity >= LONGEST_UNCHECKED_LOG) TRY(pending_index(pending));
    if (2 * pending->count < pending->capacity) return GrB_SUCCESS;
    const size_t capacity = larger(2 * pending->capacity, FIRST_CAPACITY);
    if (capacity > UINT32_MAX) return FAIL(GrB_OUT_OF_MEMORY, "2^31 changes are pending; call GrB_wait now and then");
    char *log = realloc(pending->log, capacity * pending->change_size);
    if (!log) return OUT_OF_HOST_MEMORY();
    pending->log = log;
    pending->capacity = capacity;
    return GrB_SUCCESS;
}

GrB_Info pending_append(Pending *pending, GrB_Index row, GrB_Index col, Change **change) {
    if (pending->count == pending->capacity) TRY(make_room(pending));
    if (pending->count && !is_before(change_at(pending, pending->count - 1), row, col)) pending->unordered = true;
    *change = change_at(pending, pending->count++);
    **change = (Change){row, col};
    return GrB_SUCCESS;
}

void pending_clear(Pending *pending) {
    free(pending->log);
    free(pending->table);
    *pending = (Pending){.change_size = pending->change_size};
}

GrB_Info changes_as_store(Scope *scope, const Pending *pending, bool removals, const Entries *like, Store **store) {
    const size_t size = like->type->size;
    GrB_Index *rows = scope_array(scope, pending->count, sizeof *rows);
    GrB_Index *cols = scope_array(scope, pending->count, sizeof *cols);
    char *values = scope_array(scope, pending->count, size);
    if (!rows || !cols || !values) return GrB_OUT_OF_MEMORY;
    HostTuples tuples = {is_vector(like) ? NULL : rows, cols, values, like->type, 0, .iso = removals};
    for (size_t number = 0; number < pending->count; number++) {
        const Change *change = change_at(pending, number);
        if ((change->row >= REMOVAL) != removals) continue;
        rows[tuples.count] = change->row & ~REMOVAL;
        cols[tuples.count] = change->col;
        if (!removals) memcpy(values + tuples.count * size, change->value, size);
        tuples.count++;
    }
    Entries entries = no_entries(like, like->type);
    if (tuples.count > 0) TRY(build_from_host(scope, &tuples, NULL, like, &entries));
    return store_new(scope, &entries, store);
}

void flip_changes(Pending *pending) {
    for (size_t number = 0; number < pending->count; number++) {
        Change *change = change_at(pending, number);
        *change = (Change){change->col | (change->row & REMOVAL), change->row & ~REMOVAL};
    }
}
