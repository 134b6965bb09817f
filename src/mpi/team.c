#include "mpi/team.h"

#include <stdlib.h>
#include <string.h>

GrB_Info check_mpi(int code) {
    char reason[MPI_MAX_ERROR_STRING] = "";
    int length;
    if (code == MPI_SUCCESS) return GrB_SUCCESS;
    MPI_Error_string(code, reason, &length);
    return clgb_fail(GrB_PANIC, "MPI failed: %s", reason);
}

static GrB_Info settle(clgb_Team team, GrB_Info info, bool *holds) {
    if (team->failure.info == GrB_SUCCESS) {
        int least[2] = {info < GrB_SUCCESS ? team->rank : team->size, *holds};
        if (team->size > 1) TRY_MPI(MPI_Allreduce(MPI_IN_PLACE, least, 2, MPI_INT, MPI_MIN, team->comm));
        *holds = least[1];
        if (least[0] == team->size) return info;
        team->failure.info = info;
        snprintf(team->failure.message, MESSAGE_BYTES, "%.*s (on rank %d)", MESSAGE_BYTES - 32, clgb_last_error(),
                 team->rank);
        TRY_MPI(MPI_Bcast(&team->failure, sizeof team->failure, MPI_BYTE, least[0], team->comm));
    }
    return clgb_fail(team->failure.info, "%s", team->failure.message);
}

GrB_Info agree_whether(clgb_Team team, bool *holds) { return settle(team, GrB_SUCCESS, holds); }

GrB_Info agree(clgb_Team team) { return agree_whether(team, &(bool){true}); }

GrB_Info clgb_Team_agree(clgb_Team team) { RETURN_AGREED(team, agree(team), 0); }

void clgb_Team_begin(clgb_Team team) {
    if (team) team->depth++;
}

/* Inside another call, a success needs no agreement of its own. */
GrB_Info clgb_Team_end(clgb_Team team, GrB_Info info) {
    if (!team || team->depth == 0) return clgb_fail(GrB_INVALID_VALUE, "%s: nothing has begun on that team", __func__);
    const bool is_outermost = --team->depth == 0;
    if (is_outermost || info < GrB_SUCCESS || team->failure.info) info = settle(team, info, &(bool){true});
    if (is_outermost) team->failure.info = GrB_SUCCESS;
    return info;
}

GrB_Info combine(clgb_Team team, MPI_Op op, uint64_t *values, int count) {
    TRY(agree(team));
    return check_mpi(MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_UINT64_T, op, team->comm));
}

GrB_Info new_starts(Workspace *w, clgb_Team team, GrB_Index count, GrB_Index **starts) {
    if (!(*starts = new_array(w, (size_t)team->size + 1, sizeof **starts))) return GrB_OUT_OF_MEMORY;
    TRY(agree(team));
    TRY_MPI(MPI_Allgather(&count, 1, MPI_UINT64_T, *starts + 1, 1, MPI_UINT64_T, team->comm));
    for (int rank = 0; rank < team->size; rank++) (*starts)[rank + 1] += (*starts)[rank];
    return GrB_SUCCESS;
}

static GrB_Info find_places(clgb_Team team) {
    MPI_Comm machine;
    TRY_MPI(MPI_Comm_rank(team->comm, &team->rank));
    TRY_MPI(MPI_Comm_size(team->comm, &team->size));
    TRY_MPI(MPI_Comm_split_type(team->comm, MPI_COMM_TYPE_SHARED, team->rank, MPI_INFO_NULL, &machine));
    TRY_MPI(MPI_Comm_rank(machine, &team->local_rank));
    return check_mpi(MPI_Comm_free(&machine));
}

GrB_Info clgb_Team_new(clgb_Team *team, MPI_Comm comm) {
    struct clgb_Team_opaque made = {0};
    int is_running = 0;
    if (!team) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    *team = NULL;
    MPI_Initialized(&is_running);
    if (!is_running || comm == MPI_COMM_NULL)
        return clgb_fail(GrB_INVALID_VALUE, "%s: call MPI_Init first, and give a communicator", __func__);
    TRY_MPI(MPI_Comm_dup(comm, &made.comm));
    clgb_Team kept = malloc(sizeof *kept);
    GrB_Info info = find_places(&made);
    if (info == GrB_SUCCESS)
        info = settle(&made, kept ? GrB_SUCCESS : clgb_fail(GrB_OUT_OF_MEMORY, "the host is out of memory"),
                      &(bool){true});
    if (info == GrB_SUCCESS && kept) {
        *kept = made;
        *team = kept;
    } else {
        MPI_Comm_free(&made.comm);
        free(kept);
    }
    return info;
}

static GrB_Info find_if_shared(Workspace *w, clgb_Team team) {
    clgb_DeviceInfo own;
    size_t count;
    int alike = 0;
    TRY(clgb_Context_describe(NULL, &own, NULL, NULL));
    TRY(clgb_Device_list(NULL, 0, &count));
    clgb_DeviceInfo *devices = new_array(w, count, sizeof *devices);
    if (!devices) return GrB_OUT_OF_MEMORY;
    TRY(clgb_Device_list(devices, count, &(size_t){0}));
    for (size_t i = 0; i < count; i++) alike += devices[i].is_gpu && strcmp(devices[i].platform, own.platform) == 0;
    team->shares_gpu = own.is_gpu && team->local_rank >= alike;
    return GrB_SUCCESS;
}

static GrB_Info start(Workspace *w, clgb_Team team, GrB_Mode mode, bool *has_started) {
    clgb_Context context;
    TRY(clgb_Context_nth(&context, (size_t)team->local_rank));
    const GrB_Info info = clgb_init(mode, context);
    *has_started = info == GrB_SUCCESS;
    clgb_Context_free(&context);
    return info == GrB_SUCCESS ? find_if_shared(w, team) : info;
}

GrB_Info clgb_Team_init(clgb_Team team, GrB_Mode mode) {
    bool has_started = false;
    RETURN_AGREED(team, start(&w, team, mode, &has_started), has_started && GrB_finalize());
}

GrB_Info clgb_Team_describe(clgb_TeamInfo *info, clgb_Team team) {
    if (!info || !team) return clgb_fail(GrB_NULL_POINTER, "%s: an argument is NULL", __func__);
    *info = (clgb_TeamInfo){team->rank, team->size, team->messages, team->bytes};
    return GrB_SUCCESS;
}

GrB_Info clgb_Team_free(clgb_Team *team) {
    if (!team || !*team) return GrB_SUCCESS;
    const int code = MPI_Comm_free(&(*team)->comm);
    free(*team);
    *team = NULL;
    return check_mpi(code);
}
