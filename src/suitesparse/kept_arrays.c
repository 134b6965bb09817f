#include "suitesparse/kept_arrays.h"

#include "runtime/allocator.h"

#include <stdlib.h>

static void kept_destroy(void *object) {
    KeptArrays *kept = object;
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++)
        if (kept->arrays[array]) kept->free(kept->arrays[array]);
    free(kept);
}

/* The other formats have several spellings of the same entries. */
GrB_Info kept_arrays_new(Scope *scope, const Packed *p, KeptArrays **result) {
    *result = NULL;
    if (!(p->format & (GxB_SPARSE | GxB_FULL)) || packed_length(p, VALUES) == 0) return GrB_SUCCESS;
    KeptArrays *kept = *result = scope_new(scope, sizeof *kept, kept_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    kept->format = p->format;
    kept->by_col = p->by_col;
    kept->iso = p->iso;
    kept->count = p->count;
    kept->free = program_allocator.free;
    return GrB_SUCCESS;
}

GrB_Info find_kept_arrays(Scope *scope, Container *object, const Packed *wanted, KeptArrays **result) {
    KeptArrays *kept = object->kept_arrays;
    const bool serves = kept && !object->pending.count && !object->delta && kept->format == wanted->format &&
                        kept->by_col == wanted->by_col && (wanted->iso || !kept->iso);
    *result = serves ? kept : NULL;
    return serves ? scope_hold(scope, retain(kept)) : GrB_SUCCESS;
}
