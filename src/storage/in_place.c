#include "storage/in_place.h"

#include "primitives/step.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/overwrite.h"
#include "storage/view.h"

#include "kernel_sources.h"

#include <string.h>

/* It can wait, for a chain on the same slots, where the list is short and its mask lies along it. */
static GrB_Info describe_scatter(Scope *scope, const Entries *dense, const Entries *changes, const KernelMask *mask,
                                 bool is_masked, Step *step) {
    const uint64_t shape = dense->nrows << 32 | dense->ncols;
    *step = (Step){STEP_SCATTER,
                   .count = changes->count,
                   .inputs = {[RIGHT_VALUES] = changes->values,
                              [MASK_VALUES] = mask->value_size ? mask->entries.values : NULL,
                              [SCATTERED_OFFSETS] = changes->offsets,
                              [SCATTERED_COLS] = changes->cols,
                              [WRITTEN_VALUES] = dense->values,
                              [WRITTEN_PRESENT] = dense->present},
                   .output_sizes = {dense->type->size, dense->present != NULL},
                   .largest_size = larger(dense->type->size, changes->type->size),
                   .is_eager = changes->count == 1 || !suits_flags(scope->context, changes->count) || changes->rows ||
                               dense->wide || (is_masked && mask->entries.layout != LAYOUT_ALIGNED),
                   .traits = traits_of_mask(mask)};
    step->traits.iso[SCATTERED_SHAPE] = step->traits.full[MASK_VALUES] = true;
    step->traits.iso[RIGHT_VALUES] = changes->iso;
    TRY(force_entries(dense));
    TRY(buffer_force(changes->cols));
    TRY(buffer_force(changes->offsets));
    if (step->is_eager || !changes->offsets) return GrB_SUCCESS;
    return literal_new(scope, &shape, sizeof shape, &step->inputs[SCATTERED_SHAPE]);
}

GrB_Info write_in_place(Scope *scope, Container *output, const Rule *rule, Store *old, Entries changes,
                        const StoredMask *stored_mask) {
    Entries e;
    KernelMask mask;
    Prelude prelude;
    Step step;
    Buffer *outputs[STEP_OUTPUTS];
    Store *updated; /* the same memory, without the old count */
    uint64_t literal;
    const bool is_aligned = stored_mask->store && share_indices(&changes, &stored_mask->store->entries);
    TRY(writable_entries(scope, old, 1, false, &e));
    if (e.present) e.count = COUNT_UNKNOWN;
    TRY(convert_for_row_at(scope, &changes));
    TRY(convert_width(scope, &changes, e.wide));
    TRY(view_mask(scope, stored_mask, e.wide, &mask));
    if (is_aligned) {
        mask.entries = slot_values(&mask.entries);
        mask.entries.layout = LAYOUT_ALIGNED;
    }
    rule_prelude(rule, &e, &changes, &(Mask){.entries = stored_mask->store ? &mask.entries : NULL}, &prelude);
    TRY(describe_scatter(scope, &e, &changes, &mask, stored_mask->store, &step));
    TRY(program_get(scope, kernel_storage_in_place, &prelude, &step.program));
    TRY(store_new(scope, &e, &updated));
    if (is_literal(scope->context, changes.values, &literal)) changes.values = NULL;
    const Launch alone = {step.program, "write_in_place", divide_up(changes.count, LANES),
                          ARGS(IDX(e.nrows), IDX(e.ncols), OPERAND_ARGS(&changes), U64(literal), MASK_ARGS(mask),
                               BUF(e.present), BUF(e.values))};
    TRY(step_run(scope, &step, &alone, 1, outputs));
    e.values = outputs[OUTPUT_VALUES];
    e.present = outputs[OUTPUT_PRESENT];
    store_replace_arrays(updated, &e);
    return container_adopt(scope, output, updated);
}

GrB_Info write_dense_line(Scope *scope, Container *matrix, Axis axis, GrB_Index line, Store *vector) {
    Snapshot now;
    Entries values;
    Store *updated;
    TRY(store_dense_view(scope, vector, &values));
    TRY(container_snapshot(scope, matrix, &now));
    Entries e = now.base->entries;
    if (is_dense_matrix(&e)) {
        TRY(writable_entries(scope, now.base, 1, values.layout != LAYOUT_FULL, &e));
    } else {
        Store *converted;
        TRY(container_read(scope, matrix, &converted));
        e = converted->entries;
        TRY(conform(scope, &e, CLGB_DENSE));
        TRY(store_new(scope, &e, &converted));
        TRY(writable_entries(scope, converted, 0, values.layout != LAYOUT_FULL, &e));
    }
    if (e.present) e.count = COUNT_UNKNOWN;
    TRY(store_new(scope, &e, &updated));
    TRY(overwrite_line(scope, &e, axis == ROWS ? line * e.ncols : line, axis == ROWS ? 1 : e.ncols, values));
    return container_adopt(scope, matrix, updated);
}

static GrB_Info download(Scope *scope, const Buffer *array, uint64_t count, size_t item_size, void **items) {
    *items = scope_array(scope, count, item_size);
    if (!*items) return GrB_OUT_OF_MEMORY;
    return array ? buffer_read(array, 0, *items, count * item_size) : GrB_SUCCESS;
}

static GrB_Index index_in(const void *indices, bool wide, uint64_t k) {
    return wide ? ((const uint64_t *)indices)[k] : ((const uint32_t *)indices)[k];
}

static GrB_Info log_entries(Scope *scope, Entries e, bool removes, Pending *log) {
    const size_t size = e.type->size;
    void *rows;
    void *cols;
    void *values = NULL;
    if (e.count == 0) return GrB_SUCCESS;
    TRY(convert_to_list(scope, &e, false));
    TRY(download(scope, e.rows, e.count, index_size(e.wide), &rows));
    TRY(download(scope, e.cols, e.count, index_size(e.wide), &cols));
    if (!removes) TRY(download(scope, e.values, value_count(&e), size, &values));
    for (uint64_t k = 0; k < e.count; k++) {
        Change *change;
        TRY(pending_append(log, index_in(rows, e.wide, k), index_in(cols, e.wide, k), &change));
        if (removes)
            change->row |= REMOVAL;
        else
            memcpy(change->value, (const char *)values + (k & value_step(&e)) * size, size);
    }
    return GrB_SUCCESS;
}

static GrB_Info merge_part(Scope *scope, Container *object, Entries old, const Entries *new) {
    Store *store;
    Store *removed;
    Store *set;
    Entries merged;
    TRY(container_read_stored(scope, object, &store));
    TRY(store_new(scope, new, &set));
    if (old.count && new->count) TRY(keep_admitted(scope, &old, &(StoredMask){set, true, true}));
    TRY(store_new(scope, &old, &removed));
    TRY(overlay(scope, store, removed, set, &merged));
    return container_write(scope, object, &merged);
}

GrB_Info replace_part(Scope *scope, Container *object, Entries old, Entries new) {
    Snapshot now; /* which leaves no changes pending */
    TRY(container_snapshot(scope, object, &now));
    TRY(convert_type(scope, &new, object->shape.type));
    if (!container_has_room(object, old.count + new.count)) return merge_part(scope, object, old, &new);
    GrB_Info info = log_entries(scope, old, true, &object->pending);
    if (info == GrB_SUCCESS) info = log_entries(scope, new, false, &object->pending);
    if (info == GrB_SUCCESS) info = check_no_loss(scope);
    if (info != GrB_SUCCESS) pending_clear(&object->pending);
    return info;
}
