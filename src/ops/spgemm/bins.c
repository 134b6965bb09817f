#include "ops/spgemm/bins.h"

#include "algebra/prelude.h"
#include "storage/convert.h"
#include "storage/lines.h"

#include "kernel_sources.h"

/* The most terms that a team can take; 0 if there are no teams. */
static unsigned longest_gather(clgb_Context context, GrB_Type sum) {
    const uint64_t teams = gathering_group(context) / GATHERING_TEAM;
    const uint64_t bytes = teams * (2 * sizeof(uint64_t) + sum->size) << TERM_BITS;
    const bool fits = context->work_group >= GATHERING_TEAM && bytes <= context->info->local_memory_bytes;
    return fits ? context->tuning->longest_gather : 0;
}

BatchSize batch_size(clgb_Context context, Bin bin, GrB_Type sum) {
    enum { BYTES_PER_TERM = 12 }; /* besides its value, in the Room of kernels/ops/spgemm/rank.cl */
    const Tuning *tuning = context->tuning;
    const uint32_t group = is_serial(context) ? 1 : tuning->ranking_groups[bin - RANK_SHORT];
    const uint32_t capacity = group > 1 ? group * tuning->ranked_per_item : bin == RANK_LONG ? tuning->serial_batch : 0;
    const bool fits = group <= context->info->max_work_group &&
                      capacity * (BYTES_PER_TERM + sum->size) <= context->info->local_memory_bytes;
    return (BatchSize){group, fits ? capacity : 0};
}

static bool can_sweep_terms(clgb_Context context, GrB_Type sum) {
    enum { BYTES_BESIDES_VALUES = 30000 }; /* of kernels/ops/spgemm/sweep_terms.cl, with wide indices */
    const size_t group = context->tuning->sweeping_group;
    return !is_serial(context) && group <= context->info->max_work_group &&
           BYTES_BESIDES_VALUES + group * sum->size <= context->info->local_memory_bytes;
}

static uint64_t row_groups(clgb_Context context) {
    return (uint64_t)context->info->compute_units * context->tuning->row_groups_per_unit;
}

/* A merge takes as long as its longest row, however few rows there are. */
static bool is_better_ranked(clgb_Context context, GrB_Type sum, uint64_t rows, uint64_t longest) {
    return batch_size(context, RANK_MEDIUM, sum).capacity > 0 &&
           rows * context->tuning->merged_terms_per_wave < longest * row_groups(context);
}

static GrB_Info bins_program(Scope *scope, bool wide, Program **program) {
    const Tuning *tuning = scope->context->tuning;
    Prelude prelude;
    prelude_open(&prelude, wide);
    prelude_number(&prelude, "BINNED_ROWS", tuning->binned_rows);
    prelude_number(&prelude, "LONGEST_MERGE", tuning->longest_merge);
    prelude_number(&prelude, "LONGEST_SCATTERED_MERGE", tuning->longest_scattered_merge);
    prelude_number(&prelude, "SWEPT_TERM_PS", tuning->swept_term_ps);
    prelude_number(&prelude, "SWEPT_WAY_PS", tuning->swept_way_ps);
    prelude_number(&prelude, "SWEPT_WINDOW_PS", tuning->swept_window_ps);
    prelude_number(&prelude, "STAGED_TERM_PS", tuning->staged_term_ps);
    prelude_number(&prelude, "STAGED_WAY_PS", tuning->staged_way_ps);
    prelude_number(&prelude, "STAGED_WINDOW_PS", tuning->staged_window_ps);
    prelude_number(&prelude, "RANKED_TERM_PS", tuning->ranked_term_ps);
    prelude_number(&prelude, "SORTED_TERM_PS", tuning->sorted_term_ps);
    return program_get(scope, kernel_ops_spgemm_bins, &prelude, program);
}

/* One group makes a row, at its share of the device's speed. It must not take longer than all the rest, or than it
 * takes to start a sort. */
static uint64_t dearest_row(clgb_Context context, uint64_t terms) {
    const Tuning *tuning = context->tuning;
    const uint64_t groups = row_groups(context);
    return larger((uint64_t)tuning->sort_overhead_us * 1000000 / groups, terms / groups * tuning->ranked_term_ps);
}

static GrB_Info measure_rows(Scope *scope, const MatrixProduct *p, const Buffer *terms_before, Bins *bins) {
    const clgb_Context context = scope->context;
    const GrB_Type sum = p->semiring.add->ztype;
    const uint64_t nrows = p->a.nrows;
    Program *program;
    Buffer *chosen;
    Buffer *totals;
    Tallies tallies;
    TRY(bins_program(scope, p->a.wide, &program));
    TRY(buffer_new(scope, nrows, 1, &chosen));
    TRY(buffer_new_zeroed(scope, 1, sizeof tallies, &totals));
    TRY(launch(scope, program, "choose_bins", divide_up(nrows, context->tuning->binned_rows),
               ARGS(IDX(nrows), U32(p->b.ncols), BUF(p->a.offsets), BUF(p->a.cols), BUF(p->b.offsets), BUF(p->b.cols),
                    BUF(terms_before), U32(longest_gather(context, sum)),
                    U32(batch_size(context, RANK_SHORT, sum).capacity),
                    U32(batch_size(context, RANK_MEDIUM, sum).capacity),
                    U32(batch_size(context, RANK_LONG, sum).capacity), U64(dearest_row(context, bins->most_terms)),
                    U32(can_sweep_terms(context, sum)), BUF(chosen), BUF(totals))));
    TRY(buffer_read(totals, 0, &tallies, sizeof tallies));
    for (Bin bin = 0; bin < BINS; bin++) bins->counts[bin] = tallies.rows[bin];
    for (Bin bin = MERGE_FEW; bin <= MERGE_MANY; bin++)
        bins->is_ranked[bin] = is_better_ranked(context, sum, tallies.rows[bin], tallies.longest_merges[bin]);
    for (Bin bin = 0; bin < BINS; bin++)
        if (bins->counts[bin] == nrows) return GrB_SUCCESS;
    TRY(buffer_new(scope, nrows, sizeof(uint32_t), &bins->list));
    return launch(scope, program, "list_bins", tiles_of(nrows),
                  ARGS(IDX(nrows), BUF(chosen), BUF(totals), BUF(bins->list)));
}

/* For a product so short that choosing would take longer than ranking every row. False if there is no such bin. */
static bool rank_all(clgb_Context context, const MatrixProduct *p, uint64_t most_ways, uint64_t longest_of_b,
                     Bins *bins) {
    const Tuning *tuning = context->tuning;
    const Bin bin = is_serial(context) ? RANK_LONG : RANK_MEDIUM;
    if (!may_defer(context) || context->always_large || p->a.nrows > tuning->most_unbinned_rows ||
        p->a.count > tuning->most_uncounted_slots / longest_of_b ||
        most_ways > batch_size(context, bin, p->semiring.add->ztype).capacity / TERMS_PER_WAY)
        return false;
    bins->most_terms = p->a.count * longest_of_b;
    bins->counts[bin] = (uint32_t)p->a.nrows;
    return true;
}

GrB_Info sort_into_bins(Scope *scope, const MatrixProduct *p, Bins *bins) {
    const Tuning *tuning = scope->context->tuning;
    uint64_t most_ways;
    uint64_t longest_of_b;
    TRY(bound_row_length(scope, p->a_store, &most_ways));
    TRY(bound_row_length(scope, p->b_store, &longest_of_b));
    const bool all_are_short = most_ways <= tuning->longest_merge / longest_of_b;
    *bins = (Bins){.most_terms = all_are_short ? p->a.count * longest_of_b : 0};
    if (most_ways <= FEW_WAYS && most_ways * longest_of_b <= tuning->longest_unbinned_row) {
        bins->counts[MERGE_FEW] = (uint32_t)p->a.nrows;
        return GrB_SUCCESS;
    }
    if (rank_all(scope->context, p, most_ways, longest_of_b, bins)) return GrB_SUCCESS;
    if (all_are_short) return measure_rows(scope, p, NULL, bins);
    Spans terms;
    TRY(find_rows(scope, &p->b, p->a.cols, (Sequence){0}, p->a.count, &terms));
    bins->most_terms = terms.pairs;
    return measure_rows(scope, p, terms.lengths, bins);
}
