#include "primitives/align.h"

#include "kernel_sources.h"

uint64_t slots_to_align(const Entries *left, const Entries *right) {
    return left->count + right->count + row_slots(left);
}

void prelude_layout(Prelude *prelude, Layout layout) {
    prelude_flag(prelude, "HAS_OFFSETS", layout == LAYOUT_CSR);
    prelude_flag(prelude, "HAS_ROWS", layout == LAYOUT_COO);
}

#define LIST_ARGS(e) BUF(row_array(e)), BUF((e)->cols), IDX((e)->count)

GrB_Info alignment_open(Scope *scope, const Entries *left, const Entries *right, Alignment *alignment) {
    const uint64_t tiles = tiles_of(slots_to_align(left, right));
    Prelude prelude;
    TRY(prelude_open(scope, left->wide, &prelude));
    prelude_layout(&prelude, left->layout);
    TRY(program_get(scope, kernel_primitives_align, &prelude, &alignment->program));
    TRY(buffer_new(scope, tiles + 1, 3 * index_size(left->wide), &alignment->cuts));
    TRY(buffer_new(scope, tiles * (TILE / 32), 4 * sizeof(uint32_t), &alignment->words));
    TRY(selection_new(scope, left->wide, tiles, &alignment->selection));
    return launch(scope, alignment->program, "cut_tiles", divide_up(tiles + 1, LANES),
                  ARGS(IDX(row_slots(left)), LIST_ARGS(left), LIST_ARGS(right), IDX(tiles), BUF(alignment->cuts)));
}

GrB_Info align(Scope *scope, const Entries *left, const Entries *right, bool select_either,
               const Alignment *alignment) {
    return launch(scope, alignment->program, "align_tiles", alignment->selection.tiles,
                  ARGS(LIST_ARGS(left), LIST_ARGS(right), U32(select_either), ALIGNMENT_ARGS(*alignment)));
}
