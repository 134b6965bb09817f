#include "primitives/index_list.h"

#include "primitives/inspect.h"
#include "primitives/sort.h"

enum { INSPECTED_ON_DEVICE_FROM = 1 << 16 }; /* the host takes longer over these than a launch and a read do */

static const GrB_Index all_indices;
const GrB_Index *GrB_ALL = &all_indices;

GrB_Info index_list_open(Indices argument, GrB_Index dimension, const char *what, IndexList *list) {
    const GrB_Index *indices = argument.items;
    const GrB_Index count = argument.count;
    REQUIRE(indices, what);
    *list = index_range(0, dimension, dimension);
    if (indices == GrB_ALL) return GrB_SUCCESS;
    if (count != GxB_RANGE && count != GxB_STRIDE && count != GxB_BACKWARDS) {
        list->count = count;
        list->array = indices;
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

GrB_Info index_list_load(Scope *scope, const char *what, IndexList *list) {
    const GrB_Index *array = list->array;
    if (list->count == 0) return GrB_SUCCESS;
    if (!array) {
        TRY(check_index(list, what, 0, list->given.first));
        return check_index(list, what, list->count - 1,
                           list->given.first + (list->count - 1) * (uint64_t)list->given.step);
    }
    Buffer *items = NULL;
    uint32_t findings = 0;
    if (list->count >= INSPECTED_ON_DEVICE_FROM) {
        TRY(buffer_from_host(scope, array, list->count, sizeof *array, &items));
        TRY(inspect_tuples(scope, &(Entries){.nrows = 1, list->dimension, list->count, true, .cols = items},
                           &findings));
    }
    for (uint64_t k = 0; (!items || findings & OUT_OF_BOUNDS) && k < list->count; k++) {
        TRY(check_index(list, what, k, array[k]));
        if (k > 0 && array[k] <= array[k - 1]) findings |= array[k] < array[k - 1] ? UNSORTED : NEIGHBOURS_REPEAT;
    }
    list->ascending = !(findings & UNSORTED);
    list->distinct = !(findings & (UNSORTED | NEIGHBOURS_REPEAT));
    list->given.first = array[0];
    if (list->distinct && array[list->count - 1] - array[0] == list->count - 1)
        return GrB_SUCCESS; /* a range, spelt out */
    list->given.items = items;
    return items ? GrB_SUCCESS : buffer_from_host(scope, array, list->count, sizeof *array, &list->given.items);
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
