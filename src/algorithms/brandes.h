/* Two forms of Brandes's method, for a batch of sources at a time. Each adds their dependencies to the scores. */
#pragma once

#include "steps.h"

typedef struct {
    const GrB_Index *sources; /* of all batches; or NULL for every vertex */
    GrB_Index size, done, total;
    bool has_changed_scores;
} Batch;

static inline GrB_Index source_in(const Batch *b, GrB_Index k) {
    return b->sources ? b->sources[b->done + k] : b->done + k;
}

/* In a small world. `loops` is the graph with a self-loop at every vertex. It gives up, with the scores as they were,
 * if the searches turn out to be deep. */
GrB_Info add_shallow_batch(Workspace *w, Batch *b, GrB_Matrix loops, GrB_Vector scores);
/* On any graph. */
GrB_Info add_deep_batch(Workspace *w, Batch *b, GrB_Vector scores);
