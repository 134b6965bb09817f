#include "storage/lines.h"

#include "storage/build.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/row_parts.h"

#include "kernel_sources.h"

static Buffer **indices_along(Entries *e, Axis axis) { return axis == ROWS ? &e->rows : &e->cols; }
static GrB_Index *dimension_along(Entries *e, Axis axis) { return axis == ROWS ? &e->nrows : &e->ncols; }

static GrB_Info launch_lines(Scope *scope, const Entries *e, const char *kernel, uint64_t items, const Arg *args,
                             size_t count) {
    Program *program;
    TRY(program_for_width(scope, kernel_storage_lines, e->wide, &program));
    return launch(scope, program, kernel, groups_to_spread(scope, program, items), args, count);
}

/* A list in the form in which entries search it: Sorted, in kernels/primitives/sequence.cl. */
typedef struct {
    IndexList list;
    Sequence places; /* of its items, in the list as it was given */
    Buffer *below;
} Sorted;

#define SORTED_ARGS(s) SEQUENCE_ARGS((s).list.given), U64((s).list.count), BUF((s).below)

/* A table stands in for the searches where it is no larger than the entries that would make them. */
static GrB_Info sort_for_search(Scope *scope, const IndexList *list, const Entries *searchers, Sorted *sorted) {
    sorted->below = NULL;
    TRY(index_list_sort(scope, list, &sorted->list, &sorted->places));
    if (!list->given.items || larger(list->count, list->dimension) > slot_count(searchers)) return GrB_SUCCESS;
    /* It is what the offsets would be, were the list the rows of a matrix. */
    Entries rows = {.layout = LAYOUT_COO, list->dimension, 1, list->count, true, .rows = sorted->list.given.items};
    TRY(convert_width(scope, &rows, searchers->wide));
    TRY(convert_layout(scope, &rows, LAYOUT_CSR));
    sorted->below = rows.offsets;
    return GrB_SUCCESS;
}

/* `rows` may be NULL for all of them, and a matrix in CSR then needs no row for each entry. */
static GrB_Info keep_sorted_region(Scope *scope, Entries *e, const Sorted *rows, const Sorted *cols, bool outside) {
    Buffer *flags;
    Entries listed = *e;
    if (rows) TRY(convert_to_list(scope, &listed, false));
    TRY(buffer_new(scope, slot_count(e), 1, &flags));
    TRY(launch_lines(scope, e, "flag_region", slot_count(e),
                     ARGS(IDX(slot_count(e)), BUF(rows ? listed.rows : NULL), BUF(e->cols), BUF(e->present),
                          SORTED_ARGS(*(rows ? rows : cols)), SORTED_ARGS(*cols), U32(outside), BUF(flags))));
    return keep_flagged(scope, e, flags);
}

/* The indices along an axis become sequence[places[p]]. */
static GrB_Info renumber(Scope *scope, Entries *e, Axis axis, Buffer *places, Sequence sequence) {
    Buffer **indices = indices_along(e, axis);
    *indices = places;
    if (!sequence.items && sequence.first == 0 && sequence.step == 1) return GrB_SUCCESS;
    TRY(buffer_new(scope, e->count, index_size(e->wide), indices));
    return launch_lines(scope, e, "renumber", e->count,
                        ARGS(IDX(e->count), BUF(places), SEQUENCE_ARGS(sequence), BUF(*indices)));
}

GrB_Info find_rows(Scope *scope, const Entries *matrix, const Buffer *rows, Sequence list, uint64_t count,
                   Spans *spans) {
    TRY(spans_new(scope, count, spans));
    TRY(launch_lines(scope, matrix, "find_rows", count,
                     ARGS(IDX(count), BUF(rows), SEQUENCE_ARGS(list), OPERAND_ARGS(matrix), SPANS_ARGS(*spans))));
    return spans_count(scope, spans);
}

bool suits_gathering(const Entries *e, const IndexList *rows) { return rows->given.items || rows->count <= e->count; }

/* Each item of the list fetches its row, or the part of that in a range of columns. */
static GrB_Info gather_rows(Scope *scope, Entries *e, const IndexList *rows, const IndexList *cols) {
    const IndexList all = index_range(0, e->ncols, e->ncols);
    const RowParts parts = parts_in_range(rows, cols ? cols : &all);
    return take_row_parts(scope, e, &parts);
}

/* Where the columns rise and none repeats, the entries stay in their order, and some leave. */
static GrB_Info filter_columns(Scope *scope, Entries *e, const IndexList *list) {
    Sorted sorted;
    if (is_vector(e)) TRY(convert_to_list(scope, e, false));
    TRY(sort_for_search(scope, list, e, &sorted));
    TRY(keep_sorted_region(scope, e, NULL, &sorted, false));
    const Buffer *cols = e->cols;
    e->ncols = list->count;
    if (e->count == 0) return GrB_SUCCESS;
    TRY(buffer_new(scope, e->count, index_size(e->wide), &e->cols));
    return launch_lines(scope, e, "rank_in_list", e->count,
                        ARGS(IDX(e->count), BUF(cols), SORTED_ARGS(sorted), BUF(e->cols)));
}

/* Each entry looks for its index in the list, and goes to every place that has it, or only to the last. */
static GrB_Info match_lines(Scope *scope, Entries *e, Axis axis, const IndexList *list, bool only_last) {
    Sorted sorted;
    Spans spans;
    Expansion taken;
    TRY(convert_to_list(scope, e, needs_wide(scope, list->count)));
    TRY(sort_for_search(scope, list, e, &sorted));
    TRY(spans_new(scope, e->count, &spans));
    TRY(launch_lines(
        scope, e, "find_in_list", e->count,
        ARGS(IDX(e->count), BUF(*indices_along(e, axis)), SORTED_ARGS(sorted), U32(only_last), SPANS_ARGS(spans))));
    TRY(spans_count(scope, &spans));
    TRY(expand(scope, &spans, 0, spans.pairs, e->wide, &taken));
    *indices_along(e, axis) = NULL;
    *dimension_along(e, axis) = list->count;
    TRY(keep_listed(scope, e, taken.sources, taken.wide, taken.count));
    TRY(renumber(scope, e, axis, taken.positions, sorted.places));
    return list->ascending || e->count == 0 ? GrB_SUCCESS : sort_entries(scope, e, false);
}

static void make_empty(const Scope *scope, Entries *e, Axis axis, GrB_Index dimension) {
    *e = no_entries(e, e->type);
    *dimension_along(e, axis) = dimension;
    e->wide |= needs_wide(scope, dimension);
}

GrB_Info take_lines(Scope *scope, Entries *e, Axis axis, const IndexList *list) {
    if (is_whole(list)) return GrB_SUCCESS;
    if (e->count == 0 || list->count == 0) {
        make_empty(scope, e, axis, list->count);
        return GrB_SUCCESS;
    }
    if (axis == ROWS && suits_gathering(e, list)) return gather_rows(scope, e, list, NULL);
    if (axis == COLUMNS && list->ascending && list->distinct) return filter_columns(scope, e, list);
    return match_lines(scope, e, axis, list, false);
}

GrB_Info trace_lines_back(Scope *scope, Entries *e, Axis axis, const IndexList *list) {
    const bool may_repeat = !list->distinct && e->count > 0;
    return may_repeat ? match_lines(scope, e, axis, list, true) : take_lines(scope, e, axis, list);
}

GrB_Info take_rows_and_columns(Scope *scope, Entries *e, const IndexList *rows, const IndexList *cols) {
    if (is_range(cols) && !is_whole(cols) && e->count > 0 && rows->count > 0 && suits_gathering(e, rows))
        return gather_rows(scope, e, rows, cols);
    TRY(take_lines(scope, e, ROWS, rows));
    return take_lines(scope, e, COLUMNS, cols);
}

static GrB_Info drop_overwritten(Scope *scope, Entries *e, Axis axis, const IndexList *list) {
    Sorted sorted;
    Buffer *flags;
    TRY(sort_for_search(scope, list, e, &sorted));
    TRY(buffer_new(scope, e->count, 1, &flags));
    TRY(launch_lines(scope, e, "flag_last_repeats", e->count,
                     ARGS(IDX(e->count), BUF(*indices_along(e, axis)), SEQUENCE_ARGS(list->given), SORTED_ARGS(sorted),
                          SEQUENCE_ARGS(sorted.places), BUF(flags))));
    return keep_flagged(scope, e, flags);
}

GrB_Info place_lines(Scope *scope, Entries *e, Axis axis, const IndexList *list) {
    if (is_whole(list)) return GrB_SUCCESS;
    if (e->count != 0) TRY(convert_to_list(scope, e, needs_wide(scope, list->dimension)));
    if (e->count != 0 && !list->distinct) TRY(drop_overwritten(scope, e, axis, list));
    if (e->count == 0) {
        make_empty(scope, e, axis, list->dimension);
        return GrB_SUCCESS;
    }
    *dimension_along(e, axis) = list->dimension;
    TRY(renumber(scope, e, axis, *indices_along(e, axis), list->given));
    return list->ascending ? GrB_SUCCESS : sort_entries(scope, e, false);
}

GrB_Info keep_region(Scope *scope, Entries *e, const IndexList *rows, const IndexList *cols, bool outside) {
    if (e->count == 0) return GrB_SUCCESS;
    if (is_whole(rows) && is_whole(cols)) {
        if (outside) *e = no_entries(e, e->type);
        return GrB_SUCCESS;
    }
    Sorted sorted[2];
    TRY(sort_for_search(scope, rows, e, &sorted[ROWS]));
    TRY(sort_for_search(scope, cols, e, &sorted[COLUMNS]));
    return keep_sorted_region(scope, e, is_whole(rows) ? NULL : &sorted[ROWS], &sorted[COLUMNS], outside);
}

GrB_Info lay_out_vector(Scope *scope, Entries *e, Sequence rows, Sequence cols, GrB_Index nrows, GrB_Index ncols) {
    TRY(convert_to_list(scope, e, needs_wide(scope, larger(nrows, ncols))));
    Buffer *places = e->cols;
    e->layout = LAYOUT_COO;
    e->nrows = nrows;
    e->ncols = ncols;
    TRY(renumber(scope, e, ROWS, places, rows));
    return renumber(scope, e, COLUMNS, places, cols);
}

GrB_Info lay_out_line(Scope *scope, Entries *e, Axis axis, GrB_Index line, GrB_Index nrows, GrB_Index ncols) {
    const Sequence fixed = {NULL, line, 0};
    const Sequence along = {NULL, 0, 1};
    return lay_out_vector(scope, e, axis == ROWS ? fixed : along, axis == ROWS ? along : fixed, nrows, ncols);
}
