#include "storage/convert.h"

#include "primitives/array.h"
#include "primitives/ranks.h"
#include "runtime/status.h"

#include "kernel_sources.h"

static GrB_Info launch_layout(Scope *scope, bool wide, const char *kernel, uint64_t items, const Arg *args,
                              size_t count) {
    Program *program;
    TRY(program_for_width(scope, kernel_storage_layout, wide, &program));
    return launch(scope, program, kernel, tiles_of(items), args, count);
}

static GrB_Info csr_to_coo(Scope *scope, Entries *e) {
    TRY(rank_keys(scope, rows_of_entries(e), &e->rows));
    e->offsets = NULL;
    return GrB_SUCCESS;
}

static GrB_Info coo_to_csr(Scope *scope, Entries *e) {
    TRY(rank_keys(scope, (Ranking){e->wide, e->nrows + 1, e->rows, 0, e->count}, &e->offsets));
    e->rows = NULL;
    return GrB_SUCCESS;
}

static GrB_Info sparse_to_bitmap(Scope *scope, Entries *e) {
    const Buffer *flags = e->present;
    if (e->count < e->ncols || flags) {
        TRY(buffer_new_zeroed(scope, e->ncols, 1, &e->present));
        e->iso &= e->count > 0;
        if (e->iso)
            TRY(launch_layout(scope, e->wide, "mark_present", e->count,
                              ARGS(IDX(e->count), BUF(e->cols), BUF(flags), BUF(e->present))));
        else
            TRY(array_scatter(scope, e->wide, e->values, e->type->size, e->cols, flags, e->count, e->ncols, &e->values,
                              e->present));
    }
    if (flags) e->count = COUNT_UNKNOWN;
    e->cols = NULL;
    return GrB_SUCCESS;
}

static GrB_Info list_positions(Scope *scope, const Buffer *positions, Entries *e) {
    if (!is_vector(e)) TRY(buffer_new(scope, e->count, index_size(e->wide), &e->rows));
    TRY(buffer_new(scope, e->count, index_size(e->wide), &e->cols));
    return launch_layout(scope, e->wide, "list_positions", e->count,
                         ARGS(IDX(e->ncols), IDX(e->count), BUF(positions), BUF(e->rows), BUF(e->cols)));
}

GrB_Info count_up(Scope *scope, bool wide, uint64_t count, Buffer **numbers) {
    Entries all = {.layout = LAYOUT_SPARSE, 1, count, count, .wide = wide};
    TRY(list_positions(scope, NULL, &all));
    *numbers = all.cols;
    return GrB_SUCCESS;
}

GrB_Info flatten(Scope *scope, Entries *e) {
    if (is_vector(e)) return GrB_SUCCESS;
    const uint64_t positions = e->nrows * e->ncols;
    if (is_dense_matrix(e)) {
        e->layout = e->present ? LAYOUT_BITMAP : LAYOUT_FULL;
    } else {
        if (e->layout == LAYOUT_CSR) TRY(csr_to_coo(scope, e));
        TRY(convert_width(scope, e, e->wide || needs_wide(scope, positions)));
        const Buffer *cols = e->cols;
        TRY(buffer_new(scope, e->count, index_size(e->wide), &e->cols));
        TRY(launch_layout(scope, e->wide, "join_positions", e->count,
                          ARGS(IDX(e->ncols), IDX(e->count), BUF(e->rows), BUF(cols), BUF(e->cols))));
        e->layout = LAYOUT_SPARSE;
        e->rows = NULL;
    }
    e->nrows = 1;
    e->ncols = positions;
    return GrB_SUCCESS;
}

GrB_Info unflatten(Scope *scope, Entries *e, const Entries *like) {
    if (is_vector(like)) return GrB_SUCCESS;
    e->layout = !is_dense(e) ? LAYOUT_COO : e->present ? LAYOUT_BITMAP_MATRIX : LAYOUT_FULL_MATRIX;
    e->nrows = like->nrows;
    e->ncols = like->ncols;
    return e->layout == LAYOUT_COO ? list_positions(scope, e->cols, e) : GrB_SUCCESS;
}

GrB_Info pad_offsets(Scope *scope, Entries *e, GrB_Index padded_rows) {
    const Buffer *offsets = e->offsets;
    TRY(buffer_new(scope, padded_rows + 1, index_size(e->wide), &e->offsets));
    return launch_layout(scope, e->wide, "pad_offsets", padded_rows + 1,
                         ARGS(IDX(e->nrows), IDX(padded_rows), BUF(offsets), BUF(e->offsets)));
}

GrB_Info list_present(Scope *scope, const Selection *present, Entries *e) {
    e->cols = NULL;
    e->layout = LAYOUT_SPARSE;
    e->count = present->count;
    e->present = NULL;
    return e->iso ? selected_slots(scope, present, &e->cols)
                  : array_compact(scope, present, e->type->size, &e->values, &e->cols);
}

static GrB_Info bitmap_to_sparse(Scope *scope, Entries *e) {
    Selection present;
    TRY(select_counted(scope, e->wide, e->present, e->ncols, e->count, &present));
    return list_present(scope, &present, e);
}

/* Between the layouts of a vector, or the sparse ones of a matrix. */
static GrB_Info convert_within_kind(Scope *scope, Entries *e, Layout layout) {
    if (!has_layout(e, layout)) {
        switch (e->layout) {
        case LAYOUT_CSR: TRY(csr_to_coo(scope, e)); break;
        case LAYOUT_COO: TRY(coo_to_csr(scope, e)); break;
        case LAYOUT_SPARSE: TRY(sparse_to_bitmap(scope, e)); break;
        case LAYOUT_BITMAP: TRY(bitmap_to_sparse(scope, e)); break;
        default: TRY(list_positions(scope, NULL, e)); break;
        }
        e->layout = layout;
    }
    if (e->layout == LAYOUT_BITMAP && e->count == e->ncols) {
        e->layout = LAYOUT_FULL;
        e->present = NULL;
    }
    return GrB_SUCCESS;
}

/* A matrix that has every entry has its values in order already, and needs no positions. */
static GrB_Info convert_as_vector(Scope *scope, Entries *e, Layout layout) {
    const Entries like = *e;
    const uint64_t positions = e->nrows * e->ncols;
    if (e->count == positions && e->count > 0) {
        *e = (Entries){e->type, LAYOUT_FULL, 1, positions, positions, e->wide, e->iso, .values = e->values};
    } else {
        TRY(flatten(scope, e));
        TRY(convert_within_kind(scope, e, layout));
    }
    if (layout == LAYOUT_SPARSE) e->layout = LAYOUT_SPARSE;
    return unflatten(scope, e, &like);
}

GrB_Info convert_layout(Scope *scope, Entries *e, Layout layout) {
    if (is_vector(e)) return convert_within_kind(scope, e, layout);
    if (layout == LAYOUT_BITMAP) return convert_as_vector(scope, e, layout);
    if (is_dense_matrix(e)) TRY(convert_as_vector(scope, e, LAYOUT_SPARSE));
    return convert_within_kind(scope, e, layout);
}

GrB_Info convert_to_list(Scope *scope, Entries *e, bool wide) {
    TRY(convert_layout(scope, e, is_vector(e) ? LAYOUT_SPARSE : LAYOUT_COO));
    return convert_width(scope, e, e->wide || wide);
}

GrB_Info convert_for_row_at(Scope *scope, Entries *e) {
    return e->layout == LAYOUT_CSR && e->nrows <= LANES ? GrB_SUCCESS : convert_to_list(scope, e, false);
}

GrB_Info spell_out_values(Scope *scope, Entries *e) {
    if (!e->iso) return GrB_SUCCESS;
    e->iso = false;
    return array_gather(scope, e->wide, e->values, e->type->size, NULL, slot_count(e), &e->values);
}

GrB_Info copy_array(Scope *scope, Entries *e, Array array) {
    const uint64_t count = array == ARRAY_OFFSETS  ? e->nrows + 1
                           : array == ARRAY_VALUES ? value_count(e)
                                                   : slot_count(e);
    const size_t size = array == ARRAY_VALUES ? e->type->size : array == ARRAY_PRESENT ? 1 : index_size(e->wide);
    return buffer_copy(scope, *array_of(e, array), count, size, array_of(e, array));
}

GrB_Info convert_width(Scope *scope, Entries *e, bool wide) {
    if (e->wide == wide) return GrB_SUCCESS;
    const GrB_Type to = index_type(wide);
    const GrB_Type from = index_type(e->wide);
    TRY(array_cast(scope, to, from, e->nrows + 1, &e->offsets));
    TRY(array_cast(scope, to, from, e->count, &e->rows));
    TRY(array_cast(scope, to, from, e->count, &e->cols));
    e->wide = wide;
    return GrB_SUCCESS;
}

GrB_Info convert_to_one_width(Scope *scope, Entries *const *all, uint64_t largest) {
    bool wide = needs_wide(scope, largest);
    for (size_t i = 0; all[i]; i++) wide |= all[i]->wide;
    for (size_t i = 0; all[i]; i++) TRY(convert_width(scope, all[i], wide));
    return GrB_SUCCESS;
}

GrB_Info convert_type(Scope *scope, Entries *e, GrB_Type type) {
    TRY(array_cast(scope, type, e->type, value_count(e), &e->values));
    e->type = type;
    return GrB_SUCCESS;
}

GrB_Info bound_row_length(Scope *scope, Store *matrix, uint64_t *bound) {
    const Entries *a = &matrix->entries;
    *bound = smaller(a->ncols, a->count);
    if (a->count == 0) return GrB_SUCCESS;
    Status longest = {.flags = atomic_load(&matrix->pattern->longest_row)};
    if (!longest.flags) {
        Buffer *answer;
        const uint64_t items = a->offsets ? a->nrows : a->count;
        TRY(status_new(scope, tiles_of(items), &answer));
        TRY(launch_layout(scope, a->wide, "find_longest_row", items,
                          ARGS(IDX(items), BUF(a->offsets), BUF(a->rows), BUF(answer))));
        TRY(status_read(answer, &longest));
        atomic_store(&matrix->pattern->longest_row, longest.flags);
    }
    if (longest.flags < UINT32_MAX) *bound = longest.flags;
    return GrB_SUCCESS;
}

GrB_Info every_position(Scope *scope, const Entries *like, Entries *pattern) {
    *pattern = no_entries(like, &type_BOOL);
    if (__builtin_mul_overflow(like->nrows, like->ncols, &pattern->count))
        return FAIL(GrB_OUT_OF_MEMORY,
                    "a %" PRIu64 " x %" PRIu64 " matrix has too many positions to visit them all; give a mask",
                    like->nrows, like->ncols);
    pattern->wide |= needs_wide(scope, pattern->count);
    return list_positions(scope, NULL, pattern);
}
