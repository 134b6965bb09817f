/* The ranks write their stretches of a temporary file through MPI-IO, and rank 0 renames it once all have succeeded. */
#include "mpi/matrix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 30 };

static char temporary[PATH_MAX];
static volatile sig_atomic_t has_temporary;

void clgb_Team_abandon_write(void) {
    if (has_temporary) unlink(temporary);
    has_temporary = false;
}

static GrB_Info cannot_write(const char *path) {
    return clgb_fail(GrB_INVALID_VALUE, "cannot write %s: %s", path, strerror(errno));
}

static GrB_Info pass_on(Workspace *w, clgb_Team team, int sender, const void *bytes, size_t length, const char *path) {
    Shuffle s;
    void *arrived;
    TRY(plan_delivery(w, team, 0, team->rank == sender ? length : 0, &s));
    TRY(shuffle(w, s, bytes, 1, &arrived));
    return team->rank == 0 ? clgb_File_write(path, arrived, received_count(s)) : GrB_SUCCESS;
}

static void close_stream(void *stream) { fclose(stream); }

/* Its reader would take the gap between two ranks' bytes for the end. */
static GrB_Info hold_pipe_open(Workspace *w, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISFIFO(status.st_mode)) return GrB_SUCCESS;
    FILE *stream = fopen(path, "a");
    return stream ? hold_other(w, stream, close_stream) : cannot_write(path);
}

static GrB_Info write_in_turn(Workspace *w, const char *path, const void *bytes, size_t length, clgb_Team team) {
    fflush(stdout); /* what the program has printed comes first */
    if (team->rank == 0) TRY(hold_pipe_open(w, path));
    for (int sender = 0; sender < team->size; sender++)
        TRY_NESTED(w, pass_on(&inner, team, sender, bytes, length, path));
    return GrB_SUCCESS;
}

/* Beside the file that a link leads to, and with its permissions. */
static GrB_Info create_temporary(const char *path, char target[PATH_MAX]) {
    struct stat old;
    if (!realpath(path, target)) snprintf(target, PATH_MAX, "%s", path);
    const bool exists = stat(target, &old) == 0;
    errno = ENAMETOOLONG;
    if (snprintf(temporary, sizeof temporary, "%s.%ld.part", target, (long)getpid()) >= PATH_MAX)
        return cannot_write(path);
    if (exists && access(target, W_OK) != 0) return cannot_write(path);
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return cannot_write(path);
    has_temporary = true;
    if (exists) fchmod(descriptor, old.st_mode & 0777);
    return close(descriptor) == 0 ? GrB_SUCCESS : cannot_write(path);
}

static GrB_Info write_stretch(MPI_File file, const char *bytes, size_t length, GrB_Index start) {
    for (size_t done = 0; done < length; done += PIECE_BYTES) {
        const int piece = length - done < PIECE_BYTES ? (int)(length - done) : PIECE_BYTES;
        MPI_Status status;
        int written;
        TRY_MPI(MPI_File_write_at(file, (MPI_Offset)(start + done), bytes + done, piece, MPI_BYTE, &status));
        TRY_MPI(MPI_Get_count(&status, MPI_BYTE, &written));
        if (written != piece) return clgb_fail(GrB_INVALID_VALUE, "only a part was written; is the disk full?");
    }
    return check_mpi(MPI_File_sync(file));
}

/* Each rank opens the file by itself, so that one's failure leaves no other waiting. */
static GrB_Info write_side_by_side(Workspace *w, const char *path, const void *bytes, size_t length, clgb_Team team) {
    char target[PATH_MAX] = "";
    char reason[MESSAGE_BYTES];
    GrB_Index *starts;
    MPI_File file;
    if (team->rank == 0) TRY(create_temporary(path, target));
    TRY(new_starts(w, team, length, &starts));
    TRY_MPI(MPI_Bcast(temporary, PATH_MAX, MPI_CHAR, 0, team->comm));
    has_temporary = true;
    GrB_Info info = check_mpi(MPI_File_open(MPI_COMM_SELF, temporary, MPI_MODE_WRONLY, MPI_INFO_NULL, &file));
    if (info == GrB_SUCCESS) {
        info = write_stretch(file, bytes, length, starts[team->rank]);
        const int closed = MPI_File_close(&file);
        if (info == GrB_SUCCESS) info = check_mpi(closed);
    }
    snprintf(reason, sizeof reason, "%s", clgb_last_error());
    if (info != GrB_SUCCESS)
        return clgb_fail(GrB_INVALID_VALUE, "cannot write %s, which every rank must reach: %s", path, reason);
    TRY(agree(team));
    if (team->rank == 0 && rename(temporary, target) != 0) return cannot_write(path);
    TRY(agree(team));
    has_temporary = false;
    return GrB_SUCCESS;
}

static GrB_Info write_bytes(Workspace *w, const char *path, const void *bytes, size_t length, clgb_Team team) {
    REQUIRE(w, path && (bytes || length == 0), "an argument");
    bool is_regular = team->rank > 0 || !clgb_File_is_stream(path);
    TRY(agree_whether(team, &is_regular));
    return (is_regular ? write_side_by_side : write_in_turn)(w, path, bytes, length, team);
}

GrB_Info clgb_Team_write(const char *path, const void *bytes, size_t length, clgb_Team team) {
    RETURN_AGREED(team, write_bytes(&w, path, bytes, length, team), clgb_Team_abandon_write());
}

static void print_entries(FILE *stream, const Tuples *t) {
    const GrB_Type as = t->type;
    const void *values = t->values;
    for (GrB_Index k = 0; k < t->count; k++) {
        fprintf(stream, "%" PRIu64 " %" PRIu64 " ", t->rows[k] + 1, t->cols[k] + 1);
        if (as == GrB_FP64 || as == GrB_FP32)
            fprintf(stream, "%.17g\n", as == GrB_FP64 ? ((const double *)values)[k] : ((const float *)values)[k]);
        else
            fprintf(stream, as == GrB_UINT64 ? "%" PRIu64 "\n" : "%" PRId64 "\n", ((const uint64_t *)values)[k]);
    }
}

static GrB_Info write_matrix(Workspace *w, clgb_DMatrix A, const char *path) {
    const bool is_real = A->type == GrB_FP32 || A->type == GrB_FP64;
    const GrB_Type as = is_real || A->type == GrB_UINT64 ? A->type : GrB_INT64;
    GrB_Matrix block;
    GrB_Matrix cast;
    Tuples t;
    char *text = NULL;
    size_t length = 0;
    if (A->type == GxB_FC32 || A->type == GxB_FC64)
        return clgb_fail(GrB_DOMAIN_MISMATCH, "%s: the matrix is complex", w->call);
    TRY(new_block(w, A, &block));
    TRY(new_matrix_of_size(w, as, A->nrows, A->ncols, &cast));
    TRY(GrB_assign(cast, NULL, NULL, block, GrB_ALL, A->nrows, GrB_ALL, A->ncols, NULL));
    TRY(new_tuples_of(w, cast, &t));
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    FILE *stream = plain ? open_memstream(&text, &length) : NULL;
    bool is_whole = stream;
    if (stream) {
        const locale_t programs = uselocale(plain);
        if (A->team->rank == 0)
            fprintf(stream, "%%%%MatrixMarket matrix coordinate %s general\n%" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                    is_real ? "real" : "integer", A->nrows, A->ncols, A->nvals);
        print_entries(stream, &t);
        uselocale(programs);
        is_whole = !(ferror(stream) | fclose(stream));
    }
    if (plain) freelocale(plain);
    TRY(hold_other(w, text, free));
    return is_whole ? clgb_Team_write(path, text, length, A->team)
                    : clgb_fail(GrB_OUT_OF_MEMORY, "%s: the host is out of memory", w->call);
}

GrB_Info clgb_DMatrix_write(clgb_DMatrix A, const char *path) {
    RETURN_AGREED(TEAM_OF(A), write_matrix(&w, A, path), 0);
}
