/* A merge of short lists with different patterns, of which some are flagged or have a late count. It takes them as
 * they are, and its own count is late, so a run of such calls reads nothing until its lists have grown too long. */
#pragma once

#include "ops/write.h"

/* What is known of an operand without reading it. */
typedef struct {
    Entries outline; /* no entries, unless it is a short list */
    bool is_uncounted;
} MergeOperand;

MergeOperand operand_of(Container *object);
static inline MergeOperand operand_from(const Entries *e) { return (MergeOperand){*e, is_uncounted(e)}; }

bool suits_flagged_merge(clgb_Context context, const Rule *rule, MergeOperand left, MergeOperand right,
                         Container *mask);

/* For operands that suit it, which have been read with their flags. `target` gives the mask, and may be NULL. Another
 * thread may have given one of them a new layout, and the merge is then an ordinary one. */
GrB_Info merge_flagged(Scope *scope, const Rule *rule, Entries left, Entries right, const Target *target,
                       Entries *result);
