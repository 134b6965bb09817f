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

static GrB_Info align_program(Scope *scope, const Entries *pattern, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, pattern->wide);
    prelude_layout(&prelude, pattern->layout);
    return program_get(scope, kernel_primitives_align, &prelude, program);
}

GrB_Info cut_tiles(Scope *scope, const Entries *left, const Entries *right, Buffer **cuts) {
    const uint64_t tiles = tiles_of(slots_to_align(left, right));
    Program *program;
    TRY(align_program(scope, left, &program));
    TRY(buffer_new(scope, tiles + 1, 3 * index_size(left->wide), cuts));
    return launch(scope, program, "cut_tiles", divide_up(tiles + 1, LANES),
                  ARGS(IDX(row_slots(left)), LIST_ARGS(left), LIST_ARGS(right), IDX(tiles), BUF(*cuts)));
}

GrB_Info alignment_open(Scope *scope, const Entries *left, const Entries *right, Alignment *alignment) {
    const uint64_t tiles = tiles_of(slots_to_align(left, right));
    TRY(buffer_new(scope, tiles * (TILE / 32), 4 * sizeof(uint32_t), &alignment->words));
    TRY(selection_new(scope, left->wide, tiles, &alignment->selection));
    return cut_tiles(scope, left, right, &alignment->cuts);
}

GrB_Info align(Scope *scope, const Entries *left, const Entries *right, bool select_either,
               const Alignment *alignment) {
    Program *program;
    TRY(align_program(scope, left, &program));
    return launch(scope, program, "align_tiles", alignment->selection.tiles,
                  ARGS(LIST_ARGS(left), LIST_ARGS(right), U32(select_either), ALIGNMENT_ARGS(*alignment)));
}
