/* How ranks fail together. Each communication begins with an agreement that no rank has failed, and so does the end of
 * each public call. A rank that fails goes straight to that end, where it meets the others at their next agreement. So
 * any step can simply return its error. */
#pragma once

#include "algorithms/workspace.h"

#include <clgraphblas_mpi.h>

enum { MESSAGE_BYTES = 2048 };

struct clgb_Team_opaque {
    MPI_Comm comm;
    int rank, size, local_rank;
    bool shares_gpu; /* with an earlier rank, as far as it knows */
    int depth;       /* of calls that have begun */
    struct {
        GrB_Info info;
        char message[MESSAGE_BYTES];
    } failure; /* once it is agreed, until the outermost call ends */
    uint64_t messages, bytes;
};

/* MPI returns errors only if the caller's communicator asks for that. */
GrB_Info check_mpi(int code);
#define TRY_MPI(call) TRY(check_mpi(call))

#define REQUIRE(w, pointer, what)                                                                                      \
    if (!(pointer)) return clgb_fail(GrB_NULL_POINTER, "%s: %s is NULL", (w)->call, what)

/* The body of a public function, whose `steps` have the workspace `w`. `undo` frees its outputs after a failure. */
#define RETURN_AGREED(team, steps, undo)                                                                               \
    const clgb_Team its_team = (team);                                                                                 \
    Workspace w = {.call = __func__};                                                                                  \
    REQUIRE(&w, its_team, "the team or the matrix");                                                                   \
    clgb_Team_begin(its_team);                                                                                         \
    const GrB_Info agreed = workspace_close(&w, clgb_Team_end(its_team, steps));                                       \
    if (agreed < GrB_SUCCESS) (void)(undo);                                                                            \
    return agreed

GrB_Info agree(clgb_Team team);
/* The same, and `holds` stays true only if it is so on every rank. */
GrB_Info agree_whether(clgb_Team team, bool *holds);
/* Replaces each value by the result over all ranks. */
GrB_Info combine(clgb_Team team, MPI_Op op, uint64_t *values, int count);
/* Where each rank's items would start if all were in a row, and their total after that. */
GrB_Info new_starts(Workspace *w, clgb_Team team, GrB_Index count, GrB_Index **starts);
