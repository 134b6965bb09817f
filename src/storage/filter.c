#include "storage/filter.h"

#include "algebra/prelude.h"
#include "primitives/array.h"
#include "primitives/late_count.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

/* Without a count, the result has room for every entry, so the one read comes last. If that proves far too much to
 * keep, the work is done again. */
static GrB_Info keep_few(Scope *scope, Entries *e, const Buffer *flags, uint64_t count) {
    const uint64_t room = smaller(count, e->count);
    const size_t index = index_size(e->wide);
    Entries kept = *e;
    Prelude prelude;
    Program *program;
    Buffer *answer = NULL;
    prelude_open(&prelude, e->wide);
    prelude_bytes(&prelude, "Item", e->iso ? index : e->type->size);
    if (scope->context->is_nvidia) prelude.work_group = scope->context->tuning->small_merge_group;
    TRY(program_get(scope, kernel_storage_keep_few, &prelude, &program));
    if (e->offsets) TRY(buffer_new(scope, e->nrows + 1, index, &kept.offsets));
    if (e->rows) TRY(buffer_new(scope, room, index, &kept.rows));
    if (e->cols) TRY(buffer_new(scope, room, index, &kept.cols));
    const Buffer *values = e->iso ? NULL : e->values;
    if (values) TRY(buffer_new(scope, room, e->type->size, &kept.values));
    if (count == COUNT_UNKNOWN) TRY(answer_new(scope, &answer));
    TRY(launch(scope, program, "keep_few", tiles_of(e->count + 1),
               ARGS(IDX(e->count), BUF(flags), IDX(e->nrows), BUF(e->offsets), BUF(e->rows), BUF(e->cols), BUF(values),
                    BUF(answer), BUF(kept.offsets), BUF(kept.rows), BUF(kept.cols), BUF(values ? kept.values : NULL))));
    kept.count = count;
    if (answer) TRY(answer_read(answer, &kept.count, sizeof kept.count));
    if (kept.count > 0 && is_mostly_waste(room, kept.count)) return keep_few(scope, e, flags, kept.count);
    if (kept.count < e->count) *e = kept.count ? kept : no_entries(e, e->type);
    return GrB_SUCCESS;
}

GrB_Info keep_flagged(Scope *scope, Entries *e, Buffer *flags) {
    set_presence(e, flags);
    return compact_flagged(scope, e, COUNT_UNKNOWN);
}

GrB_Info compact_flagged(Scope *scope, Entries *e, uint64_t count) {
    if (e->late) return await_count(scope, e);
    if (!is_flagged(e)) return GrB_SUCCESS;
    const clgb_Context context = scope->context;
    const Buffer *flags = e->present;
    e->present = NULL;
    if (count == 0) *e = no_entries(e, e->type);
    if (count == e->count) return GrB_SUCCESS;
    if (larger(e->count, e->offsets ? e->nrows : 0) <= context->tuning->small_filter && !context->always_large)
        return keep_few(scope, e, flags, count);
    Selection kept;
    TRY(select_counted(scope, e->wide, flags, e->count, count, &kept));
    if (kept.count == 0) *e = no_entries(e, e->type);
    if (kept.count == e->count) return GrB_SUCCESS;
    e->count = kept.count;
    if (e->offsets) TRY(rank_slots(scope, &kept, e->nrows + 1, &e->offsets));
    const size_t index = index_size(e->wide);
    TRY(array_compact(scope, &kept, index, &e->rows, NULL));
    if (e->iso || !e->values) return array_compact(scope, &kept, index, &e->cols, NULL);
    return array_compact(scope, &kept, e->type->size, &e->values, e->cols ? &e->cols : NULL);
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
