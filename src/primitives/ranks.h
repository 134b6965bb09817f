/* The ranks of the keys 0, 1, 2 ... among sorted items, which turn rows into offsets and back. */
#pragma once

#include "primitives/entries.h"

/* The rank of k is the number of items below it. With one `skipped`, it is the number of the others that are at most k:
 * the row of entry k, if they are offsets. */
typedef struct {
    bool wide;
    uint64_t keys;
    const Buffer *sorted;
    uint64_t skipped, length; /* the length leaves out what is skipped */
} Ranking;

static inline Ranking rows_of_entries(const Entries *csr) {
    return (Ranking){csr->wide, csr->count, csr->offsets, 1, csr->nrows};
}

GrB_Info rank_keys(Scope *scope, Ranking ranking, Buffer **ranks);

/* For a kernel that ranks its own tile (kernels/primitives/tile_ranks.cl). It may give NULL. */
GrB_Info find_spans(Scope *scope, Ranking ranking, Buffer **spans);
