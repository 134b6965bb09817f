#include "ops/spmv/hot_columns.h"

#include "ops/spmv/plan.h"
#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { USE_KEYS = 1 << 16, WORD = sizeof(uint32_t) };

/* A panel is as wide as fits, or narrower where a compute unit has too little work to pay for it. */
static HotColumns panels_for(clgb_Context context, const Entries *a, size_t x_size) {
    const Tuning *tuning = context->tuning;
    const uint64_t entries_per_unit = a->count / context->info->compute_units;
    const uint64_t widest = smaller(entries_per_unit / tuning->entries_per_hot_value, a->ncols);
    uint64_t width = larger(panel_room(context) / larger(x_size, WORD), 1);
    while (width > larger(widest, 1)) width /= 2; /* few distinct widths mean few programs */
    uint64_t panels = entries_per_unit < tuning->entries_for_panels && !context->always_large ? 1 : MOST_PANELS;
    while (panels > 1 && 2 * panels * width > a->ncols) panels /= 2; /* every product must pack these columns */
    return (HotColumns){.width = width, .panels = panels};
}

static GrB_Info rank_columns(Scope *scope, Program *program, const Entries *a, HotColumns *hot) {
    const uint64_t count = hot->width * hot->panels;
    Buffer *uses;
    Buffer *keys;
    Buffer *order = NULL;
    TRY(buffer_new_zeroed(scope, a->ncols, WORD, &uses));
    TRY(buffer_new(scope, a->ncols, WORD, &keys));
    TRY(launch(scope, program, "count_uses", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->cols), BUF(uses))));
    TRY(launch(scope, program, "keys_from_uses", tiles_of(a->ncols), ARGS(IDX(a->ncols), BUF(uses), BUF(keys))));
    TRY(sort_by_key(scope, false, a->ncols, USE_KEYS, &keys, &order));
    TRY(buffer_new(scope, a->ncols, WORD, &hot->codes));
    TRY(buffer_new(scope, count, WORD, &hot->hottest));
    TRY(buffer_new(scope, count + 1, WORD, &hot->uses_before));
    TRY(launch(scope, program, "assign_codes", tiles_of(a->ncols),
               ARGS(IDX(a->ncols), IDX(count), BUF(order), BUF(uses), BUF(hot->codes), BUF(hot->hottest),
                    BUF(hot->uses_before))));
    return scan(scope, false, hot->uses_before, count, NULL);
}

static GrB_Info measure_share(Scope *scope, Program *program, Store *matrix, HotColumns *hot) {
    const Entries *a = &matrix->entries;
    const uint64_t samples = smaller(a->count, scope->context->tuning->panel_samples);
    const SpmvPlan *plan;
    Buffer *last_entries;
    Buffer *answer;
    Status served;
    TRY(spmv_plan(scope, matrix, &plan));
    TRY(list_row_ends(scope, a, plan, &last_entries));
    TRY(status_new(scope, samples, &answer));
    TRY(launch(
        scope, program, "count_served", tiles_of(samples),
        ARGS(U32(samples), PANEL_ARGS(scope, a, plan, hot, last_entries), BUF(a->cols), BUF(hot->codes), BUF(answer))));
    TRY(status_read(answer, &served));
    hot->share = (double)served.flags / (double)samples;
    return GrB_SUCCESS;
}

static void hot_columns_destroy(void *object) {
    HotColumns *hot = object;
    release(hot->hottest);
    release(hot->uses_before);
    release(hot->codes);
    free(hot);
}

static GrB_Info derive_hot_columns(Scope *scope, Store *matrix, void **derived) {
    HotColumns hot = panels_for(scope->context, &matrix->entries, atomic_load(&matrix->pattern->x_size));
    Program *program;
    TRY(program_for_width(scope, kernel_ops_spmv_hot_columns, false, &program));
    TRY(rank_columns(scope, program, &matrix->entries, &hot));
    TRY(measure_share(scope, program, matrix, &hot));

    HotColumns *kept = scope_new(scope, sizeof *kept, hot_columns_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = hot;
    shared_init(&kept->shared, hot_columns_destroy);
    retain(kept->hottest);
    retain(kept->uses_before);
    retain(kept->codes);
    *derived = kept;
    return GrB_SUCCESS;
}

GrB_Info hot_columns_of(Scope *scope, Store *matrix, const HotColumns **hot) {
    void *derived;
    TRY(pattern_derived(scope, matrix, CACHE_HOT_COLUMNS, derive_hot_columns, &derived));
    *hot = derived;
    return GrB_SUCCESS;
}
