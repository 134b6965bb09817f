#include "ops/spgemm/choice.h"

static bool can_take(const SpgemmFacts *facts, clgb_Method method) {
    const bool may_go_by_rows = !facts->runs_on_host && facts->have_offsets && !facts->must_heed_mask;
    switch (method) {
    case CLGB_MASKED_DOTS: return !facts->runs_on_host && facts->mask_lists_result;
    case CLGB_SCALING: return facts->has_diagonal;
    case CLGB_SPMM: return may_go_by_rows && facts->b_is_full;
    case CLGB_SPMSPV: return facts->stride > 0;
    case CLGB_GUSTAVSON: return may_go_by_rows;
    default: return method == CLGB_EXPAND_SORT_COMPRESS;
    }
}

clgb_Method choose_spgemm(const SpgemmFacts *facts) {
    const clgb_Method by_preference[] = {facts->asked, CLGB_MASKED_DOTS, CLGB_SCALING,
                                         CLGB_SPMM,    CLGB_SPMSPV,      CLGB_GUSTAVSON};
    for (size_t i = 0; i < sizeof by_preference / sizeof by_preference[0]; i++)
        if (can_take(facts, by_preference[i])) return by_preference[i];
    return CLGB_EXPAND_SORT_COMPRESS;
}
