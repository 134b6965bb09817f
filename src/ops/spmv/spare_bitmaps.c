#include "ops/spmv/spare_bitmaps.h"

#include <stdlib.h>

typedef struct {
    Shared shared;
    Buffer *original;
    Buffer *older, *newer; /* the output mostly still has the second */
} Spares;

static void spares_destroy(void *object) {
    Spares *spares = object;
    release(spares->original);
    release(spares->older);
    release(spares->newer);
    free(spares);
}

GrB_Info spare_bitmap(Scope *scope, Delta *delta, uint64_t rows, Buffer **bitmap) {
    static const Spares none = {0};
    void *taken;
    TRY(caches_take(scope, &delta->caches, CACHE_SPARE_BITMAPS, &taken));
    const Spares *last = taken && ((Spares *)taken)->original == *bitmap ? taken : &none;
    Spares *next = scope_new(scope, sizeof *next, spares_destroy);
    if (!next) return GrB_OUT_OF_MEMORY;
    next->original = retain(*bitmap);
    next->older = retain(last->newer);
    if (last->older && references_to(last->older) == 1)
        *bitmap = last->older;
    else
        TRY(buffer_copy(scope, next->original, rows, 1, bitmap));
    next->newer = retain(*bitmap);
    return caches_keep(scope, &delta->caches, CACHE_SPARE_BITMAPS, next);
}
