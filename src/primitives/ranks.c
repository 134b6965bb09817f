#include "primitives/ranks.h"

#include "kernel_sources.h"

#define SORTED_ARGS(r) BUF((r).sorted), IDX((r).skipped), IDX((r).length)

/* A tile's own search for its span is a long wait. Once the tiles come in waves, a launch for all is quicker. */
GrB_Info find_spans(Scope *scope, Ranking ranking, Buffer **spans) {
    const clgb_Context context = scope->context;
    const uint64_t tiles = tiles_of(ranking.keys);
    Program *program;
    *spans = NULL;
    const bool comes_in_waves = tiles > (uint64_t)context->info->compute_units * context->tuning->searching_tiles;
    if (!(comes_in_waves || context->always_large) || is_serial(context)) return GrB_SUCCESS;
    TRY(program_for_width(scope, kernel_primitives_ranks, ranking.wide, &program));
    TRY(buffer_new(scope, tiles + 1, index_size(ranking.wide), spans));
    return launch(scope, program, "find_spans", groups_for_items(scope, program, tiles + 1),
                  ARGS(IDX(tiles), SORTED_ARGS(ranking), BUF(*spans)));
}

GrB_Info rank_keys(Scope *scope, Ranking ranking, Buffer **ranks) {
    Program *program;
    Buffer *spans;
    TRY(program_for_width(scope, kernel_primitives_ranks, ranking.wide, &program));
    TRY(buffer_new(scope, ranking.keys, index_size(ranking.wide), ranks));
    TRY(find_spans(scope, ranking, &spans));
    return launch(scope, program, "rank_keys", tiles_of(ranking.keys),
                  ARGS(IDX(ranking.keys), SORTED_ARGS(ranking), BUF(spans), BUF(*ranks)));
}
