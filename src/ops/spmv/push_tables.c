#include "ops/spmv/push_tables.h"

#include <stdlib.h>

static void tables_destroy(void *object) {
    release(((Tables *)object)->words);
    free(object);
}

GrB_Info take_tables(Scope *scope, Pattern *pattern, CacheKind kind, uint64_t least, uint64_t count, Tables **tables) {
    void *cached;
    Buffer *words;
    TRY(caches_find(scope, &pattern->caches, kind, &cached));
    *tables = cached;
    if (*tables && (*tables)->count >= least && !atomic_exchange(&(*tables)->is_taken, true)) return GrB_SUCCESS;
    TRY(buffer_new_zeroed(scope, count, sizeof(uint32_t), &words));
    *tables = scope_new(scope, sizeof **tables, tables_destroy);
    if (!*tables) return GrB_OUT_OF_MEMORY;
    (*tables)->words = retain(words);
    (*tables)->count = count;
    (*tables)->is_taken = true;
    (*tables)->has_met_long_chain = cached && ((Tables *)cached)->has_met_long_chain;
    caches_replace(scope, &pattern->caches, kind, *tables);
    return GrB_SUCCESS;
}
