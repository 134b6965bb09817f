#include "ops/spmv_plan.h"

#include "primitives/array.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { LISTED_BELOW = 16 }; /* one non-empty row in this many */
enum { LONGEST_SHORT_ROW = 64 };

static void for_each_buffer(const SpmvPlan *plan, void (*action)(void *buffer)) {
    Buffer *const buffers[] = {plan->row_ends.words, plan->row_ends.bases, plan->row_ids, plan->has_row, plan->links};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) action(buffers[i]);
}

static void keep(void *buffer) { retain(buffer); }

static void plan_destroy(void *plan) {
    for_each_buffer(plan, release);
    free(plan);
}

/* Marks the last entry of each row. */
static GrB_Info find_row_ends(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    Buffer *flags;
    TRY(buffer_new_zeroed(scope, a->count, 1, &flags));
    if (a->layout == LAYOUT_COO) {
        TRY(launch(scope, program, "flag_coo_ends", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->rows), BUF(flags))));
        return select_flagged(scope, a->wide, flags, a->count, &plan->row_ends);
    }
    Buffer *answer;
    Status long_rows;
    TRY(status_new(scope, tiles_of(a->nrows), &answer));
    TRY(buffer_new(scope, a->nrows, 1, &plan->has_row));
    TRY(launch(
        scope, program, "flag_csr_ends", tiles_of(a->nrows),
        ARGS(IDX(a->nrows), BUF(a->offsets), IDX(LONGEST_SHORT_ROW), BUF(flags), BUF(plan->has_row), BUF(answer))));
    TRY(select_flagged(scope, a->wide, flags, a->count, &plan->row_ends));
    TRY(status_read(answer, &long_rows));
    plan->has_short_rows = !long_rows.flags;
    return GrB_SUCCESS;
}

static GrB_Info list_rows(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    if (a->layout == LAYOUT_CSR) {
        Selection rows;
        TRY(select_flagged(scope, a->wide, plan->has_row, a->nrows, &rows));
        return selected_slots(scope, &rows, &plan->row_ids);
    }
    const uint64_t count = plan->row_ends.count;
    Buffer *ends;
    TRY(selected_slots(scope, &plan->row_ends, &ends));
    TRY(array_gather(scope, a->wide, a->rows, index_size(a->wide), ends, count, &plan->row_ids));
    if (plan->listed) return GrB_SUCCESS;
    TRY(buffer_new_zeroed(scope, a->nrows, 1, &plan->has_row));
    return launch(scope, program, "flag_rows", tiles_of(count),
                  ARGS(IDX(count), BUF(plan->row_ids), BUF(plan->has_row)));
}

/* Long chunks leave fewer carries; short ones keep a large device busy on a small matrix. */
static uint64_t chunk_entries_for(clgb_Context context, uint64_t count) {
    const Tuning *tuning = context->tuning;
    const uint64_t teams = (uint64_t)context->info->compute_units * tuning->teams_per_unit;
    uint64_t entries = tuning->longest_chunk;
    while (entries > tuning->shortest_chunk && count / entries < teams) entries /= 2;
    return entries;
}

static GrB_Info link_chunks(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    const uint64_t most_carries = 2 * (uint64_t)CARRY_PART;
    Buffer *answer = NULL;
    Status giant_rows = {0};
    plan->chunks = divide_up(a->count, plan->chunk_entries);
    if (plan->chunks > most_carries) TRY(status_new(scope, plan->chunks / most_carries, &answer));
    TRY(buffer_new(scope, plan->chunks, 2 * index_size(a->wide), &plan->links));
    TRY(launch(scope, program, "link_chunks", divide_up(plan->chunks, scope->context->work_group),
               ARGS(IDX(a->count), IDX(plan->chunk_entries), IDX(plan->chunks), SELECTION_ARGS(plan->row_ends),
                    BUF(row_targets(plan)), IDX(most_carries), BUF(answer), BUF(plan->links))));
    if (answer) TRY(status_read(answer, &giant_rows));
    plan->has_giant_row = giant_rows.flags != 0;
    return GrB_SUCCESS;
}

static GrB_Info derive_plan(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    SpmvPlan plan = {.chunk_entries = chunk_entries_for(scope->context, a->count)};
    Program *program;
    TRY(program_for_width(scope, kernel_ops_spmv_plan, a->wide, &program));
    TRY(find_row_ends(scope, program, a, &plan));
    plan.listed = plan.row_ends.count < a->nrows / LISTED_BELOW;
    if (plan.row_ends.count < a->nrows) TRY(list_rows(scope, program, a, &plan));
    if (plan.listed || !plan.row_ids) plan.has_row = NULL;

    TRY(link_chunks(scope, program, a, &plan));

    SpmvPlan *kept = scope_new(scope, sizeof *kept, plan_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = plan;
    shared_init(&kept->shared, plan_destroy);
    for_each_buffer(kept, keep);
    *derived = kept;
    return GrB_SUCCESS;
}

GrB_Info spmv_plan(Scope *scope, Store *matrix, const SpmvPlan **plan) {
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_SPMV_PLAN, derive_plan, &derived));
    *plan = derived;
    return GrB_SUCCESS;
}
