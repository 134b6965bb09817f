#include "ops/spmv/choice.h"

#include "ops/spmv/bundle.h"
#include "ops/spmv/cost.h"
#include "ops/spmv/push.h"
#include "ops/spmv/scoo.h"

#define NEED(fact)                                                                                                     \
    if (!(facts->known >> (fact)&1)) return (SpmvChoice) {                                                             \
            .needs = (fact)                                                                                            \
        }

static bool suits_step(const Tuning *tuning, const SpmvFacts *facts) {
    if (facts->only_folds || !facts->first_term_decides || !facts->is_narrow || !facts->forward_is_csr ||
        !facts->backward_is_csr)
        return false;
    if (visits_every_entry(facts->asked) || facts->asked == CLGB_SPMSPV) return false;
    return facts->asked == CLGB_DIRECTION_OPTIMISING || facts->direction != GrB_DEFAULT ||
           facts->count + larger(facts->inputs, facts->outputs) > tuning->smallest_step;
}

/* The most terms that can be pushed in the time that a pull takes. */
static uint64_t term_budget(const Tuning *tuning, const SpmvFacts *facts, bool stops_early) {
    if (visits_every_entry(facts->asked)) return 0;
    if (facts->asked == CLGB_SPMSPV) return UINT64_MAX;
    if (facts->direction != GrB_DEFAULT) return facts->direction == CLGB_PUSH ? UINT64_MAX : 0;
    if (stops_early)
        return smaller(facts->count / tuning->step_push_cost,
                       tuning->step_terms_per_row * larger(facts->inputs, facts->outputs));
    return facts->count > tuning->push_overhead ? (facts->count - tuning->push_overhead) / tuning->push_cost : 0;
}

/* Its launches are fewer than a pull takes to spread x out and list its result, so they pay as soon as a step does. */
static uint64_t chain_budget(const Tuning *tuning, const SpmvFacts *facts) {
    const bool is_free = facts->asked == CLGB_CHOSEN && facts->direction == GrB_DEFAULT;
    if (!facts->may_chain || !is_free || facts->count <= tuning->smallest_step) return 0;
    return smaller(tuning->longest_chained_push, term_budget(tuning, facts, true));
}

/* Guesses the terms from the mean row. */
static bool push_looks_cheaper(const SpmvFacts *facts, uint64_t budget) {
    const double terms_per_entry = 1 + (double)facts->count / (double)facts->inputs;
    return facts->x_count > 0 && (budget == UINT64_MAX || (double)facts->x_count * terms_per_entry <= (double)budget);
}

/* A step's terms cost less than chained ones, which pay only while its passes over every position are most of it. */
static uint64_t most_chained_slots(const Tuning *tuning, const SpmvFacts *facts, bool steps, uint64_t mean) {
    const uint64_t against_step = facts->outputs / tuning->positions_per_chained_term / mean * facts->longest_forward;
    if (!facts->may_chain) return 0;
    return smaller(tuning->longest_chained_push, steps ? larger(tuning->longest_short_push, against_step) : UINT64_MAX);
}

/* Where the rows are few and short, padding them spares counting the terms, and the wait for that. Against a step, it
 * also spares a pass over every position. */
static bool suits_padding(const Tuning *tuning, const SpmvFacts *facts, bool steps, uint64_t budget) {
    const uint64_t mean = divide_up(facts->count, facts->inputs);
    const uint64_t few = larger(facts->few_keys, most_chained_slots(tuning, facts, steps, mean));
    const uint64_t if_short = suits_stride(tuning, facts->longest_forward, mean, facts->may_chain) ? few : 0;
    const uint64_t if_wide = steps ? facts->outputs / tuning->positions_per_term : 0;
    return facts->forward_is_csr && !facts->runs_on_host && facts->asked != CLGB_DIRECTION_OPTIMISING &&
           facts->longest_forward <= smaller(larger(if_short, if_wide), budget) / facts->x_count;
}

/* Some forms keep an array by the rows, which must not dwarf the matrix. */
static bool can_pull_by(const Tuning *tuning, const SpmvFacts *facts, clgb_Method form) {
    if (!facts->allows_forms || !facts->is_narrow || !facts->has_groups || facts->forms_refused) return false;
    const bool has_few_rows = facts->outputs / tuning->positions_per_entry <= facts->count;
    if (form == CLGB_SLICED_COO)
        return has_few_rows && facts->has_identity && facts->inputs <= MOST_SCOO_COLUMNS && facts->most_block_pieces;
    if (form == CLGB_BUNDLED)
        return !facts->has_holes && facts->count <= MOST_BUNDLED_ENTRIES &&
               larger(facts->stored_size, facts->sum_size) <= LARGEST_MAILED_VALUE;
    return !facts->has_holes && (form == CLGB_SELL || (form == CLGB_DIAGONALS && has_few_rows));
}

/* Its x and its result are dense. */
static bool can_scatter_terms(const Tuning *tuning, const SpmvFacts *facts) {
    return facts->may_scatter && larger(facts->inputs, facts->outputs) / tuning->positions_per_entry <= facts->count;
}

static SpmvChoice choose_pull(const Tuning *tuning, const SpmvFacts *facts) {
    if (facts->runs_on_host) return (SpmvChoice){.method = CLGB_EXPAND_SORT_COMPRESS};
    if (can_pull_by(tuning, facts, facts->asked)) return (SpmvChoice){.method = facts->asked};
    SpmvChoice choice = {.method = CLGB_SEGMENTED};
    const bool may_have_form = can_pull_by(tuning, facts, CLGB_SELL) || can_pull_by(tuning, facts, CLGB_SLICED_COO);
    const Reuse reuse = reuse_after(tuning, facts->products, facts->products_with_values);
    if (facts->asked == CLGB_SEGMENTED || !may_have_form || reuse == NOT_REUSED) return choice;
    if (facts->count <= tuning->largest_bundle && reuse == VALUES_REUSED && can_pull_by(tuning, facts, CLGB_BUNDLED))
        return (SpmvChoice){.method = CLGB_BUNDLED};
    if (facts->count <= tuning->smallest_survey) return choice;
    NEED(FACT_SURVEY);
    NEED(FACT_LONGEST_BACKWARD);
    double lowest = pull_time(tuning, facts, CLGB_SEGMENTED) * (100 - tuning->least_gain_percent) / 100;
    const clgb_Method last = facts->count > tuning->one_launch_entries ? CLGB_SLICED_COO : CLGB_DIAGONALS;
    for (clgb_Method form = CLGB_DIAGONALS; form <= last; form++) {
        if (!can_pull_by(tuning, facts, form)) continue;
        const double time = pull_time(tuning, facts, form);
        if (time < lowest) choice.method = form;
        if (time < lowest) lowest = time;
    }
    return choice;
}

SpmvChoice choose_spmv(const Tuning *tuning, const SpmvFacts *facts) {
    if (facts->has_holes) return choose_pull(tuning, facts);
    if (facts->counts_rows && facts->direction == GrB_DEFAULT &&
        (facts->asked == CLGB_CHOSEN || facts->asked == CLGB_ROW_LENGTHS))
        return (SpmvChoice){.method = CLGB_ROW_LENGTHS};
    const bool may_scatter = can_scatter_terms(tuning, facts);
    if (may_scatter && facts->asked == CLGB_ATOMIC_SCATTER) return (SpmvChoice){.method = CLGB_ATOMIC_SCATTER};
    const bool steps = suits_step(tuning, facts);
    const uint64_t budget = larger(term_budget(tuning, facts, steps), chain_budget(tuning, facts));
    if (budget) NEED(FACT_X_COUNT);
    const bool would_push = budget && push_looks_cheaper(facts, budget);
    /* Only a matrix that keeps meeting sparse vectors is worth transposing. */
    const bool pushes = would_push && (budget == UINT64_MAX || !facts->pushing_transposes ||
                                       facts->missed_transposes >= tuning->products_before_transposing);
    if (pushes) {
        NEED(FACT_LONGEST_FORWARD);
        if (suits_padding(tuning, facts, steps, budget))
            return (SpmvChoice){.method = CLGB_SPMSPV, .stride = facts->longest_forward};
    }
    if (steps) {
        SpmvChoice step = {.method = CLGB_DIRECTION_OPTIMISING,
                           .pushes = pushes,
                           .budget = budget,
                           .missed_transpose = would_push && !pushes};
        if (pushes && facts->longest_forward <= budget / facts->x_count) return step;
        NEED(FACT_LONGEST_BACKWARD);
        /* One work-group searches a long row, which must not hold up the rest. */
        step.pulls = facts->longest_backward / tuning->searched_per_folded <=
                     tuning->longest_searched_row + facts->count / tuning->rows_searched_at_once;
        if (step.pulls) return step;
    }
    if (pushes && push_looks_cheaper(facts, term_budget(tuning, facts, steps))) {
        NEED(FACT_TERMS);
        const bool is_dear_to_sort =
            facts->terms > larger(facts->few_keys, facts->outputs / tuning->positions_per_term);
        if (steps && is_dear_to_sort && facts->terms <= budget)
            return (SpmvChoice){.method = CLGB_DIRECTION_OPTIMISING, .pushes = true, .budget = budget};
        if (facts->terms <= term_budget(tuning, facts, false)) return (SpmvChoice){.method = CLGB_SPMSPV};
    }
    if (may_scatter && facts->asked == CLGB_CHOSEN && facts->direction == GrB_DEFAULT &&
        facts->scatters < tuning->scatters_before_transposing)
        return (SpmvChoice){.method = CLGB_ATOMIC_SCATTER};
    SpmvChoice pull = choose_pull(tuning, facts);
    pull.missed_transpose = would_push && !pushes;
    return pull;
}
