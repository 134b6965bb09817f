#include "primitives/scan.h"

#include "runtime/status.h"

#include "kernel_sources.h"

/* Reduce, then scan: no work-group waits for another. */
GrB_Info scan(Scope *scope, bool wide, Buffer *numbers, uint64_t count, Buffer *answer) {
    Program *program;
    TRY(program_for_width(scope, kernel_primitives_scan, wide, &program));
    const clgb_Context context = scope->context;
    const bool is_lone = tiles_of(count + 1) <= context->tuning->lone_scan && !context->always_large;
    const uint64_t tiles = is_lone ? 1 : tiles_of(count + 1);
    Buffer *tile_sums = NULL;
    const bool scans_sums = tiles > context->tuning->small_scan;
    if (tiles > 1) {
        TRY(buffer_new(scope, tiles + 1, index_size(wide), &tile_sums));
        TRY(launch(scope, program, "sum_tiles", tiles, ARGS(IDX(count), BUF(numbers), BUF(tile_sums))));
        if (scans_sums) TRY(scan(scope, wide, tile_sums, tiles, NULL));
    }
    return launch(scope, program, "scan_tiles", tiles,
                  ARGS(IDX(count), BUF(numbers), BUF(tile_sums), U32(scans_sums), BUF(answer)));
}

GrB_Info scan_and_read(Scope *scope, bool wide, Buffer *numbers, uint64_t count, uint64_t *total) {
    Buffer *answer;
    TRY(answer_new(scope, &answer));
    TRY(scan(scope, wide, numbers, count, answer));
    return answer_read(answer, total, sizeof *total);
}
