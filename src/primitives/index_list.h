/* The indices argument of extract and assign: GrB_ALL, a range or an array. Ranges cost nothing, however long. */
#pragma once

#include "primitives/entries.h"

/* Item k is items[k], of 64 bits, or else first + k * step. kernels/primitives/sequence.cl reads it. */
typedef struct {
    Buffer *items;
    uint64_t first;
    int64_t step;
} Sequence;

#define SEQUENCE_ARGS(s) BUF((s).items), U64((s).first), U64((uint64_t)(s).step)

/* As a function received them. */
typedef struct {
    const GrB_Index *items;
    GrB_Index count;
    Buffer *on_device; /* in place of the items, or a copy of them */
} Indices;

#define INDEX_ARRAY(items, count) ((Indices){items, count, NULL})
#define EVERY_INDEX INDEX_ARRAY(GrB_ALL, 0)

typedef struct {
    uint64_t count, dimension;
    Sequence given;
    const GrB_Index *array; /* the caller's, until it is uploaded */
    bool ascending;         /* no index is below the one before it */
    bool distinct;          /* it is known that none repeats */
} IndexList;

/* Reads the count. It looks at no index of an array, so that dimensions can be checked first. */
GrB_Info index_list_open(Indices argument, GrB_Index dimension, const char *what, IndexList *list);
/* Copies a long array to the device, unless there is a copy already. */
GrB_Info upload_if_long(Scope *scope, const IndexList *list, Buffer **copy);
/* Checks the indices against the dimension, and uploads an array. */
GrB_Info index_list_load(Scope *scope, const char *what, IndexList *list);
/* The same for a region. One array that gives both the rows and the columns is uploaded once. */
GrB_Info index_lists_load(Scope *scope, IndexList *rows, const char *cols_name, IndexList *cols);

static inline IndexList index_range(uint64_t first, uint64_t count, uint64_t dimension) {
    return (IndexList){count, dimension, {NULL, first, 1}, NULL, true, true};
}

static inline bool is_whole(const IndexList *list) {
    return list->ascending && list->distinct && list->count == list->dimension;
}

/* The same indices in rising order, and for each its place in the list. Repeats keep their order. */
GrB_Info index_list_sort(Scope *scope, const IndexList *list, IndexList *sorted, Sequence *places);
