#include "ops/spmv/plan.h"

#include "ops/spmv/chunk.h"
#include "ops/spmv/stretch.h"
#include "primitives/array.h"
#include "primitives/selection.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

static void for_each_buffer(const SpmvPlan *plan, void (*action)(void *buffer)) {
    Buffer *const buffers[] = {plan->row_ends, plan->row_ids, plan->has_row, plan->links};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) action(buffers[i]);
}

static void keep(void *buffer) { retain(buffer); }

static void plan_destroy(void *plan) {
    for_each_buffer(plan, release);
    free(plan);
}

static GrB_Info find_row_ends(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    const uint64_t words = row_end_words(a->count);
    Buffer *flags;
    Selection ends;
    TRY(buffer_new_zeroed(scope, a->count, 1, &flags));
    if (a->layout == LAYOUT_COO) {
        TRY(launch(scope, program, "flag_coo_ends", tiles_of(a->count), ARGS(IDX(a->count), BUF(a->rows), BUF(flags))));
    } else {
        TRY(buffer_new(scope, a->nrows, 1, &plan->has_row));
        TRY(launch(scope, program, "flag_csr_ends", tiles_of(a->nrows),
                   ARGS(IDX(a->nrows), BUF(a->offsets), BUF(flags), BUF(plan->has_row))));
    }
    TRY(select_flagged(scope, a->wide, flags, a->count, &ends));
    plan->filled_rows = ends.count;
    TRY(buffer_new(scope, words, 2 * index_size(a->wide), &plan->row_ends));
    return launch(scope, program, "pack_row_ends", tiles_of(words),
                  ARGS(IDX(words), SELECTION_ARGS(ends), BUF(plan->row_ends)));
}

GrB_Info list_row_ends(Scope *scope, const Entries *a, const SpmvPlan *plan, Buffer **last_entries) {
    Program *program;
    TRY(program_for_width(scope, kernel_ops_spmv_plan, a->wide, &program));
    TRY(buffer_new(scope, plan->filled_rows, index_size(a->wide), last_entries));
    return launch(scope, program, "list_row_ends", tiles_of(a->count),
                  ARGS(IDX(a->count), BUF(plan->row_ends), BUF(*last_entries)));
}

static GrB_Info list_filled_rows(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    if (a->layout == LAYOUT_CSR) {
        Selection rows;
        TRY(select_counted(scope, a->wide, plan->has_row, a->nrows, plan->filled_rows, &rows));
        return selected_slots(scope, &rows, &plan->row_ids);
    }
    Buffer *ends;
    TRY(list_row_ends(scope, a, plan, &ends));
    TRY(array_gather(scope, a->wide, a->rows, index_size(a->wide), ends, plan->filled_rows, &plan->row_ids));
    if (a->nrows / scope->context->tuning->positions_per_entry > a->count) return GrB_SUCCESS;
    TRY(buffer_new_zeroed(scope, a->nrows, 1, &plan->has_row));
    return launch(scope, program, "flag_rows", tiles_of(plan->filled_rows),
                  ARGS(IDX(plan->filled_rows), BUF(plan->row_ids), BUF(plan->has_row)));
}

/* Long chunks overlap less, and short ones keep a large device busy. Where all can run at once, no late ones hold up
 * the end; but a band's must stay short, for its part of x to stay in the cache. */
static uint64_t chunk_length(clgb_Context context, uint64_t count, const Survey *survey) {
    const Tuning *tuning = context->tuning;
    const bool has_band = is_banded(tuning, survey);
    const uint64_t per_unit = has_band ? tuning->banded_chunks_per_unit : tuning->chunks_per_unit;
    const uint64_t share = count / per_unit / context->info->compute_units + OVERLAP;
    const uint64_t length = divide_up(share, tuning->shortest_chunk) * tuning->shortest_chunk;
    return length <= (has_band ? tuning->longest_chunk : tuning->longest_chunk_in_one_wave) ? length
                                                                                            : tuning->longest_chunk;
}

size_t link_bytes(bool wide, size_t value_size) {
    return 2 * index_size(wide) + MAILBOX_WORDS(value_size) * sizeof(uint32_t);
}

static GrB_Info links_new(Scope *scope, const SpmvPlan *plan, bool wide, size_t value_size, Buffer **links) {
    return buffer_new_zeroed(scope, plan->chunks, link_bytes(wide, value_size), links);
}

GrB_Info links_for(Scope *scope, const SpmvPlan *plan, bool wide, size_t value_size, Buffer **links) {
    *links = plan->links;
    if (!*links || value_size <= LARGEST_MAILED_VALUE) return GrB_SUCCESS;
    TRY(links_new(scope, plan, wide, value_size, links));
    return buffer_copy_into(*links, 0, plan->links, plan->chunks * 2 * index_size(wide));
}

static GrB_Info link_chunks(Scope *scope, Program *program, const Entries *a, SpmvPlan *plan) {
    plan->chunks = CHUNKS(a->count, plan->stride);
    if (plan->chunks == 1) return GrB_SUCCESS;
    const uint64_t groups = groups_for_items(scope, program, plan->chunks);
    Buffer *answer;
    Buffer *links;
    Status linked;
    TRY(status_new(scope, groups, &answer));
    TRY(links_new(scope, plan, a->wide, LARGEST_MAILED_VALUE, &links));
    TRY(launch(scope, program, "link_chunks", groups,
               ARGS(IDX(plan->stride), IDX(plan->chunks), BUF(plan->row_ends), BUF(answer), BUF(links))));
    TRY(status_read(answer, &linked));
    if (linked.flags) plan->links = links;
    return GrB_SUCCESS;
}

static bool is_worth_surveying(clgb_Context context, const Entries *a) {
    return !a->wide && !is_serial(context) &&
           a->count > (context->always_large ? STRETCH : context->tuning->smallest_survey);
}

GrB_Info plan_rows(Scope *scope, const Entries *a, bool has_layers, SpmvPlan **result) {
    SpmvPlan plan = {.survey.run = 1};
    Program *program;
    TRY(program_for_width(scope, kernel_ops_spmv_plan, a->wide, &program));
    TRY(find_row_ends(scope, program, a, &plan));
    plan.by_rank = plan.filled_rows < a->nrows / scope->context->tuning->positions_per_entry;
    if (plan.filled_rows < a->nrows) TRY(list_filled_rows(scope, program, a, &plan));
    if (!plan.row_ids) plan.has_row = NULL;
    if (!has_layers && is_worth_surveying(scope->context, a))
        TRY(survey_matrix(scope, a, plan.row_ends, plan.row_ids, &plan.survey));
    /* Pieces differ much in their layers, so those are shared out finely. */
    const uint64_t length =
        has_layers ? scope->context->tuning->shortest_chunk : chunk_length(scope->context, a->count, &plan.survey);
    plan.stride = length - OVERLAP;
    TRY(link_chunks(scope, program, a, &plan));

    SpmvPlan *kept = scope_new(scope, sizeof *kept, plan_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = plan;
    shared_init(&kept->shared, plan_destroy);
    for_each_buffer(kept, keep);
    *result = kept;
    return GrB_SUCCESS;
}

static GrB_Info derive_plan(Scope *scope, Store *matrix, void **derived) {
    SpmvPlan *plan;
    TRY(plan_rows(scope, &matrix->entries, false, &plan));
    *derived = plan;
    return GrB_SUCCESS;
}

GrB_Info spmv_plan(Scope *scope, Store *matrix, const SpmvPlan **plan) {
    void *derived;
    TRY(pattern_derived(scope, matrix, CACHE_SPMV_PLAN, derive_plan, &derived));
    *plan = derived;
    return GrB_SUCCESS;
}
