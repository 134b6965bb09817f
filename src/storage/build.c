#include "storage/build.h"

#include "primitives/array.h"
#include "primitives/fold.h"
#include "primitives/inspect.h"
#include "primitives/selection.h"
#include "primitives/sort.h"
#include "storage/convert.h"
#include "storage/few_tuples.h"

#include "kernel_sources.h"

static GrB_Info reorder(Scope *scope, const Entries *e, const Buffer *order, uint64_t count, size_t size,
                        Buffer **items) {
    return *items ? array_gather(scope, e->wide, *items, size, order, count, items) : GrB_SUCCESS;
}

/* By column, then stably by row. Files are often in column order already. Values that have the size of an index go
 * through the sort, which is quicker than gathering them afterwards. */
GrB_Info sort_entries(Scope *scope, Entries *e, bool cols_sorted) {
    const bool carries_values = e->type->size == index_size(e->wide);
    Buffer *order = NULL;
    Buffer **cargo = e->iso || !e->values ? NULL : carries_values ? &e->values : &order;
    if (!cols_sorted)
        TRY(sort_with_cargo(scope, e->wide, e->count, e->ncols, &e->cols, is_vector(e) ? NULL : &e->rows, cargo));
    if (!is_vector(e)) TRY(sort_with_cargo(scope, e->wide, e->count, e->nrows, &e->rows, &e->cols, cargo));
    return order ? reorder(scope, e, order, e->count, e->type->size, &e->values) : GrB_SUCCESS;
}

GrB_Info fold_repeats(Scope *scope, Entries *e, const Operator *dup) {
    Program *program;
    Buffer *flags;
    Selection firsts;
    TRY(program_for_width(scope, kernel_storage_build, e->wide, &program));
    TRY(buffer_new(scope, e->count, 1, &flags));
    TRY(launch(scope, program, "flag_firsts", tiles_of(e->count),
               ARGS(IDX(e->count), BUF(e->rows), BUF(e->cols), BUF(flags))));
    TRY(select_flagged(scope, e->wide, flags, e->count, &firsts));
    if (firsts.count == e->count) return GrB_SUCCESS;
    if (!dup && !e->iso)
        return FAIL(GrB_INVALID_VALUE,
                    "%" PRIu64 " of the tuples repeat a position; pass a dup operator to combine them",
                    e->count - firsts.count);

    Buffer *starts;
    TRY(selected_slots(scope, &firsts, &starts));
    if (dup) {
        TRY(segmented_reduce(scope, dup, e, starts, firsts.count, &e->values));
        e->type = dup->ztype;
        e->iso = false;
    }
    e->count = firsts.count;
    TRY(reorder(scope, e, starts, e->count, index_size(e->wide), &e->rows));
    return reorder(scope, e, starts, e->count, index_size(e->wide), &e->cols);
}

/* A lone value is cast as one that `dup` has folded is. */
static GrB_Info cast_built(Scope *scope, Entries *e, const Operator *dup, GrB_Type type) {
    if (dup) TRY(convert_type(scope, e, dup->ztype));
    return convert_type(scope, e, type);
}

GrB_Info build_entries(Scope *scope, Entries *e, const Operator *dup, GrB_Type type) {
    if (e->count == 0) {
        *e = no_entries(e, type);
        return GrB_SUCCESS;
    }
    uint32_t findings;
    TRY(inspect_tuples(scope, e, &findings));
    if (findings & OUT_OF_BOUNDS) return FAIL(GrB_INDEX_OUT_OF_BOUNDS, "an index is outside the dimensions");
    TRY(convert_width(scope, e, needs_wide(scope, larger(larger(e->nrows, e->ncols), e->count))));
    if (findings & UNSORTED) TRY(sort_entries(scope, e, !(findings & COLS_UNSORTED)));
    if (findings & (UNSORTED | NEIGHBOURS_REPEAT)) TRY(fold_repeats(scope, e, dup));
    return cast_built(scope, e, dup, type);
}

static void name_stray_tuple(const HostTuples *tuples, const Entries *like) {
    GrB_Index k = 0;
    while (k + 1 < tuples->count && tuples->cols[k] < like->ncols && (!tuples->rows || tuples->rows[k] < like->nrows))
        k++;
    if (tuples->rows)
        error_set("tuple %" PRIu64 " is at (%" PRIu64 ", %" PRIu64 "), outside a %" PRIu64 " x %" PRIu64 " matrix", k,
                  tuples->rows[k], tuples->cols[k], like->nrows, like->ncols);
    else
        error_set("tuple %" PRIu64 " is at %" PRIu64 ", outside a vector of size %" PRIu64, k, tuples->cols[k],
                  like->ncols);
}

GrB_Info build_from_host(Scope *scope, const HostTuples *tuples, const Operator *dup, const Entries *like, Entries *e) {
    const GrB_Type type = like->type;
    *e = no_entries(like, tuples->type);
    e->count = tuples->count;
    e->wide = needs_wide(scope, larger(larger(e->nrows, e->ncols), e->count));
    e->iso = tuples->iso;
    bool is_done;
    TRY(upload_in_order(scope, tuples, e, &is_done));
    if (is_done) return cast_built(scope, e, dup, type);
    const HostIndices indices[] = {{tuples->rows, e->count, is_vector(e) ? NULL : &e->rows},
                                   {tuples->cols, e->count, &e->cols}};
    TRY(indices_from_host(scope, indices, 2, &e->wide));
    TRY(buffer_from_host(scope, tuples->values, value_count(e), e->type->size, &e->values));
    const GrB_Info info = build_entries(scope, e, dup, type);
    if (info == GrB_INDEX_OUT_OF_BOUNDS) name_stray_tuple(tuples, like);
    return info;
}
