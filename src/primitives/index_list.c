#include "primitives/index_list.h"

#include "primitives/array.h"
#include "primitives/inspect.h"
#include "primitives/sort.h"

enum { INSPECTED_ON_DEVICE_FROM = 1 << 16 }; /* the host takes longer over these than a launch and a read do */
enum { NARROWED_FROM = 1 << 18 };            /* and the bus over these than a launch that widens them again */

static const GrB_Index all_indices;
const GrB_Index *GrB_ALL = &all_indices;

GrB_Info index_list_open(Indices argument, GrB_Index dimension, const char *what, IndexList *list) {
    const GrB_Index *indices = argument.items;
    const GrB_Index count = argument.count;
    if (!argument.on_device) REQUIRE(indices, what);
    *list = index_range(0, dimension, dimension);
    if (indices == GrB_ALL) return GrB_SUCCESS;
    if (count != GxB_RANGE && count != GxB_STRIDE && count != GxB_BACKWARDS) {
        list->count = count;
        list->array = indices;
        list->given.items = count ? argument.on_device : NULL;
        return GrB_SUCCESS;
    }
    const bool backwards = count == GxB_BACKWARDS;
    const uint64_t stride = count == GxB_RANGE ? 1 : indices[GxB_INC];
    const uint64_t low = indices[backwards ? GxB_END : GxB_BEGIN];
    const uint64_t high = indices[backwards ? GxB_BEGIN : GxB_END];
    list->count = stride == 0 || high < low ? 0 : smaller((high - low) / stride, GrB_INDEX_MAX + 1) + 1;
    list->given.first = indices[GxB_BEGIN];
    if (list->count > 1) list->given.step = (int64_t)smaller(stride, GrB_INDEX_MAX + 1) * (backwards ? -1 : 1);
    list->ascending = list->given.step > 0;
    return GrB_SUCCESS;
}

static GrB_Info check_index(const IndexList *list, const char *what, uint64_t place, uint64_t index) {
    if (index < list->dimension) return GrB_SUCCESS;
    return FAIL(GrB_INDEX_OUT_OF_BOUNDS, "item %" PRIu64 " of %s is %" PRIu64 ", outside a dimension of %" PRIu64,
                place, what, index, list->dimension);
}

static GrB_Info inspect_on_host(const IndexList *list, const char *what, const GrB_Index *array, uint32_t *findings) {
    for (uint64_t k = 0; k < list->count; k++) {
        TRY(check_index(list, what, k, array[k]));
        if (k > 0 && array[k] <= array[k - 1]) *findings |= array[k] < array[k - 1] ? UNSORTED : NEIGHBOURS_REPEAT;
    }
    return GrB_SUCCESS;
}

static GrB_Info inspect_on_device(Scope *scope, const IndexList *list, const char *what, uint32_t *findings) {
    Buffer *items = list->given.items;
    TRY(inspect_tuples(scope, &(Entries){.nrows = 1, list->dimension, list->count, true, .cols = items}, findings));
    if (!(*findings & OUT_OF_BOUNDS)) return GrB_SUCCESS;
    GrB_Index *copy = scope_array(scope, list->count, sizeof *copy); /* to name the item */
    if (!copy) return GrB_OUT_OF_MEMORY;
    TRY(buffer_read(items, 0, copy, list->count * sizeof *copy));
    return inspect_on_host(list, what, copy, findings);
}

static GrB_Info item_at(const IndexList *list, uint64_t place, uint64_t *index) {
    if (!list->array) return buffer_read(list->given.items, place * sizeof *index, index, sizeof *index);
    *index = list->array[place];
    return GrB_SUCCESS;
}

GrB_Info upload_if_long(Scope *scope, const IndexList *list, Buffer **copy) {
    if (!list->array || list->count < INSPECTED_ON_DEVICE_FROM || *copy) return GrB_SUCCESS;
    bool wide = list->count < NARROWED_FROM;
    TRY(indices_from_host(scope, &(HostIndices){list->array, list->count, copy}, 1, &wide));
    return array_cast(scope, &type_UINT64, index_type(wide), list->count, copy);
}

GrB_Info index_list_load(Scope *scope, const char *what, IndexList *list) {
    const GrB_Index *array = list->array;
    Sequence *given = &list->given;
    if (list->count == 0) return GrB_SUCCESS;
    if (!array && !given->items) {
        TRY(check_index(list, what, 0, given->first));
        return check_index(list, what, list->count - 1, given->first + (list->count - 1) * (uint64_t)given->step);
    }
    uint32_t findings = 0;
    uint64_t last = 0;
    TRY(upload_if_long(scope, list, &given->items));
    TRY(given->items ? inspect_on_device(scope, list, what, &findings) : inspect_on_host(list, what, array, &findings));
    list->ascending = !(findings & UNSORTED);
    list->distinct = !(findings & (UNSORTED | NEIGHBOURS_REPEAT));
    if (list->distinct) {
        TRY(item_at(list, 0, &given->first));
        TRY(item_at(list, list->count - 1, &last));
    }
    const bool spells_out_range = list->distinct && last - given->first == list->count - 1;
    if (spells_out_range) given->items = NULL;
    if (spells_out_range || given->items) return GrB_SUCCESS;
    return buffer_from_host(scope, array, list->count, sizeof *array, &given->items);
}

GrB_Info index_lists_load(Scope *scope, IndexList *rows, const char *cols_name, IndexList *cols) {
    TRY(index_list_load(scope, "the row indices", rows));
    if (!cols->array || cols->array != rows->array || cols->count != rows->count || cols->dimension != rows->dimension)
        return index_list_load(scope, cols_name, cols);
    *cols = *rows;
    return GrB_SUCCESS;
}

GrB_Info index_list_sort(Scope *scope, const IndexList *list, IndexList *sorted, Sequence *places) {
    *sorted = *list;
    sorted->ascending = true;
    *places = (Sequence){NULL, 0, 1};
    if (list->ascending) return GrB_SUCCESS;
    if (list->given.items)
        return sort_by_key(scope, true, list->count, list->dimension, &sorted->given.items, &places->items);
    sorted->given.first += (list->count - 1) * (uint64_t)list->given.step;
    sorted->given.step = -list->given.step;
    *places = (Sequence){NULL, list->count - 1, -1};
    return GrB_SUCCESS;
}
