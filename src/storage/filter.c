#include "storage/filter.h"

#include "primitives/array.h"
#include "storage/convert.h"

GrB_Info keep_flagged(Scope *scope, Entries *e, Buffer *flags) {
    if (!is_listed(e)) {
        e->layout = is_vector(e) ? LAYOUT_BITMAP : LAYOUT_BITMAP_MATRIX;
        e->count = COUNT_UNKNOWN;
        e->present = flags;
        return GrB_SUCCESS;
    }
    Selection kept;
    TRY(select_flagged(scope, e->wide, flags, e->count, &kept));
    if (kept.count == 0) *e = no_entries(e, e->type);
    if (kept.count == e->count) return GrB_SUCCESS;
    e->count = kept.count;
    if (e->offsets) TRY(rank_slots(scope, &kept, e->nrows + 1, &e->offsets));
    TRY(array_compact(scope, &kept, index_size(e->wide), &e->rows));
    TRY(array_compact(scope, &kept, index_size(e->wide), &e->cols));
    return e->iso ? GrB_SUCCESS : array_compact(scope, &kept, e->type->size, &e->values);
}

GrB_Info keep_admitted(Scope *scope, Entries *e, const StoredMask *mask) {
    if (!mask->store) return GrB_SUCCESS;
    const Entries none = no_entries(e, e->type);
    const Rule copy = {.kind = RULE_WRITE, .result_type = e->type};
    Store *nothing;
    Store *all;
    TRY(store_new(scope, &none, &nothing));
    TRY(store_new(scope, e, &all));
    return merge(scope, &copy, nothing, all, mask, e);
}

GrB_Info keep_listed(Scope *scope, Entries *e, const Buffer *positions, bool wide, uint64_t count) {
    const size_t index = index_size(e->wide);
    if (e->rows) TRY(array_gather(scope, wide, e->rows, index, positions, count, &e->rows));
    if (e->cols) TRY(array_gather(scope, wide, e->cols, index, positions, count, &e->cols));
    if (!e->iso) TRY(array_gather(scope, wide, e->values, e->type->size, positions, count, &e->values));
    e->count = count;
    return convert_width(scope, e, wide);
}
