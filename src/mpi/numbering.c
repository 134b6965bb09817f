/* Each key goes to the rank that owns its range, which answers with its row. */
#include "mpi/numbering.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static GrB_Index sort_distinct(uint64_t *keys, GrB_Index count) {
    GrB_Index kept = 1;
    while (kept < count && keys[kept - 1] < keys[kept]) kept++;
    if (kept >= count) return count;
    qsort(keys, count, sizeof *keys, compare_keys);
    kept = 1;
    for (GrB_Index k = 1; k < count; k++)
        if (keys[k] != keys[kept - 1]) keys[kept++] = keys[k];
    return kept;
}

GrB_Info number_keys(Workspace *w, clgb_Team team, Numbering *n) {
    GrB_Index *ranges;
    GrB_Index *starts;
    Shuffle asking;
    void *arrived;
    n->count = sort_distinct(n->keys, n->count);
    TRY(new_balanced_starts(w, team, n->keys, n->count, UINT64_MAX, &ranges));
    TRY(plan_shuffle(w, team, n->keys, n->count, ranges, &asking));
    TRY(shuffle(w, asking, n->keys, sizeof *n->keys, &arrived));
    uint64_t *asked = arrived;
    const GrB_Index count = received_count(asking);
    if (!(n->listed = new_array(w, count, sizeof *n->listed))) return GrB_OUT_OF_MEMORY;
    n->listed_count = sort_distinct(memcpy(n->listed, asked, count * sizeof *asked), count);
    TRY(new_starts(w, team, n->listed_count, &starts));
    n->total = starts[team->size];
    for (GrB_Index k = 0; k < count; k++)
        asked[k] = starts[team->rank] + count_below(n->listed, n->listed_count, asked[k]);
    TRY(shuffle(w, reversed(asking), asked, sizeof *asked, &arrived));
    n->rows = arrived;
    return GrB_SUCCESS;
}
