#include "primitives/align.h"

#include "kernel_sources.h"

/* Up to here every tile runs at once, so searching for its own ends costs less than one more launch. */
enum { SELF_CUTTING_TILES = 256 };

uint64_t slots_to_align(const Entries *left, const Entries *right) {
    return left->count + right->count + row_slots(left);
}

void prelude_layout(Prelude *prelude, Layout layout) {
    prelude_flag(prelude, "HAS_OFFSETS", layout == LAYOUT_CSR);
    prelude_flag(prelude, "HAS_ROWS", layout == LAYOUT_COO);
}

GrB_Info align(Scope *scope, const Entries *left, const Entries *right, bool select_either, Alignment *alignment) {
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, left->wide, &prelude));
    prelude_layout(&prelude, left->layout);
    TRY(program_get(scope, kernel_primitives_align, &prelude, &program));

    const uint64_t tiles = tiles_of(slots_to_align(left, right));
    TRY(buffer_new(scope, tiles + 1, 3 * index_size(left->wide), &alignment->cuts));
    TRY(buffer_new(scope, tiles * (TILE / 32), 4 * sizeof(uint32_t), &alignment->words));
    TRY(selection_new(scope, left->wide, tiles, &alignment->selection));

#define LIST_ARGS(e) BUF(row_array(e)), BUF((e)->cols), IDX((e)->count)
#define BOTH_LISTS IDX(row_slots(left)), LIST_ARGS(left), LIST_ARGS(right)
    const bool self_cutting = tiles <= SELF_CUTTING_TILES;
    if (!self_cutting)
        TRY(launch(scope, program, "cut_tiles", divide_up(tiles + 1, LANES),
                   ARGS(BOTH_LISTS, IDX(tiles), BUF(alignment->cuts))));
    return launch(scope, program, "align_tiles", tiles,
                  ARGS(BOTH_LISTS, U32(self_cutting), U32(select_either), BUF(alignment->cuts), BUF(alignment->words),
                       SELECTION_ARGS(alignment->selection)));
}
