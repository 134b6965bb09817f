#include "storage/merge.h"

#include "primitives/align.h"
#include "primitives/combine.h"
#include "storage/convert.h"

typedef struct {
    Entries left, right, mask, every_position;
    Entries *driver; /* one of the above, or NULL to merge left and right */
} Views;

static GrB_Info view_in_one_layout(Scope *scope, Store *left, Store *right, Views *views) {
    if (views->left.layout == views->right.layout) return GrB_SUCCESS;
    const Layout layout = matrix_layout_for(views->left.nrows, views->left.count + views->right.count);
    TRY(store_view(scope, left, layout, &views->left));
    return store_view(scope, right, layout, &views->right);
}

static GrB_Info view_in_one_width(Scope *scope, Views *views) {
    const uint64_t slots = views->driver ? slots_to_align(views->driver, &(const Entries){0})
                                         : slots_to_align(&views->left, &views->right);
    return convert_to_one_width(
        scope, (Entries *[]){&views->left, &views->right, &views->mask, &views->every_position, NULL}, slots);
}

static bool surely_empty(clgb_Reach reach, const Views *views) {
    const int empty = (views->left.count == 0) + (views->right.count == 0);
    return views->left.nrows == 0 || views->left.ncols == 0 || (views->driver && views->driver->count == 0) ||
           (reach != CLGB_EVERYWHERE && empty >= (reach == CLGB_WHERE_BOTH ? 1 : 2));
}

GrB_Info view_mask(Scope *scope, const StoredMask *mask, bool wide, KernelMask *view) {
    *view = kernel_mask(&(Mask){mask->store ? &mask->store->entries : NULL, mask->structural, mask->complement});
    return convert_width(scope, &view->entries, wide);
}

GrB_Info merge(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *stored_mask,
               Entries *result) {
    Views views = {.left = left->entries, .right = right->entries};
    if (stored_mask->store) views.mask = stored_mask->store->entries;
    const Mask mask = {stored_mask->store ? &views.mask : NULL, stored_mask->structural, stored_mask->complement};

    /* Walk the smallest pattern that is sure to contain the result, so that cost follows entries, not dimensions. */
    const clgb_Reach reach = rule_reach(rule);
    const int dense = is_dense(&views.left) + is_dense(&views.right);
    const bool visits_all = reach == CLGB_EVERYWHERE || dense >= (reach == CLGB_WHERE_BOTH ? 2 : 1);
    if (visits_all && mask_lists_result(stored_mask) && !rule->keeps_shut_out) views.driver = &views.mask;
    if (!visits_all && dense) views.driver = is_dense(&views.left) ? &views.right : &views.left;

    if (surely_empty(reach, &views)) {
        *result = no_entries(&views.left, rule->result_type);
        return GrB_SUCCESS;
    }
    if (visits_all && !views.driver && is_vector(&views.left)) {
        TRY(store_dense_view(scope, left, &views.left));
        TRY(store_dense_view(scope, right, &views.right));
        if (stored_mask->store) TRY(store_dense_view(scope, stored_mask->store, &views.mask));
        return combine_dense(scope, rule, &views.left, &views.right, &mask, result);
    }
    if (visits_all && !views.driver) {
        TRY(every_position(scope, &views.left, &views.every_position));
        views.driver = &views.every_position;
    }
    if (!views.driver) TRY(view_in_one_layout(scope, left, right, &views));
    TRY(view_in_one_width(scope, &views));
    return combine_sparse(scope, rule, &views.left, &views.right, views.driver, &mask, result);
}
