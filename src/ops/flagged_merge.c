#include "ops/flagged_merge.h"

#include "primitives/align.h"
#include "primitives/combine.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/flagged.h"

MergeOperand operand_of(Container *object) {
    return (MergeOperand){container_is_short_list(object) ? container_outline(object) : object->shape,
                          container_is_flagged(object)};
}

static bool line_up(const Entries *left, const Entries *right) {
    return is_listed(left) && left->layout == right->layout && left->count > 0 && right->count > 0;
}

bool suits_flagged_merge(clgb_Context context, const Rule *rule, MergeOperand left, MergeOperand right,
                         Container *mask) {
    if (!passes_flags_on(context) || !(left.is_uncounted || right.is_uncounted || (mask && container_is_flagged(mask))))
        return false;
    return line_up(&left.outline, &right.outline) && !is_guarded(rule->op) && rule_reach(rule) != CLGB_EVERYWHERE &&
           slots_to_align(&left.outline, &right.outline) <= context->tuning->most_uncounted_slots &&
           !(mask && container_has_unmerged(mask));
}

static GrB_Info merge_compacted(Scope *scope, const Rule *rule, Entries operands[2], const Target *target,
                                Entries *result) {
    Store *stores[2];
    StoredMask mask = {0};
    for (size_t side = 0; side < 2; side++) {
        TRY(compact_flagged(scope, &operands[side], COUNT_UNKNOWN));
        TRY(store_new(scope, &operands[side], &stores[side]));
    }
    if (target) TRY(target_mask_within(scope, target, NULL, &mask));
    return merge(scope, rule, stores[0], stores[1], &mask, result);
}

GrB_Info merge_flagged(Scope *scope, const Rule *rule, Entries left, Entries right, const Target *target,
                       Entries *result) {
    Rule late = *rule;
    Snapshot now;
    Entries truths = {0};
    Mask mask = {0};
    late.counts_late = true;
    if (!line_up(&left, &right)) return merge_compacted(scope, rule, (Entries[]){left, right}, target, result);
    if (target && target->mask) {
        TRY(container_read_flagged(scope, target->mask, &now, &truths));
        mask = (Mask){&truths, target->options.structural, target->options.complement};
    }
    TRY(convert_to_one_width(scope, (Entries *[]){&left, &right, &truths, NULL}, 0));
    return combine_sparse(scope, &late, &left, &right, NULL, &mask, result);
}
