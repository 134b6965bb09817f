/* Rows for the vertex numbers that the ranks have met: in rising order, and with no gaps. */
#pragma once

#include "mpi/host.h"

typedef struct {
    uint64_t *keys; /* this rank's, in any order and with repeats; then sorted, and each once */
    GrB_Index count;
    /* It sets these: */
    GrB_Index *rows; /* of those keys */
    GrB_Index total;
    uint64_t *listed; /* this rank's part of the list of all keys */
    GrB_Index listed_count;
} Numbering;

GrB_Info number_keys(Workspace *w, clgb_Team team, Numbering *n);
