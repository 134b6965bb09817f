/* Sorted arrays on the host, sent to the ranks that own their keys. Rank r owns the keys from starts[r] on. */
#pragma once

#include "mpi/team.h"

/* The items for each rank begin at `sent[rank]`, and those from it at `received[rank]`. */
typedef struct {
    clgb_Team team;
    GrB_Index *sent, *received;
} Shuffle;

/* How many of the sorted keys are below this one. */
GrB_Index count_below(const uint64_t *keys, GrB_Index count, uint64_t key);
/* Divides the keys up to `limit` so that each rank would get about as many items. */
GrB_Info new_balanced_starts(Workspace *w, clgb_Team team, const uint64_t *keys, GrB_Index count, uint64_t limit,
                             GrB_Index **starts);

GrB_Info plan_shuffle(Workspace *w, clgb_Team team, const uint64_t *keys, GrB_Index count, const GrB_Index *starts,
                      Shuffle *s);
/* The same, with every item for one rank. */
GrB_Info plan_delivery(Workspace *w, clgb_Team team, int rank, GrB_Index count, Shuffle *s);

static inline Shuffle reversed(Shuffle s) { return (Shuffle){s.team, s.received, s.sent}; }
static inline GrB_Index received_count(Shuffle s) { return s.received[s.team->size]; }

/* Gives what has arrived, in the order of the ranks. Counts may pass those of MPI's int. */
GrB_Info shuffle(Workspace *w, Shuffle s, const void *items, size_t item_size, void **arrived);
