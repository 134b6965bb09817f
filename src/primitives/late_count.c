#include "primitives/late_count.h"

#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

static void late_count_destroy(void *object) {
    LateCount *late = object;
    release_arrays(&late->whole);
    release(late->answer);
    release(late->offsets);
    release(late->alarm_owner);
    free(late);
}

GrB_Info count_late(Scope *scope, Buffer *answer, const Entries *whole, Entries *list) {
    LateCount *late = scope_new(scope, sizeof *late, late_count_destroy);
    if (!late) return GrB_OUT_OF_MEMORY;
    late->answer = retain(answer);
    late->offsets = retain(list->offsets);
    if (whole) late->whole = *whole;
    late->whole.values = NULL;
    retain_arrays(&late->whole);
    list->late = late;
    return GrB_SUCCESS;
}

void share_if_whole(const Entries *whole, Entries *list) {
    if (list->count != whole->count) return;
    const Entries values = slot_values(list);
    *list = with_slot_values(whole, &values);
}

static GrB_Info give_back_room(Scope *scope, Entries *e) {
    if (e->rows) TRY(buffer_copy(scope, e->rows, e->count, index_size(e->wide), &e->rows));
    if (!e->iso) TRY(buffer_copy(scope, e->values, e->count, e->type->size, &e->values));
    return buffer_copy(scope, e->cols, e->count, index_size(e->wide), &e->cols);
}

GrB_Info await_count(Scope *scope, Entries *e) {
    const LateCount *late = e->late;
    const uint64_t room = e->count;
    Total total;
    if (!late) return GrB_SUCCESS;
    TRY(answer_peek(late->answer, &total, sizeof total));
    if (late->alarm && total >= COUNT_ALARM) *late->alarm = true;
    e->count = total % COUNT_ALARM;
    e->offsets = late->offsets;
    e->present = NULL;
    e->late = NULL;
    if (e->count == 0) {
        *e = no_entries(e, e->type);
        return GrB_SUCCESS;
    }
    if (is_mostly_waste(room, e->count)) TRY(give_back_room(scope, e));
    share_if_whole(&late->whole, e);
    return GrB_SUCCESS;
}

GrB_Info pad_list(Scope *scope, Entries *e) {
    const LateCount *late = e->late;
    Program *program;
    if (!late) return GrB_SUCCESS;
    e->late = NULL;
    TRY(program_for_width(scope, kernel_primitives_pad, e->wide, &program));
    TRY(buffer_new(scope, e->count, 1, &e->present));
    if (e->offsets) TRY(buffer_new(scope, e->nrows + 1, index_size(e->wide), &e->offsets));
    return launch(scope, program, "pad_list", tiles_of(larger(e->count, e->offsets ? e->nrows + 1 : 0)),
                  ARGS(IDX(e->count), IDX(e->nrows), IDX(e->ncols), BUF(late->answer), BUF(late->offsets),
                       BUF(e->offsets), BUF(e->rows), BUF(e->cols), BUF(e->present)));
}
