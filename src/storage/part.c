#include "storage/part.h"

#include "primitives/array.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/row_parts.h"
#include "storage/transpose.h"

static uint64_t product_or_most(uint64_t a, uint64_t b) { return b && a > UINT64_MAX / b ? UINT64_MAX : a * b; }

static uint64_t guess_share(const Entries *shape, uint64_t size, uint64_t rows, uint64_t cols) {
    const uint64_t in_rows = product_or_most(rows, smaller(cols, divide_up(size, larger(shape->nrows, 1))));
    return smaller(in_rows, product_or_most(cols, smaller(rows, divide_up(size, larger(shape->ncols, 1)))));
}

uint64_t guess_region(Container *object, uint64_t rows, uint64_t cols) {
    return guess_share(&object->shape, container_size(object), rows, cols);
}

typedef enum { ROWS_FIRST, COLUMNS_FIRST, BY_TRANSPOSE, ONE_BY_ONE } Extraction;

/* How many entries fetching the listed rows would visit. They are counted only if long ones could matter. */
static GrB_Info bound_rows(Scope *scope, Store *matrix, const IndexList *rows, uint64_t pairs, uint64_t *entries) {
    const Entries *a = &matrix->entries;
    uint64_t longest = a->count;
    *entries = a->count;
    if (is_whole(rows) || (!rows->given.items && rows->count > a->count)) return GrB_SUCCESS;
    if (!is_vector(a) && dwarfs(scope->context, product_or_most(rows->count, a->count), 0))
        TRY(bound_row_length(scope, matrix, &longest));
    *entries = product_or_most(rows->count, longest);
    if (rows->distinct) *entries = smaller(*entries, a->count);
    if (!dwarfs(scope->context, *entries, pairs) && *entries <= a->count) return GrB_SUCCESS;
    Spans spans;
    TRY(find_rows(scope, a, NULL, rows->given, rows->count, &spans));
    *entries = spans.pairs;
    return GrB_SUCCESS;
}

static GrB_Info choose_extraction(Scope *scope, Store *matrix, const IndexList *rows, const IndexList *cols,
                                  Extraction *how) {
    const Entries *a = &matrix->entries;
    const uint64_t pairs = product_or_most(rows->count, cols->count);
    uint64_t in_rows;
    *how = is_dense_matrix(a) ? ONE_BY_ONE : ROWS_FIRST;
    if (!matrix->pattern || is_whole(cols)) return GrB_SUCCESS;
    const uint64_t in_cols = product_or_most(cols->count, divide_up(a->count, a->ncols));
    /* A range is found in a row however long that is. */
    if (is_range(cols) && rows->given.items) return GrB_SUCCESS;
    TRY(bound_rows(scope, matrix, rows, pairs, &in_rows));
    if (in_cols < pairs && dwarfs(scope->context, in_rows, in_cols) && transposing_pays(matrix))
        *how = BY_TRANSPOSE;
    else if (dwarfs(scope->context, in_rows, pairs))
        *how = ONE_BY_ONE;
    else if (in_rows / 2 > a->count && cols->count < a->ncols)
        *how = COLUMNS_FIRST;
    return GrB_SUCCESS;
}

static GrB_Info take_region(Scope *scope, Entries *e, const IndexList *rows, const IndexList *cols) {
    return is_vector(e) ? look_up_list(scope, e, cols) : take_rows_and_columns(scope, e, rows, cols);
}

static GrB_Info take_changes(Scope *scope, const Snapshot *now, bool removals, const LookUp *wanted, Store **part) {
    TRY(changes_as_store(scope, &now->delta->changes, removals, &now->base->entries, part));
    Entries e = (*part)->entries;
    TRY(take_region(scope, &e, &wanted->rows, &wanted->cols));
    return store_new(scope, &e, part);
}

/* The same region of the delta goes over that of the store. */
static GrB_Info overlay_delta(Scope *scope, const Snapshot *now, const LookUp *wanted, Entries *part) {
    Store *old;
    Store *removed;
    Store *set;
    TRY(store_new(scope, part, &old));
    TRY(take_changes(scope, now, true, wanted, &removed));
    TRY(take_changes(scope, now, false, wanted, &set));
    return overlay(scope, old, removed, set, part);
}

static GrB_Info extract_region(Scope *scope, const Snapshot *now, const LookUp *wanted, Entries *part) {
    Store *source = now->base;
    Extraction how;
    TRY(choose_extraction(scope, source, &wanted->rows, &wanted->cols, &how));
    if (how == ONE_BY_ONE) {
        TRY(look_up_pairs(scope, &source->entries, now->delta, wanted, part));
        return source->pattern ? conform_sparse(scope, part) : GrB_SUCCESS;
    }
    if (how == BY_TRANSPOSE) TRY(store_transpose(scope, &source));
    *part = source->entries;
    if (how == BY_TRANSPOSE) {
        TRY(take_region(scope, part, &wanted->cols, &wanted->rows));
        TRY(transpose_entries(scope, part));
    } else if (how == COLUMNS_FIRST) {
        TRY(take_lines(scope, part, COLUMNS, &wanted->cols));
        TRY(take_lines(scope, part, ROWS, &wanted->rows));
    } else {
        TRY(take_region(scope, part, &wanted->rows, &wanted->cols));
    }
    return now->delta ? overlay_delta(scope, now, wanted, part) : GrB_SUCCESS;
}

GrB_Info part_extract(Scope *scope, Container *object, const LookUp *wanted, Entries *part) {
    Snapshot now;
    TRY(container_snapshot(scope, object, &now));
    const Entries *a = &now.base->entries;
    *part = no_entries(a, a->type);
    part->nrows = wanted->rows.count;
    part->ncols = wanted->cols.count;
    part->wide = needs_wide(scope, larger(part->nrows, part->ncols));
    if (!part->nrows || !part->ncols || !a->count || (wanted->positions && !wanted->positions->count))
        return GrB_SUCCESS;
    if (is_dense_matrix(a) && product_or_most(part->nrows, part->ncols) > GrB_INDEX_MAX + 1 && !wanted->positions)
        return FAIL(GrB_OUT_OF_MEMORY, "the result would have over 2^60 positions");
    if (wanted->positions || is_dense_matrix(a)) return look_up_pairs(scope, a, now.delta, wanted, part);
    if (!wanted->transposed) return extract_region(scope, &now, wanted, part);
    /* A large part is best taken from the cached transpose, and a small one transposed afterwards. */
    if (dwarfs(scope->context, a->count, guess_share(a, a->count, wanted->cols.count, wanted->rows.count))) {
        TRY(extract_region(scope, &now, &(LookUp){.rows = wanted->cols, .cols = wanted->rows}, part));
        return transpose_entries(scope, part);
    }
    TRY(store_transpose(scope, &now.base));
    TRY(delta_transpose(scope, &now.delta));
    return extract_region(scope, &now, &(LookUp){.rows = wanted->rows, .cols = wanted->cols}, part);
}

LookUp whole_of(const Container *object, bool transposed) {
    const IndexList rows = index_range(0, object->shape.nrows, object->shape.nrows);
    const IndexList cols = index_range(0, object->shape.ncols, object->shape.ncols);
    return (LookUp){transposed ? cols : rows, transposed ? rows : cols, .transposed = transposed};
}

GrB_Info part_at(Scope *scope, Container *object, bool transposed, const Entries *positions, Store **part) {
    LookUp wanted = whole_of(object, transposed);
    Entries e;
    wanted.positions = positions;
    TRY(part_extract(scope, object, &wanted, &e));
    return store_new(scope, &e, part);
}

/* The indices that a pattern has along an axis, each once. */
static GrB_Info list_lines(Scope *scope, Entries e, Axis axis, IndexList *list) {
    TRY(convert_to_list(scope, &e, false));
    Entries lines = {&type_BOOL, LAYOUT_SPARSE, 1,    list->dimension,
                     e.count,    e.wide,        true, .cols = axis == ROWS ? e.rows : e.cols};
    if (e.count && !is_vector(&e)) {
        TRY(sort_entries(scope, &lines, axis == ROWS));
        TRY(fold_repeats(scope, &lines, NULL));
    }
    list->count = lines.count;
    list->given.items = lines.cols;
    return array_cast(scope, &type_UINT64, index_type(lines.wide), lines.count, &list->given.items);
}

GrB_Info part_in_lines(Scope *scope, Container *matrix, bool transposed, Axis axis, const Entries *other, Axis naming,
                       Store **part) {
    LookUp wanted = whole_of(matrix, transposed);
    IndexList *lines = axis == ROWS ? &wanted.rows : &wanted.cols;
    Entries e;
    TRY(list_lines(scope, *other, naming, lines));
    TRY(part_extract(scope, matrix, &wanted, &e));
    if (is_dense_matrix(&e)) TRY(conform_sparse(scope, &e));
    TRY(place_lines(scope, &e, axis, lines));
    TRY(conform_sparse(scope, &e));
    return store_new(scope, &e, part);
}

GrB_Info find_if_line_dwarfs(Scope *scope, Container *matrix, Axis axis, uint64_t positions, bool *does) {
    const Entries *shape = &matrix->shape;
    Snapshot now;
    uint64_t length =
        axis == ROWS ? smaller(shape->ncols, container_size(matrix)) : guess_region(matrix, shape->nrows, 1);
    if (axis == ROWS && dwarfs(scope->context, length, positions)) {
        TRY(container_snapshot(scope, matrix, &now));
        if (is_listed(&now.base->entries)) TRY(bound_row_length(scope, now.base, &length));
    }
    *does = dwarfs(scope->context, length, positions);
    return GrB_SUCCESS;
}

LookUp line_of(const Container *matrix, Axis axis, GrB_Index line, const IndexList *list) {
    LookUp wanted = whole_of(matrix, false);
    IndexList *across = axis == ROWS ? &wanted.rows : &wanted.cols;
    *across = index_range(line, 1, across->dimension);
    *(axis == ROWS ? &wanted.cols : &wanted.rows) = *list;
    return wanted;
}

GrB_Info part_line(Scope *scope, Container *matrix, Axis axis, GrB_Index line, const IndexList *list,
                   const Entries *only, Entries *e) {
    LookUp wanted = line_of(matrix, axis, line, list);
    Entries positions;
    if (only) {
        positions = *only;
        TRY(lay_out_line(scope, &positions, axis, 0, wanted.rows.count, wanted.cols.count));
        wanted.positions = &positions;
    }
    TRY(part_extract(scope, matrix, &wanted, e));
    if (is_dense_matrix(e)) return flatten(scope, e);
    TRY(convert_to_list(scope, e, false));
    if (axis == COLUMNS) {
        e->cols = e->rows;
        e->ncols = e->nrows;
    }
    e->layout = LAYOUT_SPARSE;
    e->rows = NULL;
    e->nrows = 1;
    return convert_width(scope, e, needs_wide(scope, e->ncols));
}
