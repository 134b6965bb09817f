#include "storage/mirror.h"

#include <stdlib.h>

enum { PAGE_ITEMS = 4096 };

typedef struct {
    MirroredArray *copy;
    const Buffer *buffer;
    uint64_t count;
    size_t item_size;
} Source;

static GrB_Info fetch_page(const Source *source, size_t page) {
    MirroredArray *copy = source->copy;
    if (!copy->pages) {
        copy->pages = calloc(divide_up(source->count, PAGE_ITEMS), sizeof *copy->pages);
        if (!copy->pages) return OUT_OF_HOST_MEMORY();
        copy->page_count = divide_up(source->count, PAGE_ITEMS);
    }
    const size_t first = page * PAGE_ITEMS;
    const size_t bytes = smaller(source->count - first, PAGE_ITEMS) * source->item_size;
    char *items = malloc(bytes);
    if (!items) return OUT_OF_HOST_MEMORY();
    const GrB_Info info = buffer_read(source->buffer, first * source->item_size, items, bytes);
    if (info == GrB_SUCCESS)
        copy->pages[page] = items;
    else
        free(items);
    return info;
}

static GrB_Info item_at(const Source *source, uint64_t position, const void **item) {
    const size_t page = position / PAGE_ITEMS;
    if (!source->copy->pages || !source->copy->pages[page]) TRY(fetch_page(source, page));
    *item = source->copy->pages[page] + position % PAGE_ITEMS * source->item_size;
    return GrB_SUCCESS;
}

static GrB_Info index_at(const Source *source, uint64_t position, uint64_t *index) {
    const void *item;
    TRY(item_at(source, position, &item));
    *index = source->item_size == sizeof(uint64_t) ? *(const uint64_t *)item : *(const uint32_t *)item;
    return GrB_SUCCESS;
}

/* Moves `low` up to the first position before `high` whose index is not below `key`. */
static GrB_Info skip_below(const Source *source, uint64_t key, uint64_t *low, uint64_t high) {
    while (*low < high) {
        const uint64_t middle = *low + (high - *low) / 2;
        uint64_t index;
        TRY(index_at(source, middle, &index));
        if (index < key)
            *low = middle + 1;
        else
            high = middle;
    }
    return GrB_SUCCESS;
}

static GrB_Info search(Mirror *mirror, const Entries *e, GrB_Index row, GrB_Index col, uint64_t *position) {
    const size_t index = index_size(e->wide);
    uint64_t end = e->count;
    *position = 0;
    if (e->layout == LAYOUT_CSR) {
        const Source offsets = {&mirror->rows, e->offsets, e->nrows + 1, index};
        TRY(index_at(&offsets, row, position));
        TRY(index_at(&offsets, row + 1, &end));
    } else if (e->layout == LAYOUT_COO) {
        const Source rows = {&mirror->rows, e->rows, e->count, index};
        TRY(skip_below(&rows, row, position, e->count));
        end = *position;
        TRY(skip_below(&rows, row + 1, &end, e->count));
    }
    const Source cols = {&mirror->cols, e->cols, e->count, index};
    uint64_t found;
    TRY(skip_below(&cols, col, position, end));
    if (*position == end) return GrB_NO_VALUE;
    TRY(index_at(&cols, *position, &found));
    return found == col ? GrB_SUCCESS : GrB_NO_VALUE;
}

GrB_Info mirror_find(Mirror *mirror, const Entries *e, GrB_Index row, GrB_Index col, const void **value) {
    uint64_t position = row * e->ncols + col;
    if (is_listed(e)) TRY(search(mirror, e, row, col, &position));
    if (e->present) {
        const void *present;
        TRY(item_at(&(Source){&mirror->present, e->present, slot_count(e), 1}, position, &present));
        if (!*(const char *)present) return GrB_NO_VALUE;
    }
    return item_at(&(Source){&mirror->values, e->values, value_count(e), e->type->size}, position & value_step(e),
                   value);
}

static void clear_array(MirroredArray *array) {
    if (!array->pages) return;
    for (size_t page = 0; page < array->page_count; page++) free(array->pages[page]);
    free(array->pages);
    *array = (MirroredArray){0};
}

void mirror_clear(Mirror *mirror) {
    clear_array(&mirror->rows);
    clear_array(&mirror->cols);
    clear_array(&mirror->present);
    clear_array(&mirror->values);
}
