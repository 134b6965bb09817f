#include "ops/frame.h"

#include "primitives/combine.h"
#include "storage/part.h"

static Entries no_values(const Entries *frame, GrB_Type type) {
    return (Entries){type, LAYOUT_SPARSE, 1, frame->count, .wide = frame->wide};
}

GrB_Info values_in_frame(Scope *scope, Container *object, const Entries *frame, Entries *values) {
    Snapshot now;
    Entries e;
    TRY(container_read_flagged(scope, object, &now, &e));
    if (e.count > 0 && (now.delta || !share_indices(&e, frame))) {
        const Entries stored = e;
        LookUp wanted = whole_of(object, false);
        wanted.positions = frame;
        TRY(flag_pairs(scope, &stored, now.delta, &wanted, &e));
    }
    *values = e.count ? slot_values(&e) : no_values(frame, e.type);
    return GrB_SUCCESS;
}

GrB_Info mask_in_frame(Scope *scope, const Target *target, const Entries *frame, Entries *values, Mask *mask) {
    *mask = (Mask){0};
    if (!target->mask) return GrB_SUCCESS;
    TRY(values_in_frame(scope, target->mask, frame, values));
    const bool admits_all = target->options.structural && !target->options.complement && values->layout == LAYOUT_FULL;
    if (!admits_all) *mask = (Mask){values, target->options.structural, target->options.complement};
    return GrB_SUCCESS;
}

GrB_Info flag_admitted(Scope *scope, const Target *target, Entries *list) {
    Entries truths;
    Mask mask;
    TRY(mask_in_frame(scope, target, list, &truths, &mask));
    if (!mask.entries) return GrB_SUCCESS;
    const bool is_structure = mask.structural && !mask.complement && truths.present;
    if (!is_structure || (list->present && list->present != truths.present)) {
        const Entries values = slot_values(list);
        Entries admitted;
        TRY(combine_dense(scope, &(Rule){RULE_WRITE, .result_type = list->type}, &values, &values, &mask, &admitted));
        truths.present = admitted.present;
    }
    list->present = truths.present;
    return GrB_SUCCESS;
}
