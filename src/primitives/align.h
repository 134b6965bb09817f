/* The first half of the merge engine: lines up two sorted patterns. It never sees a value or an operator.
 * kernels/primitives/alignment.cl describes the result. */
#pragma once

#include "algebra/prelude.h"
#include "primitives/selection.h"

typedef struct {
    Buffer *cuts, *words;
    Selection selection; /* the slots that give an entry */
} Alignment;

#define ALIGNMENT_ARGS(a) BUF((a).cuts), BUF((a).words), SELECTION_ARGS((a).selection)

/* Tells a kernel the layout that it walks. */
void prelude_layout(Prelude *prelude, Layout layout);

static inline uint64_t row_slots(const Entries *e) { return e->layout == LAYOUT_CSR ? e->nrows : 0; }

/* The slots that an alignment needs. It must be wide if they need it. */
uint64_t slots_to_align(const Entries *left, const Entries *right);

/* Cuts the merged order into tiles. Both patterns have one width and one layout: CSR, COO or SPARSE.
 * `right` may have no buffers if it has no entries. */
GrB_Info cut_tiles(Scope *scope, const Entries *left, const Entries *right, Buffer **cuts);
/* The same, with room for the alignment. */
GrB_Info alignment_open(Scope *scope, const Entries *left, const Entries *right, Alignment *alignment);
/* Merges the tiles, and selects the positions that are in either pattern, or in both. The counts are not scanned. */
GrB_Info align(Scope *scope, const Entries *left, const Entries *right, bool select_either, const Alignment *alignment);
