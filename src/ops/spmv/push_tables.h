/* Zeroed words that a matrix's pushes keep between them, and leave as they found them but for the set that each used.
 */
#pragma once

#include "storage/pattern.h"

typedef struct {
    Shared shared;
    Buffer *words;
    uint64_t count;
    uint64_t stale_at, stale_words; /* the set that the last push used */
    atomic_bool is_taken;           /* and stays so if a call fails midway */
    atomic_bool has_met_long_chain; /* from then on, a push is counted at once, so that it may give up */
} Tables;

/* The pattern's, unless they have fewer words than `least`, or are in use. New ones have `count`. The scope holds them.
 */
GrB_Info take_tables(Scope *scope, Pattern *pattern, CacheKind kind, uint64_t least, uint64_t count, Tables **tables);

static inline void return_tables(Tables *tables, uint64_t used_at, uint64_t used_words) {
    tables->stale_at = used_at;
    tables->stale_words = used_words;
    tables->is_taken = false;
}
