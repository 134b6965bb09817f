/* Least-significant-digit radix sort, on only the bits that the keys can have. */
#include "primitives/sort.h"

#include "algebra/prelude.h"
#include "primitives/scan.h"

#include "kernel_sources.h"

typedef struct {
    const char *source;
    unsigned digit_bits, tile;
    size_t work_group; /* 0 for the context's */
} Method;

static Method method_for(clgb_Context context) {
    if (!context->info->is_gpu || is_serial(context)) return (Method){kernel_primitives_sort_serial, 8, 16384, 1};
    if (context->is_nvidia) return (Method){kernel_primitives_sort_warps, 8, 4096, 256};
    return (Method){kernel_primitives_sort_lanes, 4, 2048, 0};
}

/* The work of sort_few grows with the square of the tiles, which only many compute units can hide. */
uint64_t few_keys(clgb_Context context) {
    const uint64_t most = context->tuning->small_sort;
    return is_serial(context) ? most : smaller(most, (uint64_t)context->info->compute_units * 2 * TILE);
}

typedef struct {
    Buffer *keys, *carried;
} Pairs;

static GrB_Info pairs_new(Scope *scope, bool wide, uint64_t count, Pairs *pairs) {
    TRY(buffer_new(scope, count, index_size(wide), &pairs->keys));
    return buffer_new(scope, count, index_size(wide), &pairs->carried);
}

#define PAIRS_ARGS(pairs) BUF((pairs).keys), BUF((pairs).carried)

static GrB_Info sort_few(Scope *scope, bool wide, uint64_t count, Pairs from, Pairs result) {
    Program *program;
    Pairs tiled = result;
    TRY(program_for_width(scope, kernel_primitives_sort_few, wide, &program));
    if (count > TILE) TRY(pairs_new(scope, wide, count, &tiled));
    TRY(launch(scope, program, "sort_tiles", tiles_of(count), ARGS(IDX(count), PAIRS_ARGS(from), PAIRS_ARGS(tiled))));
    if (count <= TILE) return GrB_SUCCESS;
    return launch(scope, program, "merge_tiles", divide_up(count, scope->context->work_group),
                  ARGS(IDX(count), PAIRS_ARGS(tiled), PAIRS_ARGS(result)));
}

static GrB_Info sort_into(Scope *scope, bool wide, uint64_t count, uint64_t bound, Pairs from, Pairs result) {
    const bool few = count <= few_keys(scope->context);
    if (few && !is_serial(scope->context)) return sort_few(scope, wide, count, from, result);
    const Method method = method_for(scope->context);
    const uint64_t tiles = divide_up(count, method.tile);
    const uint64_t counters = tiles << method.digit_bits;
    unsigned passes = 1;
    while (passes < 64 / method.digit_bits && bound > (uint64_t)1 << passes * method.digit_bits) passes++;
    Prelude prelude;
    Program *program;
    Buffer *starts;
    Pairs spare = {0};
    TRY(prelude_open(scope, wide, &prelude));
    prelude.work_group = method.work_group;
    text_printf(prelude.settings, "#define DIGIT_BITS %u\n#define SORT_TILE %u\n", method.digit_bits, method.tile);
    TRY(program_get(scope, method.source, &prelude, &program));
    if (passes > 1) TRY(pairs_new(scope, wide, count, &spare));
    if (few)
        return launch(scope, program, "sort_alone", 1,
                      ARGS(IDX(count), U32(passes), PAIRS_ARGS(from), PAIRS_ARGS(spare), PAIRS_ARGS(result)));
    TRY(buffer_new(scope, counters + 1, index_size(wide), &starts));
    for (unsigned pass = 0; pass < passes; pass++) {
        const Pairs to = (passes - pass) % 2 ? result : spare;
        const unsigned shift = pass * method.digit_bits;
        TRY(launch(scope, program, "count_digits", tiles, ARGS(IDX(count), U32(shift), BUF(from.keys), BUF(starts))));
        TRY(scan(scope, wide, starts, counters, NULL));
        TRY(launch(scope, program, "distribute", tiles,
                   ARGS(IDX(count), U32(shift), PAIRS_ARGS(from), BUF(starts), PAIRS_ARGS(to))));
        from = to;
    }
    return GrB_SUCCESS;
}

GrB_Info sort_by_key(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried) {
    Pairs result;
    TRY(pairs_new(scope, wide, count, &result));
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, sort_into(&scratch, wide, count, bound, (Pairs){*keys, *carried}, result)));
    *keys = result.keys;
    *carried = result.carried;
    return GrB_SUCCESS;
}
