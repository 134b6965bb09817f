/* A dense object's entries at the slots of a list, as a step that fuses with those that read it. */
#pragma once

#include "primitives/entries.h"

/* Each slot searches the offsets for its row, so a matrix may have only a few. */
static inline bool suits_gather_step(clgb_Context context, const Entries *dense, const Entries *list) {
    return !is_listed(dense) && !dense->iso && list->wide == dense->wide && !list->rows && list->nrows <= LANES &&
           suits_flags(context, list->count);
}

/* Both have one shape. The result has the list's indices, and flags unless `dense` is full. A spare slot (late_count.h)
 * gets no entry of a bitmap, and some value of a full object. */
GrB_Info gather_step(Scope *scope, const Entries *dense, const Entries *list, Entries *result);
