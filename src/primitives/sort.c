/* Least-significant-digit radix sort, on only the bits that the keys can have. */
#include "primitives/sort.h"

#include "primitives/scan.h"

#include "kernel_sources.h"

enum { DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS };

typedef struct {
    Buffer *keys, *carried;
} Pairs;

static GrB_Info pairs_new(Scope *scope, bool wide, uint64_t count, Pairs *pairs) {
    TRY(buffer_new(scope, count, index_size(wide), &pairs->keys));
    return buffer_new(scope, count, index_size(wide), &pairs->carried);
}

static GrB_Info sort_into(Scope *scope, bool wide, uint64_t count, unsigned passes, Pairs from, Pairs result) {
    const uint64_t tiles = divide_up(count, SORT_TILE);
    Program *program;
    Buffer *starts;
    Pairs spare = {0};
    TRY(program_for_width(scope, kernel_primitives_sort, wide, &program));
    TRY(buffer_new(scope, tiles * DIGITS + 1, index_size(wide), &starts));
    if (passes > 1) TRY(pairs_new(scope, wide, count, &spare));
    for (unsigned pass = 0; pass < passes; pass++) {
        const Pairs to = (passes - pass) % 2 ? result : spare;
        const unsigned shift = pass * DIGIT_BITS;
        TRY(launch(scope, program, "count_digits", tiles, ARGS(IDX(count), U32(shift), BUF(from.keys), BUF(starts))));
        TRY(scan(scope, wide, starts, tiles * DIGITS, NULL));
        TRY(launch(scope, program, "distribute", tiles,
                   ARGS(IDX(count), U32(shift), BUF(from.keys), BUF(from.carried), BUF(starts), BUF(to.keys),
                        BUF(to.carried))));
        from = to;
    }
    return GrB_SUCCESS;
}

GrB_Info sort_by_key(Scope *scope, bool wide, uint64_t count, uint64_t bound, Buffer **keys, Buffer **carried) {
    unsigned passes = 1;
    while (passes < 64 / DIGIT_BITS && bound > (uint64_t)1 << passes * DIGIT_BITS) passes++;
    Pairs result;
    TRY(pairs_new(scope, wide, count, &result));
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, sort_into(&scratch, wide, count, passes, (Pairs){*keys, *carried}, result)));
    *keys = result.keys;
    *carried = result.carried;
    return GrB_SUCCESS;
}
