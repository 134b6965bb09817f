#include "primitives/selection.h"

#include "primitives/scan.h"
#include "runtime/status.h"

#include "kernel_sources.h"

GrB_Info selection_new(Scope *scope, bool wide, uint64_t tiles, Selection *selection) {
    *selection = (Selection){.wide = wide, .tiles = tiles};
    TRY(buffer_new(scope, tiles * (TILE / 32), 2 * sizeof(uint32_t), &selection->words));
    return buffer_new(scope, tiles + 1, index_size(wide), &selection->bases);
}

GrB_Info select_counted(Scope *scope, bool wide, const Buffer *flags, uint64_t slots, uint64_t count,
                        Selection *selection) {
    Program *program;
    TRY(program_for_width(scope, kernel_primitives_compact, wide, &program));
    TRY(selection_new(scope, wide, tiles_of(slots + 1), selection));
    const bool scans = has_warps(scope->context, group_size_of(scope, program)) && selection->tiles <= POSTS;
    Posts posts = {0};
    Buffer *answer = NULL;
    if (scans) TRY(posts_get(scope, &posts));
    if (count == COUNT_UNKNOWN) TRY(answer_new(scope, &answer));
    TRY(launch(
        scope, program, "select_flagged", selection->tiles,
        ARGS(IDX(slots), BUF(flags), SELECTION_ARGS(*selection), POSTS_ARGS(posts), BUF(scans ? answer : NULL))));
    if (!scans) TRY(scan(scope, wide, selection->bases, selection->tiles, answer));
    selection->count = count;
    return answer ? answer_read(answer, &selection->count, sizeof selection->count) : GrB_SUCCESS;
}

GrB_Info selected_slots(Scope *scope, const Selection *selection, Buffer **slots) {
    Program *program;
    TRY(program_for_width(scope, kernel_primitives_compact, selection->wide, &program));
    TRY(buffer_new(scope, selection->count, index_size(selection->wide), slots));
    return launch(scope, program, "list_selected", selection->tiles, ARGS(SELECTION_ARGS(*selection), BUF(*slots)));
}

GrB_Info rank_slots(Scope *scope, const Selection *selection, uint64_t count, Buffer **slots) {
    const Buffer *original = *slots;
    Program *program;
    TRY(program_for_width(scope, kernel_primitives_compact, selection->wide, &program));
    TRY(buffer_new(scope, count, index_size(selection->wide), slots));
    return launch(scope, program, "rank_slots", tiles_of(count),
                  ARGS(IDX(count), BUF(original), SELECTION_ARGS(*selection), BUF(*slots)));
}
