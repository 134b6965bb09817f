#include "storage/merge.h"

#include "primitives/align.h"
#include "primitives/combine.h"
#include "primitives/late_count.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/view.h"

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

/* Whether neither operand's pattern bounds the result. */
static bool may_be_anywhere(const Rule *rule, const Store *left, const Store *right) {
    const clgb_Reach reach = rule_reach(rule);
    const int dense = !is_listed(&left->entries) + !is_listed(&right->entries);
    return reach == CLGB_EVERYWHERE || dense >= (reach == CLGB_WHERE_BOTH ? 2 : 1);
}

static bool may_follow_mask(const Rule *rule, const StoredMask *mask) {
    return mask_lists_result(mask) && !rule->keeps_shut_out;
}

static GrB_Info merge_patterns(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *stored_mask,
                               Entries *result) {
    Views views = {.left = left->entries, .right = right->entries};
    if (stored_mask->store) views.mask = stored_mask->store->entries;
    const Mask mask = {stored_mask->store ? &views.mask : NULL, stored_mask->structural, stored_mask->complement};

    /* Walk the smallest pattern that is sure to contain the result, so that cost follows entries, not dimensions. */
    const clgb_Reach reach = rule_reach(rule);
    const bool visits_all = may_be_anywhere(rule, left, right);
    if (visits_all && may_follow_mask(rule, stored_mask)) views.driver = &views.mask;
    if (!visits_all && is_listed(&views.left) != is_listed(&views.right))
        views.driver = is_listed(&views.left) ? &views.left : &views.right;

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

static GrB_Info flatten_store(Scope *scope, Store **store) {
    if (!*store) return GrB_SUCCESS;
    Entries e = (*store)->entries;
    TRY(flatten(scope, &e));
    return store_new(scope, &e, store);
}

static GrB_Info merge_flattened(Scope *scope, const Rule *rule, Store *left, Store *right, StoredMask mask,
                                Entries *result) {
    const Entries shape = left->entries;
    TRY(flatten_store(scope, &left));
    TRY(flatten_store(scope, &right));
    TRY(flatten_store(scope, &mask.store));
    TRY(merge_patterns(scope, rule, left, right, &mask, result));
    TRY(await_count(scope, result));
    return unflatten(scope, result, &shape);
}

/* The values line up by themselves, as those of full vectors do. */
static GrB_Info merge_values(Scope *scope, const Rule *rule, const Entries *left, const Entries *right,
                             const StoredMask *mask, Entries *result) {
    const Entries operands[] = {slot_values(left), slot_values(right),
                                slot_values(mask->store ? &mask->store->entries : left)};
    const bool admits_all = !mask->store || (mask->structural && !mask->complement);
    Entries made;
    TRY(combine_dense(scope, rule, &operands[0], &operands[1],
                      &(Mask){admits_all ? NULL : &operands[2], mask->structural, mask->complement}, &made));
    *result = with_slot_values(left, &made);
    return compact_flagged(scope, result, COUNT_UNKNOWN);
}

GrB_Info merge(Scope *scope, const Rule *rule, Store *left, Store *right, const StoredMask *stored_mask,
               Entries *result) {
    StoredMask mask = *stored_mask;
    const bool needs_positions = is_positional(rule);
    if (may_be_anywhere(rule, left, right) && !may_follow_mask(rule, &mask)) {
        if (!needs_positions && (is_dense_matrix(&left->entries) || is_dense_matrix(&right->entries)))
            return merge_flattened(scope, rule, left, right, mask, result);
        TRY(store_sparse_view(scope, &left));
        TRY(store_sparse_view(scope, &right));
        if (mask.store) TRY(store_sparse_view(scope, &mask.store));
    }
    const Entries *a = &left->entries;
    if (rule->kind == RULE_WRITE && a->count == 0 && right->entries.count && mask.store &&
        share_indices(&right->entries, &mask.store->entries))
        return merge_values(scope, &(Rule){RULE_WRITE, .result_type = rule->result_type}, &right->entries,
                            &right->entries, &mask, result);
    if (a->count && share_indices(a, &right->entries) && (!mask.store || share_indices(a, &mask.store->entries)) &&
        !needs_positions && rule_reach(rule) != CLGB_EVERYWHERE)
        return merge_values(scope, rule, a, &right->entries, &mask, result);
    return merge_patterns(scope, rule, left, right, &mask, result);
}
