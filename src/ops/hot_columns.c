#include "ops/hot_columns.h"

#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"

#include "kernel_sources.h"

enum { FAIR_SHARE = 5, USE_KEYS = 1 << 16 };

GrB_Info find_hot_columns(Scope *scope, const Entries *a, HotColumns *result) {
    const uint64_t hot = result->width * result->panels;
    if (hot == 0 || a->ncols <= hot || a->ncols > a->count) return GrB_SUCCESS;
    Program *program;
    Buffer *uses;
    Buffer *keys;
    Buffer *order = NULL;
    TRY(program_for_width(scope, kernel_ops_hot_columns, false, &program));
    TRY(buffer_new_zeroed(scope, a->ncols, sizeof(uint32_t), &uses));
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &keys));
    TRY(launch(scope, program, "count_uses", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->cols), BUF(uses))));
    TRY(launch(scope, program, "keys_from_uses", tiles_of(a->ncols), ARGS(IDX(a->ncols), BUF(uses), BUF(keys))));
    TRY(sort_by_key(scope, false, a->ncols, USE_KEYS, &keys, &order));

    uint64_t hot_entries;
    TRY(array_gather(scope, false, uses, sizeof(uint32_t), order, hot + 1, &result->uses_before));
    TRY(scan_and_read(scope, false, result->uses_before, hot, &hot_entries));
    if (hot_entries < a->count / FAIR_SHARE) return GrB_SUCCESS;

    Buffer *codes;
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &codes));
    TRY(buffer_new(scope, hot, sizeof(uint32_t), &result->hottest));
    TRY(launch(scope, program, "assign_codes", tiles_of(a->ncols),
               ARGS(IDX(a->ncols), IDX(hot), BUF(order), BUF(codes), BUF(result->hottest))));
    return array_gather(scope, false, codes, sizeof(uint32_t), a->cols, a->count, &result->codes);
}
