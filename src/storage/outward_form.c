/* The form that an object has for SuiteSparse's programs, which is the one in which they get its arrays. */
#include "storage/outward_form.h"

#include "algebra/prelude.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

static GrB_Info values_differ(Scope *scope, const Entries *e, bool *differ) {
    Prelude prelude;
    Program *program;
    Buffer *answer;
    Status status;
    prelude_open(&prelude, e->wide);
    prelude_bytes(&prelude, "Item", e->type->size);
    TRY(program_get(scope, kernel_storage_outward_form, &prelude, &program));
    TRY(status_new(scope, tiles_of(e->count), &answer));
    TRY(launch(scope, program, "find_difference", tiles_of(e->count),
               ARGS(IDX(e->count), BUF(e->values), BUF(answer))));
    TRY(status_read(answer, &status));
    *differ = status.flags;
    return GrB_SUCCESS;
}

GrB_Info container_is_iso(Scope *scope, Container *container, bool *is_iso) {
    GrB_Index count;
    Store *store;
    bool differ = false;
    TRY(container_nvals(scope, container, &count));
    const Packing packing = packing_of(container);
    *is_iso = packing.iso;
    if (packing.format || count == 0) return GrB_SUCCESS;
    TRY(container_read_stored(scope, container, &store));
    Entries e = store->entries;
    *is_iso = e.iso;
    if (e.iso || packing.computed) return GrB_SUCCESS;
    if (e.present) TRY(convert_to_list(scope, &e, false));
    if (count > 1) TRY(values_differ(scope, &e, &differ));
    *is_iso = !differ;
    return GrB_SUCCESS;
}

GrB_Info container_hinted_format(Scope *scope, Container *container, int32_t *format) {
    GrB_Type type;
    GrB_Index nrows, ncols, count;
    TRY(container_nvals(scope, container, &count));
    shape_as_matrix(&container->object, &type, &nrows, &ncols);
    const Packing packing = packing_of(container);
    *format = packing.format ? packing.format : hinted_format(&container->hints, nrows, ncols, count);
    return GrB_SUCCESS;
}
