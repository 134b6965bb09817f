#include "ops/spmv_packing.h"

#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

/* Ranking pays when x is several times the cache, and what fits the cache serves a fair share of the reads. */
enum { X_OVER_CACHE = 8, HOT_SHARE = 5, USE_KEYS = 1 << 16 };

static void packing_destroy(void *object) {
    Packing *packing = object;
    release(packing->cols);
    release(packing->windows);
    release(packing->order);
    free(packing);
}

static GrB_Info try_windows(Scope *scope, Program *program, const Entries *a, Packing *packing) {
    Buffer *cols;
    Buffer *windows;
    Buffer *answer;
    Status misfits;
    TRY(buffer_new(scope, a->count, sizeof(uint16_t), &cols));
    TRY(buffer_new(scope, tiles_of(a->count), 4 * sizeof(uint32_t), &windows));
    TRY(status_new(scope, &answer));
    TRY(launch(scope, program, "pack_windows", tiles_of(a->count),
               ARGS(IDX(a->count), BUF(a->cols), BUF(windows), BUF(cols), BUF(answer))));
    TRY(status_read(answer, &misfits));
    if (misfits.flags) return GrB_SUCCESS;
    packing->form = COLUMNS_WINDOWED;
    packing->cols = retain(cols);
    packing->windows = retain(windows);
    return GrB_SUCCESS;
}

static GrB_Info try_ranks(Scope *scope, Program *program, const Entries *a, Packing *packing) {
    const uint64_t hot = scope->context->tuning->hot_bytes / sizeof(float);
    if (a->ncols < X_OVER_CACHE * hot || a->ncols > a->count) return GrB_SUCCESS;
    Buffer *uses;
    Buffer *keys;
    Buffer *order = NULL;
    TRY(buffer_new_zeroed(scope, a->ncols, sizeof(uint32_t), &uses));
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &keys));
    TRY(launch(scope, program, "count_uses", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->cols), BUF(uses))));
    TRY(launch(scope, program, "keys_from_uses", tiles_of(a->ncols), ARGS(IDX(a->ncols), BUF(uses), BUF(keys))));
    TRY(sort_by_key(scope, false, a->ncols, USE_KEYS, &keys, &order));

    Buffer *hot_uses;
    Buffer *answer;
    Status status;
    TRY(array_gather(scope, false, uses, sizeof(uint32_t), order, hot + 1, &hot_uses));
    TRY(status_new(scope, &answer));
    TRY(scan(scope, false, hot_uses, hot, answer));
    TRY(status_read(answer, &status));
    if (status.total < a->count / HOT_SHARE) return GrB_SUCCESS;

    Buffer *ranks;
    Buffer *cols;
    TRY(buffer_new(scope, a->ncols, sizeof(uint32_t), &ranks));
    TRY(status_new(scope, &answer));
    TRY(launch(scope, program, "rank_columns", tiles_of(a->ncols),
               ARGS(IDX(a->ncols), BUF(keys), BUF(order), BUF(ranks), BUF(answer))));
    TRY(array_gather(scope, false, ranks, sizeof(uint32_t), a->cols, a->count, &cols));
    TRY(status_read(answer, &status));
    packing->form = COLUMNS_RANKED;
    packing->cols = retain(cols);
    packing->order = retain(order);
    packing->used = status.total;
    return GrB_SUCCESS;
}

static GrB_Info derive_packing(Scope *scope, Store *matrix, void **derived) {
    Program *program;
    Packing *packing = scope_new(scope, sizeof *packing, packing_destroy);
    if (!packing) return GrB_OUT_OF_MEMORY;
    *derived = packing;
    TRY(program_for_width(scope, kernel_ops_spmv_packing, false, &program));
    TRY(try_windows(scope, program, &matrix->entries, packing));
    return packing->form == COLUMNS_PLAIN ? try_ranks(scope, program, &matrix->entries, packing) : GrB_SUCCESS;
}

const Packing *spmv_packing(Scope *scope, Store *matrix) {
    const Tuning *tuning = scope->context->tuning;
    if (matrix->entries.wide || matrix->entries.count < tuning->packing_min_entries) return NULL;
    if (atomic_load(&matrix->products) < tuning->packing_after_uses) {
        atomic_fetch_add(&matrix->products, 1);
        return NULL;
    }
    void *derived;
    if (store_derived(scope, matrix, CACHE_PACKED_COLUMNS, derive_packing, &derived) != GrB_SUCCESS) {
        atomic_store(&matrix->products, 0); /* no room for it now; the product can do without */
        return NULL;
    }
    const Packing *packing = derived;
    return packing->form == COLUMNS_PLAIN ? NULL : packing;
}
