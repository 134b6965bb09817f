/* A full vector sends only its values. Any other sends its entries with their positions, after their counts. */
#include "mpi/halo.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_RUNS = 2 }; /* each is a wait, and more are slower than gathering them */

/* The positions that are shared with each neighbour are a stretch of one vector. */
typedef struct {
    int total;
    int *lengths, *starts;
    int *counts;          /* of the entries in each stretch, this time */
    GrB_Index *positions; /* room for all */
    uint32_t *offsets;    /* the same, within the stretches */
    void *values;
} Side;

struct Halo {
    clgb_Team team;
    MPI_Comm comm;
    int neighbours;
    int *ranks;
    Side ghosts, served;
    GrB_Vector served_at;
    GrB_Index *run_starts; /* if it serves each neighbour a run of positions, as on a mesh; otherwise NULL */
    MPI_Datatype value;
    size_t value_size;
};

static void release_halo(void *object) {
    Halo *halo = object;
    if (halo->comm != MPI_COMM_NULL) MPI_Comm_free(&halo->comm);
    if (halo->value != MPI_DATATYPE_NULL) MPI_Type_free(&halo->value);
    free(halo->ghosts.values);
    free(halo->served.values);
}

static GrB_Info new_side(Workspace *w, const Halo *halo, const GrB_Index *starts, Side *side) {
    const GrB_Index total = starts[halo->team->size];
    const size_t neighbours = (size_t)halo->neighbours;
    if (total > INT_MAX)
        return clgb_fail(GrB_INVALID_VALUE,
                         "%s: one rank would exchange %" PRIu64
                         " entries of a vector, and MPI counts to 2^31; use more ranks",
                         w->call, total);
    side->total = (int)total;
    side->lengths = new_array(w, 4 * neighbours, sizeof(int));
    side->positions = new_array(w, total, sizeof *side->positions);
    side->offsets = new_array(w, total, sizeof *side->offsets);
    if (!side->lengths || !side->positions || !side->offsets) return GrB_OUT_OF_MEMORY;
    side->starts = side->lengths + neighbours;
    side->counts = side->starts + neighbours; /* and then where those entries begin */
    for (size_t i = 0; i < neighbours; i++) {
        side->starts[i] = (int)starts[halo->ranks[i]];
        side->lengths[i] = (int)starts[halo->ranks[i] + 1] - side->starts[i];
    }
    return GrB_SUCCESS;
}

static GrB_Info find_runs(Workspace *w, Halo *halo, const GrB_Index *served_at) {
    if (halo->neighbours > MOST_RUNS) return GrB_SUCCESS;
    GrB_Index *starts = new_array(w, (size_t)halo->neighbours, sizeof *starts);
    if (!starts) return GrB_OUT_OF_MEMORY;
    for (int i = 0; i < halo->neighbours; i++) {
        const GrB_Index *run = served_at + halo->served.starts[i];
        const GrB_Index length = (GrB_Index)halo->served.lengths[i];
        if (length > 0 && run[length - 1] - (starts[i] = run[0]) >= length) return GrB_SUCCESS;
    }
    halo->run_starts = starts;
    return GrB_SUCCESS;
}

/* Neighbours are mutual, so one communicator serves both ways. */
GrB_Info new_halo(Workspace *w, clgb_Team team, const GrB_Index *starts, Places ghosts, Halo **result) {
    Halo *halo = *result = new_array(w, 1, sizeof *halo);
    Shuffle requests;
    void *requested;
    if (!halo) return GrB_OUT_OF_MEMORY;
    *halo = (Halo){.team = team, .comm = MPI_COMM_NULL, .value = MPI_DATATYPE_NULL};
    TRY(hold_other(w, halo, release_halo));
    if (!(halo->ranks = new_array(w, (size_t)team->size, sizeof *halo->ranks))) return GrB_OUT_OF_MEMORY;
    TRY(plan_shuffle(w, team, ghosts.listed, ghosts.length, starts, &requests));
    TRY(shuffle(w, requests, ghosts.listed, sizeof *ghosts.listed, &requested));
    for (int rank = 0; rank < team->size; rank++)
        if (requests.sent[rank + 1] > requests.sent[rank] || requests.received[rank + 1] > requests.received[rank])
            halo->ranks[halo->neighbours++] = rank;
    TRY(new_side(w, halo, requests.sent, &halo->ghosts));
    TRY(new_side(w, halo, requests.received, &halo->served));
    for (int k = 0; k < halo->served.total; k++) ((GrB_Index *)requested)[k] -= starts[team->rank];
    TRY(new_vector_of(w, GrB_UINT64, received_count(requests), NULL, requested, 0, &halo->served_at));
    TRY(find_runs(w, halo, requested));
    TRY(agree(team));
    return check_mpi(MPI_Dist_graph_create_adjacent(team->comm, halo->neighbours, halo->ranks, halo->served.lengths,
                                                    halo->neighbours, halo->ranks, halo->ghosts.lengths, MPI_INFO_NULL,
                                                    0, &halo->comm));
}

static GrB_Info make_room(const Workspace *w, Halo *halo, size_t value_size) {
    if (value_size == halo->value_size) return GrB_SUCCESS;
    halo->value_size = 0;
    Side *const sides[] = {&halo->ghosts, &halo->served};
    for (size_t i = 0; i < 2; i++) {
        free(sides[i]->values);
        sides[i]->values = calloc((size_t)sides[i]->total + 1, value_size);
        if (!sides[i]->values) return clgb_fail(GrB_OUT_OF_MEMORY, "%s: the host is out of memory", w->call);
    }
    if (halo->value != MPI_DATATYPE_NULL) TRY_MPI(MPI_Type_free(&halo->value));
    TRY_MPI(MPI_Type_contiguous((int)value_size, MPI_BYTE, &halo->value));
    TRY_MPI(MPI_Type_commit(&halo->value));
    halo->value_size = value_size;
    return GrB_SUCCESS;
}

/* Returns their total. */
static int add_up_counts(const Halo *halo, const Side *side) {
    int total = 0;
    for (int i = 0; i < halo->neighbours; total += side->counts[i++]) side->counts[halo->neighbours + i] = total;
    return total;
}

static void split_into_stretches(const Halo *halo, const Side *from, int count) {
    for (int i = 0, k = 0; i < halo->neighbours; i++)
        for (from->counts[i] = 0; k < count; k++, from->counts[i]++) {
            const GrB_Index offset =
                (count == from->total ? (GrB_Index)k : from->positions[k]) - (GrB_Index)from->starts[i];
            if (offset >= (GrB_Index)from->lengths[i]) break;
            from->offsets[k] = (uint32_t)offset;
        }
    add_up_counts(halo, from);
}

static void join_stretches(const Halo *halo, const Side *to) {
    for (int i = 0, k = 0; i < halo->neighbours; i++)
        for (const int end = k + to->counts[i]; k < end; k++)
            to->positions[k] = (GrB_Index)to->starts[i] + to->offsets[k];
}

static void note_traffic(const Halo *halo, const int *counts, size_t item_size) {
    for (int i = 0; i < halo->neighbours; i++) {
        const size_t count = halo->ranks[i] == halo->team->rank ? 0 : counts ? (size_t)counts[i] : 1;
        halo->team->messages += count > 0;
        halo->team->bytes += count * item_size;
    }
}

static GrB_Info send_values(const Halo *halo, const Side *from, const Side *to, MPI_Request *requests) {
    note_traffic(halo, from->lengths, halo->value_size);
    return check_mpi(MPI_Ineighbor_alltoallv(from->values, from->lengths, from->starts, halo->value, to->values,
                                             to->lengths, to->starts, halo->value, halo->comm, requests));
}

static GrB_Info send_entries(const Halo *halo, const Side *from, const Side *to, int *arriving, MPI_Request *requests) {
    const int *sent_at = from->counts + halo->neighbours;
    const int *received_at = to->counts + halo->neighbours;
    note_traffic(halo, NULL, sizeof *from->counts);
    note_traffic(halo, from->counts, halo->value_size);
    note_traffic(halo, from->counts, sizeof *from->offsets);
    TRY_MPI(MPI_Neighbor_alltoall(from->counts, 1, MPI_INT, to->counts, 1, MPI_INT, halo->comm));
    *arriving = add_up_counts(halo, to);
    TRY_MPI(MPI_Ineighbor_alltoallv(from->values, from->counts, sent_at, halo->value, to->values, to->counts,
                                    received_at, halo->value, halo->comm, &requests[0]));
    return check_mpi(MPI_Ineighbor_alltoallv(from->offsets, from->counts, sent_at, MPI_UINT32_T, to->offsets,
                                             to->counts, received_at, MPI_UINT32_T, halo->comm, &requests[1]));
}

static GrB_Info download_all(const Workspace *w, Halo *halo, const Side *from, GrB_Vector leaving, GrB_Index *count) {
    GrB_Type type;
    TRY(GxB_Vector_type(&type, leaving));
    TRY(make_room(w, halo, size_of(type)));
    TRY(GrB_Vector_nvals(count, leaving));
    return download_vector(leaving, *count, *count == (GrB_Index)from->total ? NULL : from->positions, from->values);
}

/* Runs of a full part leave as they are, with no kernel. */
static GrB_Info download_served(Workspace *w, Halo *halo, GrB_Vector part, GrB_Type type, GrB_Index *count) {
    const Side *served = &halo->served;
    GrB_Index size;
    GrB_Vector gathered;
    TRY(GrB_Vector_size(&size, part));
    if (halo->run_starts) TRY(GrB_Vector_nvals(count, part));
    if (halo->run_starts && *count == size) {
        *count = (GrB_Index)served->total;
        TRY(make_room(w, halo, size_of(type)));
        for (int i = 0; i < halo->neighbours; i++)
            TRY(clgb_Vector_download((char *)served->values + (size_t)served->starts[i] * halo->value_size, part,
                                     halo->run_starts[i], (GrB_Index)served->lengths[i]));
        return GrB_SUCCESS;
    }
    TRY(new_vector_of_size(w, type, (GrB_Index)served->total, &gathered));
    TRY(clgb_Vector_gather(gathered, NULL, NULL, part, halo->served_at, NULL));
    return download_all(w, halo, served, gathered, count);
}

/* `from` has `count` entries of this type. */
static GrB_Info exchange(Workspace *w, Halo *halo, const Side *from, const Side *to, GrB_Type type, GrB_Index count,
                         Meanwhile meanwhile, GrB_Vector *arrived) {
    MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    int arriving = to->total;
    bool are_full = count == (GrB_Index)from->total;
    /* A shared GPU passes to another rank at every pause, and that takes as long as the exchange. So only its first
     * rank works meanwhile. */
    const bool goes_last = halo->team->shares_gpu;
    if (meanwhile.run && !goes_last) TRY(meanwhile.run(w, meanwhile.state));
    TRY(agree_whether(halo->team, &are_full));
    if (!are_full) split_into_stretches(halo, from, (int)count);
    TRY(are_full ? send_values(halo, from, to, requests) : send_entries(halo, from, to, &arriving, requests));
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it knows no neighbourhood call */
    const int waited = MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    TRY_MPI(waited);
    if (arriving < to->total) join_stretches(halo, to);
    TRY(new_vector_of(w, type, (GrB_Index)to->total, arriving < to->total ? to->positions : NULL, to->values,
                      (GrB_Index)arriving, arrived));
    return meanwhile.run && goes_last ? meanwhile.run(w, meanwhile.state) : GrB_SUCCESS;
}

GrB_Info halo_pull(Workspace *w, Halo *halo, GrB_Vector part, Meanwhile meanwhile, GrB_Vector *ghosts) {
    GrB_Type type;
    GrB_Index count = 0;
    TRY(GxB_Vector_type(&type, part));
    TRY(download_served(w, halo, part, type, &count));
    return exchange(w, halo, &halo->served, &halo->ghosts, type, count, meanwhile, ghosts);
}

GrB_Info halo_push(Workspace *w, Halo *halo, GrB_Vector ghosts, GrB_BinaryOp dup, Meanwhile meanwhile,
                   GrB_Vector part) {
    GrB_Type type;
    GrB_Index count = 0;
    GrB_Vector served;
    TRY(GxB_Vector_type(&type, ghosts));
    TRY(download_all(w, halo, &halo->ghosts, ghosts, &count));
    TRY(exchange(w, halo, &halo->ghosts, &halo->served, type, count, meanwhile, &served));
    return clgb_Vector_build_from(part, halo->served_at, served, dup);
}
