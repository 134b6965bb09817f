#include "storage/transpose.h"

#include "storage/build.h"
#include "storage/convert.h"

/* The entries are in row order, so one stable sort by column puts them in the transpose's order. */
static GrB_Info derive_transpose(Scope *scope, Store *store, void **derived) {
    Entries a = store->entries;
    if (a.count > 0) TRY(convert_layout(scope, &a, LAYOUT_COO));
    Entries t = {a.type, LAYOUT_COO, a.ncols,        a.nrows, a.count,
                 a.wide, a.iso,      .rows = a.cols, a.rows,  .values = a.values};
    if (t.count > 0) TRY(sort_entries(scope, &t, true));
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
