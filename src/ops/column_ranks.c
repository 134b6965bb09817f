#include "ops/column_ranks.h"

#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "runtime/status.h"

#include "kernel_sources.h"

enum { FAIR_SHARE = 5, USE_KEYS = 1 << 16 };

GrB_Info rank_columns(Scope *scope, const Entries *a, uint64_t hot, ColumnRanks *result) {
    *result = (ColumnRanks){0};
    if (a->ncols <= hot || a->ncols > a->count) return GrB_SUCCESS;
    Program *program;
    Buffer *uses;
    Buffer *keys;
    Buffer *order = NULL;
    TRY(program_for_width(scope, kernel_ops_column_ranks, false, &program));
    TRY(buffer_new_zeroed(scope, a->ncols, sizeof(uint32_t), &uses));
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &keys));
    TRY(launch(scope, program, "count_uses", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->cols), BUF(uses))));
    TRY(launch(scope, program, "keys_from_uses", tiles_of(a->ncols), ARGS(IDX(a->ncols), BUF(uses), BUF(keys))));
    TRY(sort_by_key(scope, false, a->ncols, USE_KEYS, &keys, &order));

    Buffer *hot_uses;
    uint64_t hot_entries;
    TRY(array_gather(scope, false, uses, sizeof(uint32_t), order, hot + 1, &hot_uses));
    TRY(scan_and_read(scope, false, hot_uses, hot, &hot_entries));
    if (hot_entries < a->count / FAIR_SHARE) return GrB_SUCCESS;

    Buffer *ranks;
    Buffer *answer;
    Status status;
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &ranks));
    TRY(status_new(scope, &answer));
    TRY(launch(scope, program, "invert_order", tiles_of(a->ncols), ARGS(IDX(a->ncols), BUF(keys), BUF(order), BUF(ranks), BUF(answer))));
    TRY(array_gather(scope, false, ranks, sizeof(uint32_t), a->cols, a->count, &result->cols));
    TRY(status_read(answer, &status));
    result->order = order;
    result->used = status.total;
    return GrB_SUCCESS;
}
