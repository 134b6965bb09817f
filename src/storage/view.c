#include "storage/view.h"

#include "storage/convert.h"
#include "storage/format.h"

static GrB_Info derive_other_layout(Scope *scope, Store *store, void **derived) {
    static const Layout others[] = {[LAYOUT_CSR] = LAYOUT_COO,
                                    [LAYOUT_COO] = LAYOUT_CSR,
                                    [LAYOUT_SPARSE] = LAYOUT_BITMAP,
                                    [LAYOUT_BITMAP] = LAYOUT_SPARSE,
                                    [LAYOUT_FULL] = LAYOUT_SPARSE};
    Entries entries = store->entries;
    Store *other;
    TRY(is_dense_matrix(&entries) ? conform_sparse(scope, &entries)
                                  : convert_layout(scope, &entries, others[entries.layout]));
    TRY(store_new(scope, &entries, &other));
    *derived = other;
    return GrB_SUCCESS;
}

static GrB_Info store_in_other_layout(Scope *scope, Store **store) {
    void *other;
    TRY(store_derived(scope, *store, CACHE_OTHER_LAYOUT, derive_other_layout, &other));
    *store = other;
    return GrB_SUCCESS;
}

GrB_Info store_sparse_view(Scope *scope, Store **store) {
    return is_dense_matrix(&(*store)->entries) ? store_in_other_layout(scope, store) : GrB_SUCCESS;
}

bool listing_pays(Store *store, bool transposed) {
    return atomic_fetch_add(&store->products[transposed], 1) >= store->context->tuning->products_before_refilling;
}

GrB_Info store_in_layout(Scope *scope, Store **store, Layout layout) {
    return has_layout(&(*store)->entries, layout) ? GrB_SUCCESS : store_in_other_layout(scope, store);
}

GrB_Info store_view(Scope *scope, Store *store, Layout layout, Entries *view) {
    TRY(store_in_layout(scope, &store, layout));
    *view = store->entries;
    return GrB_SUCCESS;
}

GrB_Info store_dense_view(Scope *scope, Store *vector, Entries *view) {
    *view = no_entries(&vector->entries, vector->entries.type);
    return vector->entries.count > 0 ? store_view(scope, vector, LAYOUT_BITMAP, view) : GrB_SUCCESS;
}
