/* Least-significant-digit radix sort, on only the bits that the keys can have. */
#include "primitives/sort.h"

#include "algebra/prelude.h"
#include "primitives/scan.h"

#include "kernel_sources.h"

enum { MOST_DIGITS = 256 };

typedef struct {
    const char *source;
    unsigned digit_bits, tile;
    size_t work_group;
} Method;

/* `group` is a power of two, and gives the number of digits. */
static Method method_for(clgb_Context context, bool wide, uint64_t count, size_t group) {
    const Tuning *tuning = context->tuning;
    while (group > context->info->max_work_group) group /= 2;
    if (!context->info->is_gpu || is_serial(context) || group < WARP)
        return (Method){kernel_primitives_sort_serial, 8, 16384, 1};
    const size_t item_bytes = count <= tuning->middling_sort ? tuning->middling_bytes_per_item
                              : context->is_nvidia           ? tuning->sorted_bytes_per_item
                                                             : tuning->portable_sorted_bytes_per_item;
    return (Method){kernel_primitives_sort_teams, (unsigned)__builtin_ctzll(group),
                    (unsigned)(group * item_bytes / index_size(wide)), group};
}

static uint64_t unscanned_tiles(clgb_Context context, Method method) {
    return method.work_group == 1 ? 0 : context->tuning->unscanned_tiles;
}

/* A kernel that allows only a smaller group takes narrower digits. */
static GrB_Info find_method(Scope *scope, bool wide, uint64_t count, Method *method, Program **program) {
    for (size_t group = MOST_DIGITS;; group = group_size_of(scope, *program)) {
        Prelude prelude;
        *method = method_for(scope->context, wide, count, group);
        prelude_open(&prelude, wide);
        prelude.work_group = method->work_group;
        prelude_number(&prelude, "DIGIT_BITS", method->digit_bits);
        prelude_number(&prelude, "SORT_TILE", method->tile);
        prelude_number(&prelude, "UNSCANNED_TILES", unscanned_tiles(scope->context, *method));
        TRY(program_get(scope, method->source, &prelude, program));
        if (group_size_of(scope, *program) == method->work_group) return GrB_SUCCESS;
    }
}

unsigned sort_passes(clgb_Context context, uint64_t bound) {
    return (unsigned)divide_up(bits_for(bound), method_for(context, false, 0, MOST_DIGITS).digit_bits);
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
    Prelude prelude;
    prelude_open(&prelude, wide);
    prelude.work_group = group;
    TRY(program_get(scope, kernel_primitives_sort_few, &prelude, &program));
    if (count > TILE) TRY(arrays_new(scope, wide, count, result.carried, result.cargo, &tiled));
    TRY(launch(scope, program, "sort_tiles", tiles_of(count), ARGS(IDX(count), ARRAYS_ARGS(from), ARRAYS_ARGS(tiled))));
    if (count <= TILE) return GrB_SUCCESS;
    return launch(scope, program, "merge_tiles", groups_for_items(scope, program, count),
                  ARGS(IDX(count), ARRAYS_ARGS(tiled), ARRAYS_ARGS(result)));
}

static GrB_Info sort_into(Scope *scope, bool wide, uint64_t count, uint64_t bound, Arrays from, Arrays result) {
    const bool few = count <= few_keys(scope->context);
    if (few && !is_serial(scope->context)) return sort_few(scope, wide, count, from, result);
    Method method;
    Program *program;
    TRY(find_method(scope, wide, count, &method, &program));
    const uint64_t tiles = divide_up(count, method.tile);
    const uint64_t counters = tiles << method.digit_bits;
    const unsigned bits = bits_for(bound);
    const unsigned passes = (unsigned)divide_up(bits, method.digit_bits);
    Buffer *starts;
    Arrays spare = {0};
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
        if (tiles > unscanned_tiles(scope->context, method)) TRY(scan(scope, wide, starts, counters, NULL));
        TRY(launch(scope, program, "distribute", tiles,
                   ARGS(PASS_ARGS, ARRAYS_ARGS(from), BUF(starts), ARRAYS_ARGS(to))));
        from = to;
        shift += width;
    }
    return GrB_SUCCESS;
}

GrB_Info sort_with_cargo(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried,
                         Buffer **cargo) {
    if (cargo && !carried) return sort_with_cargo(scope, wide, count, bound, keys, cargo, NULL);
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
