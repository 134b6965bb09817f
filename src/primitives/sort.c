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

static Method method_for(clgb_Context context, bool wide) {
    if (!context->info->is_gpu || is_serial(context)) return (Method){kernel_primitives_sort_serial, 8, 16384, 1};
    if (context->is_nvidia)
        return (Method){kernel_primitives_sort_warps, 8, context->tuning->sort_tile_bytes / (unsigned)index_size(wide),
                        256};
    return (Method){kernel_primitives_sort_lanes, 4, 2048, 0};
}

static unsigned bits_below(uint64_t bound) { return bound > 2 ? 64 - (unsigned)__builtin_clzll(bound - 1) : 1; }

unsigned sort_passes(clgb_Context context, uint64_t bound) {
    return (unsigned)divide_up(bits_below(bound), method_for(context, false).digit_bits);
}

/* The work of sort_few grows with the square of the tiles, which only many compute units can hide. */
uint64_t few_keys(clgb_Context context) {
    const uint64_t most = context->tuning->small_sort;
    return is_serial(context) ? most : smaller(most, (uint64_t)context->info->compute_units * 2 * TILE);
}

typedef struct {
    Buffer *keys, *carried, *cargo;
} Arrays;

static GrB_Info arrays_new(Scope *scope, bool wide, uint64_t count, bool carried, bool cargo, Arrays *arrays) {
    *arrays = (Arrays){0};
    if (carried) TRY(buffer_new(scope, count, index_size(wide), &arrays->carried));
    if (cargo) TRY(buffer_new(scope, count, index_size(wide), &arrays->cargo));
    return buffer_new(scope, count, index_size(wide), &arrays->keys);
}

#define ARRAYS_ARGS(arrays) BUF((arrays).keys), BUF((arrays).carried), BUF((arrays).cargo)

static GrB_Info sort_few(Scope *scope, bool wide, uint64_t count, Arrays from, Arrays result) {
    Program *program;
    Arrays tiled = result;
    const size_t group = scope->context->is_nvidia ? scope->context->tuning->small_sort_group : 0;
    TRY(program_get(scope, kernel_primitives_sort_few, &(Prelude){.wide = wide, .work_group = group}, &program));
    if (count > TILE) TRY(arrays_new(scope, wide, count, result.carried, result.cargo, &tiled));
    TRY(launch(scope, program, "sort_tiles", tiles_of(count), ARGS(IDX(count), ARRAYS_ARGS(from), ARRAYS_ARGS(tiled))));
    if (count <= TILE) return GrB_SUCCESS;
    return launch(scope, program, "merge_tiles", groups_for_items(scope, program, count),
                  ARGS(IDX(count), ARRAYS_ARGS(tiled), ARRAYS_ARGS(result)));
}

static GrB_Info sort_into(Scope *scope, bool wide, uint64_t count, uint64_t bound, Arrays from, Arrays result) {
    const bool few = count <= few_keys(scope->context);
    if (few && !is_serial(scope->context)) return sort_few(scope, wide, count, from, result);
    const Method method = method_for(scope->context, wide);
    const uint64_t tiles = divide_up(count, method.tile);
    const uint64_t counters = tiles << method.digit_bits;
    const unsigned bits = bits_below(bound);
    const unsigned passes = sort_passes(scope->context, bound);
    const bool scans = method.source != kernel_primitives_sort_warps || tiles > scope->context->tuning->unscanned_tiles;
    Prelude prelude;
    Program *program;
    Buffer *starts;
    Arrays spare = {0};
    TRY(prelude_open(scope, wide, &prelude));
    prelude.work_group = method.work_group;
    prelude_number(&prelude, "DIGIT_BITS", method.digit_bits);
    prelude_number(&prelude, "SORT_TILE", method.tile);
    prelude_flag(&prelude, "SCANNED", scans);
    TRY(program_get(scope, method.source, &prelude, &program));
    if (passes > 1) TRY(arrays_new(scope, wide, count, result.carried, result.cargo, &spare));
    if (few)
        return launch(scope, program, "sort_alone", 1,
                      ARGS(IDX(count), U32(passes), ARRAYS_ARGS(from), ARRAYS_ARGS(spare), ARRAYS_ARGS(result)));
    TRY(buffer_new(scope, counters + 1, index_size(wide), &starts));
    /* Digits are as narrow as the passes allow, since keys then leave a tile in longer runs. */
    for (unsigned pass = 0, shift = 0; pass < passes; pass++) {
        const Arrays to = (passes - pass) % 2 ? result : spare;
        const unsigned width = (bits - shift) / (passes - pass);
#define PASS_ARGS IDX(count), U32(shift), U32((1U << width) - 1)
        TRY(launch(scope, program, "count_digits", tiles, ARGS(PASS_ARGS, BUF(from.keys), BUF(starts))));
        if (scans) TRY(scan(scope, wide, starts, counters, NULL));
        TRY(launch(scope, program, "distribute", tiles,
                   ARGS(PASS_ARGS, ARRAYS_ARGS(from), BUF(starts), ARRAYS_ARGS(to))));
        from = to;
        shift += width;
    }
    return GrB_SUCCESS;
}

GrB_Info sort_with_cargo(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried,
                         Buffer **cargo) {
    const Arrays given = {*keys, carried ? *carried : NULL, cargo ? *cargo : NULL};
    Arrays result;
    TRY(arrays_new(scope, wide, count, carried, cargo, &result));
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, sort_into(&scratch, wide, count, bound, given, result)));
    *keys = result.keys;
    if (carried) *carried = result.carried;
    if (cargo) *cargo = result.cargo;
    return GrB_SUCCESS;
}
