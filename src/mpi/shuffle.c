#include "mpi/shuffle.h"

enum { PIECE_BYTES = 1 << 20 };

GrB_Index count_below(const uint64_t *keys, GrB_Index count, uint64_t key) {
    GrB_Index low = 0;
    for (GrB_Index high = count; low < high;) {
        const GrB_Index middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t even_start(uint64_t total, size_t rank, size_t ranks) {
    return total / ranks * rank + total % ranks * rank / ranks;
}

/* All ranks' starts are bisected at once, a bit at a time, so nothing takes memory by the number of keys. */
GrB_Info new_balanced_starts(Workspace *w, clgb_Team team, const uint64_t *keys, GrB_Index count, uint64_t limit,
                             GrB_Index **starts) {
    const size_t ranks = (size_t)team->size;
    GrB_Index *start = *starts = new_array(w, 2 * ranks + 1, sizeof *start);
    if (!start) return GrB_OUT_OF_MEMORY;
    uint64_t *below = start + ranks + 1;
    uint64_t total = count;
    TRY(combine(team, MPI_SUM, &total, 1));
    for (uint64_t bit = (uint64_t)INT64_MAX + 1; bit > 0 && total > 0; bit /= 2) {
        if (bit > limit) continue;
        for (size_t rank = 0; rank < ranks; rank++) below[rank] = count_below(keys, count, start[rank] | bit);
        TRY_MPI(MPI_Allreduce(MPI_IN_PLACE, below, team->size, MPI_UINT64_T, MPI_SUM, team->comm));
        for (size_t rank = 1; rank < ranks; rank++)
            if ((start[rank] | bit) <= limit && below[rank] <= even_start(total, rank, ranks)) start[rank] |= bit;
    }
    for (size_t rank = 1; rank < ranks && total == 0; rank++) start[rank] = even_start(limit, rank, ranks);
    start[ranks] = limit;
    return GrB_SUCCESS;
}

static GrB_Info new_shuffle(Workspace *w, clgb_Team team, Shuffle *s) {
    const size_t room = (size_t)team->size + 1;
    GrB_Index *offsets = new_array(w, 2 * room, sizeof *offsets);
    if (!offsets) return GrB_OUT_OF_MEMORY;
    *s = (Shuffle){team, offsets, offsets + room};
    return GrB_SUCCESS;
}

static GrB_Info tell_counts(Shuffle s) {
    const int ranks = s.team->size;
    for (int rank = 0; rank < ranks; rank++) s.received[rank + 1] = s.sent[rank + 1] - s.sent[rank];
    TRY(agree(s.team));
    TRY_MPI(MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, s.received + 1, 1, MPI_UINT64_T, s.team->comm));
    for (int rank = 0; rank < ranks; rank++) s.received[rank + 1] += s.received[rank];
    return GrB_SUCCESS;
}

GrB_Info plan_shuffle(Workspace *w, clgb_Team team, const uint64_t *keys, GrB_Index count, const GrB_Index *starts,
                      Shuffle *s) {
    TRY(new_shuffle(w, team, s));
    for (int rank = 1; rank < team->size; rank++) s->sent[rank] = count_below(keys, count, starts[rank]);
    s->sent[team->size] = count;
    return tell_counts(*s);
}

GrB_Info plan_delivery(Workspace *w, clgb_Team team, int rank, GrB_Index count, Shuffle *s) {
    TRY(new_shuffle(w, team, s));
    while (rank < team->size) s->sent[++rank] = count;
    return tell_counts(*s);
}

static int piece_of(size_t begin, size_t end) { return end - begin < PIECE_BYTES ? (int)(end - begin) : PIECE_BYTES; }

/* MPI_Alltoallv counts in ints, so this goes round the ranks, in pieces. */
GrB_Info shuffle(Workspace *w, Shuffle s, const void *items, size_t item_size, void **arrived) {
    const clgb_Team team = s.team;
    if (!(*arrived = new_array(w, received_count(s), item_size))) return GrB_OUT_OF_MEMORY;
    TRY(agree(team));
    for (int step = 0; step < team->size; step++) {
        const int to = (team->rank + step) % team->size;
        const int from = (team->rank + team->size - step) % team->size;
        for (size_t out = s.sent[to] * item_size, in = s.received[from] * item_size;;) {
            const int leaving = piece_of(out, s.sent[to + 1] * item_size);
            const int coming = piece_of(in, s.received[from + 1] * item_size);
            if (!leaving && !coming) break;
            TRY_MPI(MPI_Sendrecv(leaving ? (const char *)items + out : NULL, leaving, MPI_BYTE,
                                 leaving ? to : MPI_PROC_NULL, 0, (char *)*arrived + in, coming, MPI_BYTE,
                                 coming ? from : MPI_PROC_NULL, 0, team->comm, MPI_STATUS_IGNORE));
            out += (size_t)leaving, in += (size_t)coming;
        }
    }
    return GrB_SUCCESS;
}
