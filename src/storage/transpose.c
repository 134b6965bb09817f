#include "storage/transpose.h"

#include "primitives/array.h"
#include "primitives/inspect.h"
#include "primitives/sort.h"
#include "runtime/method.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/look_up.h"
#include "storage/mirror_image.h"
#include "storage/view.h"

#include <stdlib.h>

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

static GrB_Info transpose_sparse(Scope *scope, clgb_Method asked, Entries *e) {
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
    TRY(transpose_sparse(scope, asked, &t));
    TRY(conform_sparse(scope, &t));
    return store_new(scope, &t, transpose);
}

/* What a pattern keeps of its transpose. */
typedef struct {
    Shared shared;
    Entries indices;
    Pattern *pattern; /* of those; NULL if that could lead back to the one that keeps this */
} Transposed;

static void transposed_destroy(void *object) {
    Transposed *transposed = object;
    release(transposed->pattern);
    for (Array array = 0; array < ARRAY_VALUES; array++) release(*array_of(&transposed->indices, array));
    free(transposed);
}

static GrB_Info keep_indices(Scope *scope, const Store *store, const Store *transpose) {
    Transposed *kept = scope_new(scope, sizeof *kept, transposed_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    kept->indices = transpose->entries;
    for (Array array = 0; array < ARRAY_VALUES; array++) retain(*array_of(&kept->indices, array));
    if (kept->indices.cols != store->entries.cols && kept->indices.cols != store->entries.rows)
        kept->pattern = retain(transpose->pattern);
    return caches_keep(scope, &store->pattern->caches, CACHE_TRANSPOSE, kept);
}

/* For each entry of the transpose, its position in the matrix. */
static GrB_Info derive_order(Scope *scope, Store *store, void **derived) {
    Entries e = store->entries;
    e.type = index_type(e.wide);
    e.iso = false;
    TRY(count_up(scope, e.wide, e.count, &e.values));
    TRY(transpose_sparse(scope, CLGB_CHOSEN, &e));
    *derived = e.values;
    return GrB_SUCCESS;
}

static GrB_Info move_values(Scope *scope, Store *store, Entries t, Store **transpose) {
    const Entries *a = &store->entries;
    t.type = a->type;
    t.iso = a->iso;
    t.values = a->values;
    if (!a->iso) {
        void *order;
        TRY(pattern_derived(scope, store, CACHE_TRANSPOSING_ORDER, derive_order, &order));
        TRY(array_gather(scope, a->wide, a->values, a->type->size, order, a->count, &t.values));
    }
    return store_new(scope, &t, transpose);
}

static GrB_Info transpose_dense(Scope *scope, const Store *store, Store **transpose) {
    const Entries *a = &store->entries;
    const LookUp all = {index_range(0, a->ncols, a->ncols), index_range(0, a->nrows, a->nrows), .transposed = true};
    Entries t;
    TRY(look_up_pairs(scope, a, NULL, &all, &t));
    t.count = a->count;
    return store_new(scope, &t, transpose);
}

/* The first transpose of a pattern carries its values along, which is quicker than finding their order. */
static GrB_Info derive_transpose(Scope *scope, Store *store, void **derived) {
    Store *transpose;
    void *known = NULL;
    if (store->pattern) TRY(caches_find(scope, &store->pattern->caches, CACHE_TRANSPOSE, &known));
    if (known)
        TRY(move_values(scope, store, ((const Transposed *)known)->indices, &transpose));
    else if (is_dense_matrix(&store->entries))
        TRY(transpose_dense(scope, store, &transpose));
    else
        TRY(derive_by(scope, store, CLGB_CHOSEN, &transpose));
    if (store->pattern && !known) TRY(keep_indices(scope, store, transpose));
    *derived = transpose;
    return GrB_SUCCESS;
}

GrB_Info keep_transpose(Scope *scope, Store *store, Entries t) {
    Store *transpose;
    TRY(conform_sparse(scope, &t));
    TRY(store_new(scope, &t, &transpose));
    TRY(keep_indices(scope, store, transpose));
    return caches_keep(scope, &store->caches, CACHE_TRANSPOSE, transpose);
}

bool transposing_pays(Store *store) {
    return caches_have(&store->caches, CACHE_TRANSPOSE) || atomic_fetch_add(&store->pattern->missed_transposes, 1) >=
                                                               store->context->tuning->products_before_transposing;
}

GrB_Info store_transpose_by(Scope *scope, clgb_Method asked, Store **store) {
    if (asked == CLGB_MIRROR || asked == CLGB_RADIX_SORT) {
        TRY(store_sparse_view(scope, store));
        return derive_by(scope, *store, asked, store);
    }
    void *transpose;
    TRY(store_derived(scope, *store, CACHE_TRANSPOSE, derive_transpose, &transpose));
    *store = transpose;
    return GrB_SUCCESS;
}

GrB_Info transpose_entries(Scope *scope, Entries *matrix) {
    Store *store;
    TRY(store_new(scope, matrix, &store));
    TRY(store_transpose(scope, &store));
    *matrix = store->entries;
    return GrB_SUCCESS;
}
