#include "storage/transpose.h"

#include "primitives/inspect.h"
#include "primitives/sort.h"
#include "runtime/method.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/mirror_image.h"

typedef struct {
    clgb_Method asked;
    bool may_mirror; /* it is square, and in CSR */
    uint64_t count;
    unsigned sort_passes;
    MirrorSurvey survey; /* all false if there are so few entries that one launch sorts them */
} TransposeFacts;

static clgb_Method choose_transpose(const Tuning *tuning, const TransposeFacts *facts) {
    if (!facts->may_mirror) return CLGB_RADIX_SORT;
    if (facts->asked == CLGB_MIRROR || facts->asked == CLGB_RADIX_SORT) return facts->asked;
    const double mirror =
        facts->survey.near_reads * tuning->cached_read_ps + facts->survey.far_reads * tuning->uncached_read_ps;
    const double pass = tuning->sort_pass_ps + 1e6 * tuning->sort_pass_overhead_us / (double)facts->count;
    const double sort = (facts->sort_passes + 0.5) * pass; /* the half converts the row indices */
    return facts->survey.symmetric && mirror < sort ? CLGB_MIRROR : CLGB_RADIX_SORT;
}

/* The entries are in row order, so one stable sort by column puts them in the transpose's order. */
static GrB_Info transpose_by_sorting(Scope *scope, bool looks_ordered, Entries *e) {
    uint32_t findings = COLS_UNSORTED;
    if (e->count > 0) TRY(convert_layout(scope, e, LAYOUT_COO));
    if (looks_ordered) TRY(inspect_tuples(scope, e, &findings));
    *e = (Entries){.type = e->type,
                   .layout = LAYOUT_COO,
                   .nrows = e->ncols,
                   .ncols = e->nrows,
                   .count = e->count,
                   .wide = e->wide,
                   .iso = e->iso,
                   .rows = e->cols,
                   .cols = e->rows,
                   .values = e->values};
    return e->count > 0 && findings & COLS_UNSORTED ? sort_entries(scope, e, true) : GrB_SUCCESS;
}

static GrB_Info transpose_entries(Scope *scope, clgb_Method asked, Entries *e) {
    const clgb_Context context = scope->context;
    TransposeFacts facts = {
        .asked = asked,
        .may_mirror = e->layout == LAYOUT_CSR && e->nrows == e->ncols && e->count > 0,
        .count = e->count,
        .sort_passes = sort_passes(context, e->ncols),
    };
    if (e->layout == LAYOUT_CSR && e->count > few_keys(context)) TRY(survey_mirror_images(scope, e, &facts.survey));
    bool mirrored = false;
    if (choose_transpose(context->tuning, &facts) == CLGB_MIRROR) TRY(transpose_by_mirror(scope, e, &mirrored));
    if (e->count > 0) method_chosen(mirrored ? CLGB_MIRROR : CLGB_RADIX_SORT);
    return mirrored ? GrB_SUCCESS : transpose_by_sorting(scope, facts.survey.ordered, e);
}

static GrB_Info derive_by(Scope *scope, const Store *store, clgb_Method asked, Store **transpose) {
    Entries t = store->entries;
    TRY(transpose_entries(scope, asked, &t));
    TRY(conform(scope, &t, CLGB_AUTO));
    return store_new(scope, &t, transpose);
}

static GrB_Info derive_transpose(Scope *scope, Store *store, void **derived) {
    Store *transpose;
    TRY(derive_by(scope, store, CLGB_CHOSEN, &transpose));
    *derived = transpose;
    return GrB_SUCCESS;
}

GrB_Info store_transpose_by(Scope *scope, clgb_Method asked, Store **store) {
    if (asked == CLGB_MIRROR || asked == CLGB_RADIX_SORT) return derive_by(scope, *store, asked, store);
    void *transpose;
    TRY(store_derived(scope, *store, CACHE_TRANSPOSE, derive_transpose, &transpose));
    *store = transpose;
    return GrB_SUCCESS;
}
