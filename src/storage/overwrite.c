#include "storage/overwrite.h"

#include "algebra/prelude.h"
#include "primitives/step.h"
#include "runtime/foreign.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

static bool is_own(const Buffer *array) { return !array || (references_to(array) == 1 && !is_borrowed(array)); }

static bool claim_store(Store *store, size_t others) {
    if (references_to(store) > 1 + others) return false;
    caches_clear(&store->caches); /* one of them may share the values */
    return true;
}

bool claim_values(Store *store, size_t others) { return claim_store(store, others) && is_own(store->entries.values); }

GrB_Info writable_entries(Scope *scope, Store *store, size_t others, bool may_remove, Entries *e) {
    const bool is_claimed = claim_store(store, others);
    TRY(finish_gathers(scope, store->entries.values));
    *e = store->entries;
    if (e->iso)
        TRY(spell_out_values(scope, e));
    else if (!is_claimed || !is_own(e->values))
        TRY(copy_array(scope, e, ARRAY_VALUES));
    if (e->present) return is_claimed && is_own(e->present) ? GrB_SUCCESS : copy_array(scope, e, ARRAY_PRESENT);
    if (!may_remove) return GrB_SUCCESS;
    e->layout = is_vector(e) ? LAYOUT_BITMAP : LAYOUT_BITMAP_MATRIX;
    return buffer_new_filled(scope, slot_count(e), 1, true, &e->present);
}

/* Only the bitmap is written, so the values may stay shared. */
GrB_Info extend_dense(Scope *scope, Store *store, size_t others, Entries *e) {
    const uint64_t old = slot_count(&store->entries);
    e->layout = is_vector(e) ? LAYOUT_BITMAP : LAYOUT_BITMAP_MATRIX;
    const uint64_t slots = slot_count(e);
    if (!e->iso) TRY(buffer_extend(scope, old, slots, e->type->size, &e->values));
    if (!e->present)
        TRY(buffer_new_filled(scope, slots, 1, true, &e->present));
    else if (!claim_store(store, others) || !is_own(e->present))
        TRY(buffer_copy_with_room(scope, e->present, old, slots, 1, &e->present));
    else
        TRY(buffer_extend(scope, old, slots, 1, &e->present));
    return buffer_fill(e->present, old, false, slots - old);
}

static GrB_Info program_for(Scope *scope, const Entries *e, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, e->wide);
    prelude_bytes(&prelude, "Item", e->type->size);
    return program_get(scope, kernel_storage_overwrite, &prelude, program);
}

GrB_Info count_gain(Scope *scope, const Entries *e, const DeviceLog *changes, int64_t *gain) {
    const uint64_t groups = divide_up(changes->count, LANES);
    Program *program;
    Buffer *answer;
    Status status;
    TRY(program_for(scope, e, &program));
    TRY(status_new(scope, groups, &answer));
    TRY(launch(scope, program, "count_gain", groups, ARGS(CHANGES_ARGS(changes), OPERAND_ARGS(e), BUF(answer))));
    TRY(status_read(answer, &status));
    *gain = (int32_t)status.flags;
    return GrB_SUCCESS;
}

GrB_Info overwrite(Scope *scope, const Entries *e, const DeviceLog *changes) {
    Entries positions = *e;
    Program *program;
    positions.present = positions.values = NULL;
    if (!e->cols) positions.layout = LAYOUT_FULL;
    TRY(program_for(scope, e, &program));
    return launch(scope, program, "overwrite", divide_up(changes->count, LANES),
                  ARGS(CHANGES_ARGS(changes), OPERAND_ARGS(&positions), BUF(e->present), BUF(e->values)));
}

GrB_Info overwrite_line(Scope *scope, const Entries *matrix, uint64_t first, uint64_t step, Entries line) {
    Program *program;
    TRY(program_for(scope, matrix, &program));
    return launch(
        scope, program, "overwrite_line", tiles_of(line.ncols),
        ARGS(IDX(line.ncols), IDX(first), IDX(step), OPERAND_ARGS(&line), BUF(matrix->present), BUF(matrix->values)));
}
