#include "storage/look_up.h"

#include "algebra/prelude.h"
#include "primitives/gather_step.h"
#include "runtime/status.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/lines.h"

#include "kernel_sources.h"

static GrB_Info program_for(Scope *scope, const Entries *u, GrB_Type given, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, u->wide);
    prelude_type(&prelude, "Given", given);
    prelude_bytes(&prelude, "Item", u->type->size);
    return program_get(scope, kernel_storage_look_up, &prelude, program);
}

/* Where `indices` has no values, they are those of the range. `answer` may be NULL if all are in bounds. */
static GrB_Info look_up(Scope *scope, Entries *u, const Entries *indices, Sequence range, const Buffer *answer) {
    const uint64_t count = slot_count(indices);
    Entries w = *indices;
    w.type = u->type;
    w.iso = u->iso;
    w.values = u->values;
    if (u->layout == LAYOUT_FULL && u->iso && !answer) {
        *u = w;
        return GrB_SUCCESS;
    }
    Program *program;
    Buffer *found = NULL;
    TRY(convert_width(scope, u, u->wide || needs_wide(scope, count)));
    TRY(program_for(scope, u, indices->type, &program));
    if (!u->iso) TRY(buffer_new(scope, count, u->type->size, &w.values));
    if (u->layout != LAYOUT_FULL) TRY(buffer_new(scope, count, 1, &found));
    TRY(launch(scope, program, "look_up", groups_to_spread(scope, program, count),
               ARGS(IDX(count), BUF(indices->values), IDX(value_step(indices)), BUF(indices->present), U64(range.first),
                    U64((uint64_t)range.step), IDX(u->ncols), OPERAND_ARGS(u), BUF(answer), BUF(found),
                    BUF(u->iso ? NULL : w.values))));
    *u = w;
    return found ? keep_flagged(scope, u, found) : GrB_SUCCESS;
}

GrB_Info look_up_list(Scope *scope, Entries *u, const IndexList *list) {
    if (is_whole(list) || u->count == 0 || list->count == 0 ||
        (!is_dense(u) && !list->given.items && list->count > u->count))
        return take_lines(scope, u, COLUMNS, list);
    const Entries indices = full_vector(&type_UINT64, list->count, needs_wide(scope, list->count), list->given.items);
    return look_up(scope, u, &indices, list->given, NULL);
}

GrB_Info look_up_vector(Scope *scope, Entries *u, const Entries *indices) {
    const GrB_Index size = u->ncols;
    Buffer *answer;
    Status status;
    if (indices->count == 0) {
        *u = no_entries(indices, u->type);
        return GrB_SUCCESS;
    }
    TRY(status_new(scope, expected_failures(slot_count(indices)), &answer));
    TRY(look_up(scope, u, indices, (Sequence){0}, answer));
    TRY(status_read(answer, &status));
    if (!status.flags) return GrB_SUCCESS;
    return FAIL(GrB_INDEX_OUT_OF_BOUNDS, "a value of the index vector is outside a vector of size %" PRIu64, size);
}

GrB_Info flag_pairs(Scope *scope, const Entries *stored, Delta *delta, const LookUp *wanted, Entries *result) {
    const Entries *list = wanted->positions;
    if (list && !wanted->transposed && is_whole(&wanted->rows) && is_whole(&wanted->cols) &&
        suits_gather_step(scope->context, stored, list))
        return gather_step(scope, stored, list, result);
    const uint64_t count = wanted->positions ? wanted->positions->count : wanted->rows.count * wanted->cols.count;
    const bool finds_all = stored->layout == LAYOUT_FULL || stored->layout == LAYOUT_FULL_MATRIX;
    Entries a = *stored;
    Entries listed = {0};
    if (wanted->positions) {
        listed = *wanted->positions;
        TRY(convert_for_row_at(scope, &listed));
    }
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &listed, NULL}, larger(count, wanted->cols.count)));
    *result = wanted->positions ? *wanted->positions : full_vector(a.type, count, needs_wide(scope, count), NULL);
    result->type = a.type;
    result->iso = a.iso && !delta;
    result->present = NULL;
    result->values = a.values;

    Program *program;
    DeviceLog changes;
    Buffer *found = NULL;
    if (!finds_all || !result->iso) {
        TRY(program_for(scope, &a, &type_UINT64, &program));
        TRY(delta_on_device(scope, delta, &changes));
        if (!finds_all) TRY(buffer_new(scope, count, 1, &found));
        if (!result->iso) TRY(buffer_new(scope, count, a.type->size, &result->values));
        TRY(launch(scope, program, "look_up_pairs", groups_to_spread(scope, program, count),
                   ARGS(IDX(count), BUF(row_array(&listed)), BUF(listed.cols), U32(listed.layout), IDX(listed.nrows),
                        IDX(wanted->cols.count), SEQUENCE_ARGS(wanted->rows.given), SEQUENCE_ARGS(wanted->cols.given),
                        U32(wanted->transposed), OPERAND_ARGS(&a), CHANGES_ARGS(&changes), BUF(found),
                        BUF(result->iso ? NULL : result->values))));
    }
    if (found) set_presence(result, found);
    return GrB_SUCCESS;
}

GrB_Info look_up_pairs(Scope *scope, const Entries *a, Delta *delta, const LookUp *wanted, Entries *result) {
    const Entries shape = {
        .layout = is_vector(a) ? LAYOUT_SPARSE : LAYOUT_COO, wanted->rows.count, .ncols = wanted->cols.count};
    TRY(flag_pairs(scope, a, delta, wanted, result));
    return wanted->positions ? compact_flagged(scope, result, COUNT_UNKNOWN) : unflatten(scope, result, &shape);
}
