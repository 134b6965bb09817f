/* A subset of slots 0 .. n - 1 in which a kernel finds any slot's rank at once: a bit for each slot, a count for each
 * word within its tile, and a count for each tile. kernels/primitives/selection.cl reads and writes it. */
#pragma once

#include "primitives/entries.h"

typedef struct {
    bool wide;
    uint64_t tiles, count;
    Buffer *words, *bases;
} Selection;

#define SELECTION_ARGS(s) BUF((s).words), BUF((s).bases)

/* Room for a kernel to fill. `bases` then holds each tile's count, until it is scanned. */
GrB_Info selection_new(Scope *scope, bool wide, uint64_t tiles, Selection *selection);
/* Selects the slots whose byte is not 0. Their number is read back only if `count` is COUNT_UNKNOWN. The rank of slot
 * `slots` is defined too. */
GrB_Info select_counted(Scope *scope, bool wide, const Buffer *flags, uint64_t slots, uint64_t count,
                        Selection *selection);

static inline GrB_Info select_flagged(Scope *scope, bool wide, const Buffer *flags, uint64_t slots,
                                      Selection *selection) {
    return select_counted(scope, wide, flags, slots, COUNT_UNKNOWN, selection);
}

/* The selected slots, in order. */
GrB_Info selected_slots(Scope *scope, const Selection *selection, Buffer **slots);
/* Replaces each of `count` slots by the number of selected slots before it. */
GrB_Info rank_slots(Scope *scope, const Selection *selection, uint64_t count, Buffer **slots);
