/* The step that all operations share: output<mask> = accum(output, result). */
#pragma once

#include "algebra/descriptor.h"
#include "ops/operand.h"
#include "storage/merge.h"

/* A call's output, and how the result reaches it. */
typedef struct {
    Container *output, *mask;
    const Operator *accum;
    Options options;
    bool overlays; /* even without an accumulator, an entry stays where the result has none */
} Target;

#define TARGET(output, mask, accum, desc)                                                                              \
    ((Target){WRITTEN(output), CONTAINER(mask), OPERATOR(accum), options_of(desc), false})

/* Checks the output, the mask and the accumulator against a result of this type and these dimensions. A complex
 * mask is replaced by its truth values. */
GrB_Info target_check(Scope *scope, Target *target, GrB_Type type, GrB_Index nrows, GrB_Index ncols);

/* The same for the types alone. */
GrB_Info check_written_type(GrB_Type output, const Operator *accum, GrB_Type result);

/* The complement of no mask admits nothing, so the call need compute nothing. */
static inline bool target_admits_nothing(const Target *target) { return !target->mask && target->options.complement; }
GrB_Info target_write_nothing(Scope *scope, const Target *target);

GrB_Info target_mask(Scope *scope, const Target *target, StoredMask *mask);
/* The same, as read_operand_within gives it; but a dense one stays whole, since looking into it costs nothing. */
GrB_Info target_mask_within(Scope *scope, const Target *target, const Store *lead, StoredMask *mask);
/* The mask's store, if it lists the result and `size` dwarfs it; or NULL. */
GrB_Info target_lead(Scope *scope, const Target *target, uint64_t size, Store **lead);

/* Whether no old entry of the output can survive. */
static inline bool target_ignores_old(const Target *target) {
    const bool admits_all = !target->mask && !target->options.complement;
    return !target->accum && !target->overlays && (admits_all || target->options.replace);
}

/* The rule that writes a result, and the entries that it writes over: none, if none of them can survive. */
GrB_Info target_rule(Scope *scope, const Target *target, Rule *rule, Store **old);
/* Whether writing this flagged list would not compact it first. */
bool target_takes_flags(const Target *target, const Entries *result);
/* The result may be flagged, or have a late count. `masked` says that the result has no entries outside the mask. */
GrB_Info target_write(Scope *scope, const Target *target, const Entries *result, bool masked);
