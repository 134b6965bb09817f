#include "storage/transpose.h"

#include "primitives/array.h"
#include "primitives/sort.h"
#include "storage/convert.h"

/* The entries are in row order, so one stable sort by column puts them in the transpose's order. */
static GrB_Info derive_transpose(Scope *scope, Store *store, void **derived) {
    Entries a = store->entries;
    Entries t = {a.type, LAYOUT_COO, a.ncols, a.nrows, a.count, a.wide, a.iso, .rows = a.cols, .values = a.values};
    if (a.count > 0) {
        TRY(convert_layout(scope, &a, LAYOUT_COO));
        Buffer *carried = a.iso ? a.rows : NULL;
        TRY(sort_by_key(scope, a.wide, a.count, a.ncols, &t.rows, &carried));
        t.cols = carried;
        if (!a.iso) {
            TRY(array_gather(scope, a.wide, a.rows, index_size(a.wide), carried, a.count, &t.cols));
            TRY(array_gather(scope, a.wide, a.values, a.type->size, carried, a.count, &t.values));
        }
    }
    Store *transpose;
    TRY(conform(scope, &t, CLGB_AUTO));
    TRY(store_new(scope, &t, &transpose));
    *derived = transpose;
    return GrB_SUCCESS;
}

GrB_Info store_transpose(Scope *scope, Store **store) {
    void *transpose;
    TRY(store_derived(scope, *store, CACHE_TRANSPOSE, derive_transpose, &transpose));
    *store = transpose;
    return GrB_SUCCESS;
}
