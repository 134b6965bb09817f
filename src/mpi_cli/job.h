/* clgb-mpi: the files of clgb that are the same for any number of processes, and these two. */
#pragma once

#include "cli/question.h"

#include <clgraphblas_mpi.h>

/* The whole program runs inside one clgb_Team_begin, so a rank that quits takes the others with it. */
extern clgb_Team team;
extern int rank, ranks;

/* Comes before a direct use of MPI, in which a rank that has quit would be missed. */
void check_team(void);
