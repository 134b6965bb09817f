#include "storage/short_part.h"

#include "storage/convert.h"
#include "storage/row_parts.h"

/* Room for every listed row to be the longest; or 0. */
static GrB_Info find_room(Scope *scope, const Snapshot *now, const LookUp *wanted, uint64_t *room) {
    const uint64_t most_per_row = scope->context->tuning->most_uncounted_slots / wanted->rows.count;
    const Entries *a = &now->base->entries;
    uint64_t longest = smaller(wanted->cols.count, a->count);
    *room = 0;
    if (now->delta || wanted->transposed || !is_range(&wanted->cols) || !suits_gathering(a, &wanted->rows) ||
        a->wide != needs_wide(scope, wanted->cols.count) || smaller(longest, a->count / a->nrows) >= most_per_row)
        return GrB_SUCCESS;
    if (longest > most_per_row) TRY(bound_row_length(scope, now->base, &longest));
    if (longest <= most_per_row) *room = longest * wanted->rows.count;
    return GrB_SUCCESS;
}

static GrB_Info flag_every_position(Scope *scope, const Snapshot *now, LookUp wanted, Entries *part) {
    const Entries shape = {.layout = LAYOUT_COO, wanted.rows.count, .ncols = wanted.cols.count};
    Entries all;
    TRY(every_position(scope, &shape, &all));
    TRY(convert_layout(scope, &all, LAYOUT_CSR));
    wanted.positions = &all;
    return flag_pairs(scope, &now->base->entries, now->delta, &wanted, part);
}

GrB_Info part_if_short(Scope *scope, Container *matrix, const LookUp *wanted, bool as_vector, Entries *part,
                       bool *is_done) {
    const uint64_t most = scope->context->tuning->most_uncounted_slots;
    const IndexList *rows = &wanted->rows;
    const IndexList *cols = &wanted->cols;
    Snapshot now;
    uint64_t room = 0;
    *is_done = false;
    if (!may_defer(scope->context) || scope->context->always_large || rows->count == 0 || rows->count > most ||
        cols->count == 0 || (is_whole(rows) && is_whole(cols)))
        return GrB_SUCCESS;
    TRY(container_snapshot(scope, matrix, &now));
    if (!now.base->pattern) return GrB_SUCCESS;
    if (!as_vector || rows->count == 1) TRY(find_room(scope, &now, wanted, &room));
    *is_done = room > 0 || cols->count <= most / rows->count;
    if (!*is_done) return GrB_SUCCESS;
    if (room == 0)
        return as_vector ? flag_pairs(scope, &now.base->entries, now.delta, wanted, part)
                         : flag_every_position(scope, &now, *wanted, part);
    RowParts parts = parts_in_range(rows, cols);
    parts.room = room;
    parts.is_vector = as_vector;
    *part = now.base->entries;
    return take_row_parts(scope, part, &parts);
}
