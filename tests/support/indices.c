#include "indices.h"

#include <stdlib.h>

static void fill_range(Random *random, Indices *list, size_t size, Placement placement) {
    const size_t count = list->count;
    const size_t stride = one_in(random, 2) ? 1 : 1 + random_below(random, size / count);
    const size_t first = random_below(random, size - (count - 1) * stride);
    const bool backwards = one_in(random, 3);
    for (size_t k = 0; k < count; k++) list->positions[k] = first + stride * (backwards ? count - 1 - k : k);
    list->storage[GxB_BEGIN] = placed_index(placement, list->positions[0], size);
    list->storage[GxB_END] = placed_index(placement, list->positions[count - 1], size);
    list->storage[GxB_INC] = placement.huge ? stride * (GrB_INDEX_MAX / size) : stride;
    list->count = backwards ? GxB_BACKWARDS : list->storage[GxB_INC] == 1 ? GxB_RANGE : GxB_STRIDE;
}

static void fill_array(Random *random, Indices *list, size_t size, Placement placement) {
    enum { RISING, PERMUTED, ANY, KINDS };
    const uint64_t kind = random_below(random, KINDS);
    for (size_t k = 0; k < list->count; k++) {
        list->positions[k] = kind == RISING     ? k * size / list->count
                             : kind == PERMUTED ? (k * 7919 + 5) % size
                                                : random_below(random, size);
        list->storage[k] = placed_index(placement, list->positions[k], size);
    }
}

Indices random_indices(Random *random, size_t count, size_t size, Placement placement) {
    Indices list = {allocate(count, sizeof(size_t)), NULL, count, allocate(count + 3, sizeof(GrB_Index))};
    list.items = list.storage;
    if (count == size && !placement.huge && one_in(random, 2)) {
        for (size_t k = 0; k < count; k++) list.positions[k] = k;
        list.items = GrB_ALL;
    } else {
        (count > 0 && count <= size && one_in(random, 2) ? fill_range : fill_array)(random, &list, size, placement);
    }
    return list;
}

void indices_free(Indices *indices) {
    free(indices->positions);
    free(indices->storage);
}
