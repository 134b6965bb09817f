#include "ops/spgemm/choice.h"

#include "runtime/program.h"

static bool can_take(const Tuning *tuning, const SpgemmFacts *facts, clgb_Method method) {
    const bool may_go_by_rows = !facts->runs_on_host && facts->have_offsets && !facts->must_heed_mask;
    switch (method) {
    case CLGB_MASKED_DOTS: return !facts->runs_on_host && facts->mask_lists_result;
    case CLGB_SCALING: return facts->has_diagonal;
    case CLGB_SPMM: return may_go_by_rows && facts->b_is_full;
    case CLGB_SPMSPV: return facts->stride > 0 || facts->terms > 0;
    case CLGB_VECTOR_PRODUCTS: return may_go_by_rows && facts->is_measured && !facts->needs_positions;
    case CLGB_SPLIT_K:
        return may_go_by_rows && facts->b_cols <= tuning->most_split_columns &&
               facts->rows * facts->b_cols <=
                   larger(tuning->free_split_sums, facts->a_count * tuning->split_sums_per_entry);
    case CLGB_GUSTAVSON: return may_go_by_rows;
    default: return method == CLGB_EXPAND_SORT_COMPRESS;
    }
}

/* Row by row, each of a few long rows would keep one group busy and the rest idle. Listing their terms takes scratch by
 * the number of those, which must not dwarf B. */
static clgb_Method choose_for_few_rows(const Tuning *tuning, const SpgemmFacts *facts) {
    if (facts->stride) return CLGB_SPMSPV;
    if (facts->terms == 0) return CLGB_GUSTAVSON;
    const uint64_t pulled = facts->rows * (tuning->push_overhead + facts->b_count + facts->inner + facts->b_cols);
    if (facts->terms > pulled / tuning->push_cost && can_take(tuning, facts, CLGB_VECTOR_PRODUCTS))
        return CLGB_VECTOR_PRODUCTS;
    return facts->terms <= tuning->most_pushed_terms + facts->b_count / 4 ? CLGB_SPMSPV : CLGB_GUSTAVSON;
}

/* A mean row fills a piece, and has a term for each of its sums. A group shares a long way better than a team does,
 * unless the row has several pieces. */
static bool suits_splitting(const Tuning *tuning, const SpgemmFacts *facts) {
    const uint64_t ways = facts->a_count / facts->rows;
    const uint64_t way = facts->b_count / facts->inner + 1;
    return way <= ways / tuning->shortest_split_piece * tuning->longest_split_way && ways * way >= facts->b_cols &&
           facts->b_cols * facts->sum_bytes <= tuning->most_split_bytes;
}

/* Listing them would take longer than finding out how much of B they reach could save. */
bool keeps_rows_dense(const Tuning *tuning, uint64_t rows, uint64_t inner, uint64_t b_cols, uint64_t b_count) {
    return rows <= tuning->most_pushed_rows && b_cols > tuning->most_split_columns && b_count > larger(inner, b_cols) &&
           b_count > tuning->push_overhead / tuning->push_cost;
}

clgb_Method choose_spgemm(const Tuning *tuning, const SpgemmFacts *facts) {
    if (facts->a_is_dense) return facts->mask_lists_result ? CLGB_MASKED_DOTS : CLGB_VECTOR_PRODUCTS;
    const clgb_Method if_long = suits_splitting(tuning, facts) ? CLGB_SPLIT_K : CLGB_CHOSEN;
    const clgb_Method by_preference[] = {facts->asked,  CLGB_MASKED_DOTS, CLGB_SCALING,
                                         CLGB_SPMM,     if_long,          choose_for_few_rows(tuning, facts),
                                         CLGB_GUSTAVSON};
    for (size_t i = 0; i < sizeof by_preference / sizeof by_preference[0]; i++)
        if (can_take(tuning, facts, by_preference[i])) return by_preference[i];
    return CLGB_EXPAND_SORT_COMPRESS;
}
