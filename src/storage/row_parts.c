#include "storage/row_parts.h"

#include "algebra/prelude.h"
#include "primitives/array.h"
#include "primitives/late_count.h"
#include "primitives/scan.h"
#include "runtime/status.h"
#include "storage/convert.h"
#include "storage/row_blocks.h"

#include "kernel_sources.h"

typedef struct {
    Program *program;
    uint64_t blocks, count;
    Buffer *begins, *places, *bases, *answer;
} Measured;

static GrB_Info measure(Scope *scope, const Entries *e, const RowParts *parts, Measured *m) {
    const uint64_t rows = parts->rows->count;
    const Band *band = &parts->band;
    Prelude prelude;
    *m = (Measured){.blocks = divide_up(rows, PARTS), .count = parts->room};
    prelude_open(&prelude, e->wide);
    prelude_bytes(&prelude, "Item", e->iso ? index_size(e->wide) : e->type->size);
    TRY(program_get(scope, kernel_storage_row_parts, &prelude, &m->program));
    TRY(buffer_new(scope, rows, index_size(e->wide), &m->begins));
    TRY(buffer_new(scope, rows, index_size(e->wide), &m->places));
    TRY(buffer_new(scope, m->blocks + 1, sizeof(uint64_t), &m->bases));
    TRY(answer_new(scope, &m->answer));
    TRY(launch(scope, m->program, "measure_parts", m->blocks,
               ARGS(IDX(rows), SEQUENCE_ARGS(parts->rows->given), BUF(row_array(e)), BUF(e->cols), U32(e->layout),
                    IDX(e->count), U64((uint64_t)band->low), U64((uint64_t)band->high), U64(e->ncols - 1),
                    U32(band->is_diagonal), BUF(m->begins), BUF(m->places), BUF(m->bases))));
    TRY(scan(scope, true, m->bases, m->blocks, m->answer));
    return parts->room ? GrB_SUCCESS : answer_read(m->answer, &m->count, sizeof m->count);
}

GrB_Info take_row_parts(Scope *scope, Entries *e, const RowParts *parts) {
    const uint64_t rows = parts->rows->count;
    Measured m;
    TRY(convert_width(scope, e, e->wide || needs_wide(scope, rows)));
    TRY(measure(scope, e, parts, &m));
    if (!e->wide && needs_wide(scope, m.count)) { /* rows may repeat */
        TRY(convert_width(scope, e, true));
        TRY(measure(scope, e, parts, &m));
    }
    if (!parts->room && m.count == e->count && is_whole(parts->rows) && parts->ncols == e->ncols) return GrB_SUCCESS;
    const Entries from = *e;
    *e =
        (Entries){from.type,      parts->is_vector ? LAYOUT_SPARSE : LAYOUT_CSR, rows, parts->ncols, m.count, from.wide,
                  .iso = from.iso};
    if (m.count == 0) {
        *e = no_entries(e, e->type);
        return GrB_SUCCESS;
    }
    e->values = from.values;
    TRY(list_arrays_new(scope, e));
    TRY(launch(scope, m.program, "copy_parts", m.blocks + (m.count - 1) / COPIED,
               ARGS(IDX(rows), IDX(m.blocks), BUF(m.begins), BUF(m.places), BUF(m.bases), BUF(from.cols),
                    BUF(e->iso ? NULL : from.values), IDX(parts->shift), BUF(e->offsets), BUF(e->cols),
                    BUF(e->iso ? NULL : e->values))));
    return parts->room ? count_late(scope, m.answer, NULL, e) : GrB_SUCCESS;
}
