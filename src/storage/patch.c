#include "storage/patch.h"

#include "algebra/prelude.h"
#include "primitives/array.h"
#include "primitives/scan.h"
#include "storage/convert.h"

#include "kernel_sources.h"

GrB_Info patch(Scope *scope, Entries *entries, Delta *delta) {
    Entries old = *entries;
    DeviceLog log;
    Prelude prelude;
    Program *program;
    Buffer *places;
    Buffer *steps;
    uint64_t total;
    TRY(delta_on_device(scope, delta, &log));
    TRY(convert_to_one_width(scope, (Entries *[]){&old, NULL}, old.count + log.count));
    prelude_open(&prelude, old.wide);
    prelude_bytes(&prelude, "Item", old.type->size);
    TRY(program_get(scope, kernel_storage_patch, &prelude, &program));
    TRY(buffer_new(scope, log.count, index_size(old.wide), &places));
    TRY(buffer_new(scope, log.count + 1, index_size(old.wide), &steps));
    const uint64_t groups = groups_for_items(scope, program, log.count);
    TRY(launch(scope, program, "place_changes", groups,
               ARGS(CHANGES_ARGS(&log), OPERAND_ARGS(&old), BUF(places), BUF(steps))));
    TRY(scan_and_read(scope, old.wide, steps, log.count, &total));

    *entries = old;
    entries->count = old.count + total - log.count;
    entries->iso = old.iso && delta->removals == log.count;
    if (entries->count == 0) {
        *entries = no_entries(&old, old.type);
        return GrB_SUCCESS;
    }
    TRY(list_arrays_new(scope, entries));
    const Buffer *values = entries->iso ? NULL : entries->values;
    TRY(launch(scope, program, "shift_entries", tiles_of(old.count),
               ARGS(CHANGES_ARGS(&log), BUF(places), BUF(steps), OPERAND_ARGS(&old), BUF(entries->rows),
                    BUF(entries->cols), BUF(values))));
    TRY(launch(scope, program, "shift_offsets", old.offsets ? tiles_of(old.nrows + 1) : 0,
               ARGS(CHANGES_ARGS(&log), BUF(steps), IDX(old.nrows), BUF(old.offsets), BUF(entries->offsets))));
    return launch(
        scope, program, "write_changes", delta->removals < log.count ? groups : 0,
        ARGS(CHANGES_ARGS(&log), BUF(places), BUF(steps), BUF(entries->rows), BUF(entries->cols), BUF(values)));
}
