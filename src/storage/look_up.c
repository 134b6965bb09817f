#include "storage/look_up.h"

#include "algebra/prelude.h"
#include "runtime/status.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/lines.h"

#include "kernel_sources.h"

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
    Prelude prelude;
    Program *program;
    Buffer *found = NULL;
    TRY(convert_width(scope, u, u->wide || needs_wide(scope, count)));
    TRY(prelude_open(scope, u->wide, &prelude));
    prelude_type(&prelude, "Given", indices->type);
    prelude_bytes(&prelude, "Item", u->type->size);
    TRY(program_get(scope, kernel_storage_look_up, &prelude, &program));
    if (!u->iso) TRY(buffer_new(scope, count, u->type->size, &w.values));
    if (u->layout != LAYOUT_FULL) TRY(buffer_new(scope, count, 1, &found));
    TRY(launch(scope, program, "look_up", tiles_of(count),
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
    const Entries indices = {&type_UINT64,
                             LAYOUT_FULL,
                             1,
                             list->count,
                             list->count,
                             needs_wide(scope, list->count),
                             .values = list->given.items};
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
