#include "ops/write.h"

#include "ops/flagged_merge.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/flagged.h"
#include "storage/format.h"
#include "storage/held_dense.h"
#include "storage/in_place.h"
#include "storage/part.h"
#include "storage/view.h"

GrB_Info check_written_type(GrB_Type output, const Operator *accum, GrB_Type result) {
    TRY(check_cast(output, result, "the result"));
    if (!accum) return GrB_SUCCESS;
    if (accum->positional) return FAIL(GrB_NOT_IMPLEMENTED, "a positional operator cannot be an accumulator");
    TRY(check_cast(accum->xtype, output, "the output, as the accumulator's first operand,"));
    TRY(check_cast(accum->ytype, result, "the result, as the accumulator's second operand,"));
    return check_cast(output, accum->ztype, "the accumulator's result");
}

static GrB_Info mask_by_truths(Scope *scope, Container **mask) {
    Store *store;
    TRY(container_read_stored(scope, *mask, &store));
    Entries truths = store->entries;
    TRY(convert_type(scope, &truths, &type_BOOL));
    return container_scratch(scope, &truths, mask);
}

GrB_Info target_check(Scope *scope, Target *target, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
    TRY(container_use(scope, target->output, "the output"));
    TRY(check_written_type(target->output->shape.type, target->accum, type));
    if (target->mask) {
        TRY(container_use(scope, target->mask, "the mask"));
        if (!target->options.structural) TRY(check_cast(&type_BOOL, target->mask->shape.type, "a mask by value"));
        TRY(check_dimensions(target->mask, false, "the mask", nrows, ncols));
        if (!target->options.structural && target->mask->shape.type->class == CLASS_COMPLEX)
            TRY(mask_by_truths(scope, &target->mask));
    }
    return check_dimensions(target->output, false, "the output", nrows, ncols);
}

GrB_Info target_write_nothing(Scope *scope, const Target *target) {
    return target->options.replace ? container_clear(scope, target->output) : GrB_SUCCESS;
}

GrB_Info target_mask(Scope *scope, const Target *target, StoredMask *mask) {
    TRY(target_mask_within(scope, target, NULL, mask));
    return mask->store ? store_sparse_view(scope, &mask->store) : GrB_SUCCESS;
}

GrB_Info target_mask_within(Scope *scope, const Target *target, const Store *lead, StoredMask *mask) {
    *mask = (StoredMask){NULL, target->options.structural, target->options.complement};
    if (!target->mask) return GrB_SUCCESS;
    if (lead && !container_is_dense(target->mask) &&
        dwarfs(scope->context, container_size(target->mask), lead->entries.count))
        return part_at(scope, target->mask, false, &lead->entries, &mask->store);
    return (mask->complement ? container_read_for_look_ups : container_read_stored)(scope, target->mask, &mask->store);
}

GrB_Info target_lead(Scope *scope, const Target *target, uint64_t size, Store **lead) {
    StoredMask mask;
    *lead = NULL;
    if (!target->mask || target->options.complement || !dwarfs(scope->context, size, container_size(target->mask)))
        return GrB_SUCCESS;
    TRY(target_mask_within(scope, target, NULL, &mask));
    if (mask_lists_result(&mask)) *lead = mask.store;
    return GrB_SUCCESS;
}

static Rule rule_for(const Target *target, bool has_old) {
    return (Rule){RULE_WRITE, target->output->shape.type, target->accum,
                  .keeps_admitted = target->accum || target->overlays,
                  .keeps_shut_out = !target->options.replace && has_old};
}

static Rule rule_over(const Target *target, const Store *old) { return rule_for(target, old->entries.count > 0); }

GrB_Info target_rule(Scope *scope, const Target *target, Rule *rule, Store **old) {
    Container *output = target->output;
    TRY(target_ignores_old(target) ? store_new(scope, &output->shape, old) : container_read_stored(scope, output, old));
    *rule = rule_over(target, *old);
    return GrB_SUCCESS;
}

/* Nothing changes but at the positions of `changing`, so only that part of the output is read and written. */
static GrB_Info write_part(Scope *scope, const Target *target, const Store *changing, Store *computed,
                           const StoredMask *mask) {
    Store *old;
    Entries merged;
    TRY(part_at(scope, target->output, false, &changing->entries, &old));
    const Rule rule = rule_over(target, old);
    TRY(merge(scope, &rule, old, computed, mask, &merged));
    if (!is_listed(&merged)) TRY(conform_sparse(scope, &merged));
    if (!target->options.replace || !target->mask)
        return replace_part(scope, target->output, rule.keeps_admitted ? target->output->shape : old->entries, merged);
    return container_write(scope, target->output, &merged);
}

/* For a write that keeps every old entry. */
static GrB_Info write_over(Scope *scope, const Target *target, Store *computed, const StoredMask *mask) {
    const Entries *result = &computed->entries;
    Snapshot now;
    Entries merged;
    if (is_listed(result) && !is_guarded(target->accum)) TRY(hold_dense_if_due(scope, target->output, result));
    TRY(container_snapshot(scope, target->output, &now));
    Rule rule = rule_over(target, now.base);
    if (!is_listed(&now.base->entries) && is_listed(result) && !is_guarded(rule.op))
        return write_in_place(scope, target->output, &rule, now.base, *result, mask);
    if (is_listed(result) && container_has_room(target->output, result->count))
        return write_part(scope, target, computed, computed, mask);
    if (now.delta) TRY(container_read_stored(scope, target->output, &now.base));
    rule.counts_late = true;
    TRY(merge(scope, &rule, now.base, computed, mask, &merged));
    return container_write(scope, target->output, &merged);
}

/* For a write with no replace, under a mask that lists the result. If that has an entry wherever the mask admits, no
 * old one goes. Where the output is dense and large, it pays to find that out. */
static GrB_Info write_if_covering(Scope *scope, const Target *target, Store **computed, bool masked,
                                  const StoredMask *mask, bool *covers) {
    const Entries *listed = &mask->store->entries;
    const bool is_on_mask = share_indices(&(*computed)->entries, listed);
    if (!masked && !is_on_mask && mask->structural && container_is_dense(target->output) &&
        dwarfs(scope->context, container_size(target->output), listed->count)) {
        Entries admitted = (*computed)->entries;
        TRY(keep_admitted(scope, &admitted, mask));
        TRY(store_new(scope, &admitted, computed));
        masked = true;
    }
    *covers = is_on_mask || (masked && (*computed)->entries.count == listed->count);
    if (!*covers) return GrB_SUCCESS;
    Target over = *target;
    over.overlays = true;
    return write_over(scope, &over, *computed, masked || mask->structural ? &(const StoredMask){0} : mask);
}

/* A mask matters only where the result or the output has an entry. That is worth listing if it spares a merge. */
static GrB_Info find_written(Scope *scope, const Target *target, Store *computed, Store **written) {
    const uint64_t size = container_size(target->output) + computed->entries.count;
    Store *old;
    Store *none;
    Entries either;
    if (!container_has_unmerged(target->mask) || !dwarfs(scope->context, container_size(target->mask), size))
        return GrB_SUCCESS;
    TRY(container_read_stored(scope, target->output, &old));
    TRY(store_new(scope, &target->output->shape, &none));
    TRY(overlay(scope, old, none, computed, &either));
    TRY(conform_sparse(scope, &either));
    return store_new(scope, &either, written);
}

static bool keeps_all_old(const Target *target) {
    return (target->accum || target->overlays) && (!target->options.replace || !target->mask);
}

/* For a write that keeps every old entry, into a dense store. The slots are written, with their flags for a mask. */
static GrB_Info write_flagged_over(Scope *scope, const Target *target, Store *old, Entries slots) {
    const Rule rule = rule_over(target, old);
    StoredMask mask = {0};
    TRY(pad_list(scope, &slots));
    Entries flags = slots;
    flags.type = &type_BOOL;
    flags.iso = false;
    flags.values = slots.present;
    flags.present = slots.present = NULL;
    TRY(store_new(scope, &flags, &mask.store));
    return write_in_place(scope, target->output, &rule, old, slots, &mask);
}

/* An output that alone is uncounted is better counted where its write may turn out to cover the mask. */
static bool merges_flagged(const Target *target, const Entries *result, bool heeds_mask) {
    const Rule rule = rule_for(target, true);
    MergeOperand old = operand_of(target->output);
    old.is_uncounted &= rule.keeps_admitted;
    return !target_ignores_old(target) && suits_flagged_merge(target->output->context, &rule, old, operand_from(result),
                                                              heeds_mask ? target->mask : NULL);
}

bool target_takes_flags(const Target *target, const Entries *result) {
    return target_ignores_old(target) || container_size(target->output) == 0 || container_is_dense(target->output) ||
           merges_flagged(target, result, true);
}

/* Where the result, the output or the mask has not been counted, and need not be. */
static GrB_Info write_uncounted(Scope *scope, const Target *target, Entries result, bool masked, bool *is_done) {
    Container *output = target->output;
    const bool only_adds = masked && keeps_all_old(target) && !is_guarded(target->accum);
    const bool has_flags = is_flagged(&result) || (result.late && passes_flags_on(scope->context));
    const bool merges = merges_flagged(target, &result, !only_adds);
    Snapshot now;
    *is_done = true;
    if (merges && only_adds) TRY(hold_dense_if_due(scope, output, &result));
    if (has_flags && only_adds && suits_flags(scope->context, result.count) && container_is_dense(output)) {
        TRY(container_snapshot(scope, output, &now));
        if (!is_listed(&now.base->entries)) return write_flagged_over(scope, target, now.base, result);
    }
    *is_done = merges && !container_is_dense(output);
    if (!*is_done) return GrB_SUCCESS;
    const Rule rule = rule_for(target, true);
    Entries old;
    Entries merged;
    TRY(container_read_flagged(scope, output, &now, &old));
    TRY(pad_list(scope, &result));
    TRY(merge_flagged(scope, &rule, old, result, only_adds ? NULL : target, &merged));
    return container_write(scope, output, &merged);
}

static GrB_Info merge_into(Scope *scope, const Target *target, const Entries *result, bool masked, uint64_t old_size) {
    const bool keeps_all = keeps_all_old(target);
    if (keeps_all && result->count == 0) return GrB_SUCCESS;
    Store *computed;
    StoredMask mask = {0};
    TRY(store_new(scope, result, &computed));
    /* Unless it can remove an old entry, the mask matters only where the result has one. */
    const bool may_remove = !keeps_all && old_size > 0;
    Store *lead = !may_remove && is_listed(result) ? computed : NULL;
    if (may_remove && target->mask && is_listed(result)) TRY(find_written(scope, target, computed, &lead));
    if (!masked || !keeps_all) TRY(target_mask_within(scope, target, lead, &mask));
    if (keeps_all) return write_over(scope, target, computed, &mask);
    if (old_size > 0 && !target->options.replace && mask_lists_result(&mask)) {
        bool covers;
        TRY(write_if_covering(scope, target, &computed, masked, &mask, &covers));
        if (covers) return GrB_SUCCESS;
    }
    if (!lead && mask_lists_result(&mask) && dwarfs(scope->context, old_size, mask.store->entries.count))
        return write_part(scope, target, mask.store, computed, &mask);

    Rule rule;
    Store *old;
    Entries merged;
    TRY(target_rule(scope, target, &rule, &old));
    if (masked && old->entries.count == 0) return container_write(scope, target->output, result);
    rule.counts_late = true;
    TRY(merge(scope, &rule, old, computed, &mask, &merged));
    return container_write(scope, target->output, &merged);
}

GrB_Info target_write(Scope *scope, const Target *target, const Entries *result, bool masked) {
    const uint64_t old_size = target_ignores_old(target) ? 0 : container_size(target->output);
    if (!target->mask) masked = true;
    if (masked && old_size == 0) return container_write(scope, target->output, result);
    bool is_done;
    TRY(write_uncounted(scope, target, *result, masked, &is_done));
    if (is_done) return GrB_SUCCESS;
    if (is_uncounted(result)) note_forced_count(scope->context);
    Entries compact = *result;
    TRY(compact_flagged(scope, &compact, COUNT_UNKNOWN));
    return merge_into(scope, target, &compact, masked, old_size);
}
