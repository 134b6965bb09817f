#include "ops/band.h"

#include "primitives/step.h"
#include "storage/row_parts.h"

#define FAR ((int64_t)1 << 61) /* beyond every column, from any row */

static bool find_band(const Formula *formula, int64_t y, Band *band) {
    const struct {
        const Formula *formula;
        Band band;
    } known[] = {{&formula_TRIL, {-FAR, y, true}},
                 {&formula_TRIU, {y, FAR, true}},
                 {&formula_DIAG, {y, y, true}},
                 {&formula_COLLE, {-FAR, y, false}},
                 {&formula_COLGT, {y + 1, FAR, false}}};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        *band = known[i].band;
        if (known[i].formula == formula) return true;
    }
    return false;
}

/* A short list is better flagged, and where most rows are empty, their entries are fewer to test. */
bool selects_band(clgb_Context context, const Operator *op, const Entries *e) {
    Band band;
    const bool is_long = e->count > context->tuning->lead_overhead || context->always_large;
    return is_long && e->layout == LAYOUT_CSR && !e->present && e->nrows <= e->count &&
           find_band(op->formula, 0, &band);
}

GrB_Info select_band(Scope *scope, const Operator *op, const Buffer *scalar, Entries *e) {
    const IndexList all = index_range(0, e->nrows, e->nrows);
    RowParts parts = {&all, .ncols = e->ncols};
    uint64_t bits;
    if (!is_literal(scope->context, scalar, &bits)) TRY(buffer_read(scalar, 0, &bits, sizeof bits));
    const int64_t y = (int64_t)bits;
    find_band(op->formula, y < -FAR ? -FAR : y > FAR ? FAR : y, &parts.band);
    return take_row_parts(scope, e, &parts);
}
