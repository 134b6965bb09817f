/* A plan for exchanging a vector's entries. A rank's **ghosts** are the positions that it wants from their owners, and
 * what it **serves** are those that others want from it. */
#pragma once

#include "mpi/host.h"

typedef struct Halo Halo;

/* The workspace holds it, and must hold the ghosts' list as long. Rank r owns the positions from starts[r] on. */
GrB_Info new_halo(Workspace *w, clgb_Team team, const GrB_Index *starts, Places ghosts, Halo **halo);

/* Work that the device does while the entries travel; or afterwards, if an earlier rank has the same GPU. */
typedef struct {
    GrB_Info (*run)(Workspace *w, const void *state);
    const void *state;
} Meanwhile;

/* From each rank's part of a vector, makes a vector of its ghosts. */
GrB_Info halo_pull(Workspace *w, Halo *halo, GrB_Vector part, Meanwhile meanwhile, GrB_Vector *ghosts);
/* The way back: builds an empty part from the ghosts of all ranks, with `dup` where several have an entry. */
GrB_Info halo_push(Workspace *w, Halo *halo, GrB_Vector ghosts, GrB_BinaryOp dup, Meanwhile meanwhile, GrB_Vector part);
