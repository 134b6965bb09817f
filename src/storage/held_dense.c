#include "storage/held_dense.h"

#include "storage/convert.h"
#include "storage/format.h"

/* The merges have cost more than making the bitmap and listing it again would. */
static bool is_due(Container *vector, const Entries *written) {
    const Tuning *tuning = vector->context->tuning;
    const uint64_t overhead = vector->context->always_large ? 0 : tuning->lead_overhead;
    pthread_mutex_lock(&vector->lock);
    const Entries *e = &vector->store->entries;
    const bool merges = e->layout == LAYOUT_SPARSE && vector->format == CLGB_AUTO &&
                        e->count > e->ncols / HELD_DENSE_FROM && !share_indices(e, written);
    if (merges) vector->merged_entries += e->count + overhead;
    const bool has_paid = vector->merged_entries / 2 >
                          e->ncols / tuning->positions_per_entry + tuning->calls_before_holding_dense / 2 * overhead;
    pthread_mutex_unlock(&vector->lock);
    return merges && has_paid;
}

static GrB_Info take_bitmap(Scope *scope, Container *vector) {
    Store *store;
    TRY(container_read_stored(scope, vector, &store));
    Entries e = store->entries;
    TRY(spell_out_values(scope, &e));
    TRY(convert_layout(scope, &e, LAYOUT_BITMAP));
    if (e.present) e.count = COUNT_UNKNOWN; /* so that it is not found to be sparse */
    return container_write(scope, vector, &e);
}

GrB_Info hold_dense_if_due(Scope *scope, Container *output, const Entries *written) {
    if (!is_due(output, written)) return GrB_SUCCESS;
    const clgb_Context context = scope->context;
    const uint64_t position_bytes = output->shape.type->size + 1;
    const uint64_t room = spare_bytes(context) - smaller(context->held_dense_bytes, spare_bytes(context));
    if (output->shape.ncols > room / position_bytes) return GrB_SUCCESS;
    Scope optional = scope_optional(scope);
    bool is_refused;
    TRY(close_optional(&optional, take_bitmap(&optional, output), &is_refused));
    if (is_refused) return GrB_SUCCESS;
    output->held_bytes = output->shape.ncols * position_bytes;
    context->held_dense_bytes += output->held_bytes;
    return GrB_SUCCESS;
}

GrB_Info stop_holding_dense(Scope *scope, Container *vector) {
    vector->merged_entries = 0;
    if (!vector->held_bytes) return GrB_SUCCESS;
    Entries e = vector->store->entries;
    TRY(count_entries(scope, &e));
    if (e.count <= e.ncols / DENSE_FROM) TRY(convert_layout(scope, &e, LAYOUT_SPARSE));
    TRY(install_entries(scope, vector, e, vector->format));
    return_held_bytes(vector);
    return GrB_SUCCESS;
}

void return_held_bytes(Container *vector) {
    if (vector->held_bytes) vector->context->held_dense_bytes -= vector->held_bytes;
    vector->held_bytes = 0;
}
