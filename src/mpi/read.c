/* Each rank reads its shares with the plain library, as graphs of their own. Then they become one. */
#include "mpi/matrix.h"
#include "mpi/numbering.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What any share has shown. */
enum {
    EDGE_LIST = 1,
    MARKET = 2,
    WEIGHTS = 4,
    NO_WEIGHTS = 8,
    DIRECTED = 16,
    SIGNED = 32,
    HUGE_NUMBER = 64,
    LOWER = 128,
    UPPER = 256
};

typedef struct {
    clgb_Team team;
    clgb_GraphFile file;
    clgb_Graph *shares;
    size_t share_count;
    bool is_folder;
    uint64_t seen;
    Tuples tuples;
} Reading;

static const uint64_t sign_bit = (uint64_t)INT64_MAX + 1;

static void release_graph(void *graph) { clgb_Graph_free(graph); }

static GrB_Info load_share(Workspace *w, Reading *r, clgb_GraphFile file) {
    clgb_Graph *share = &r->shares[r->share_count++];
    GrB_Index n;
    GrB_Index count;
    TRY(clgb_Graph_load(share, &file));
    TRY(hold_other(w, share, release_graph));
    TRY(GrB_Matrix_nrows(&n, share->A));
    TRY(GrB_Matrix_nvals(&count, share->A));
    if (share->format == CLGB_MARKET_FILE || n > 0) r->seen |= share->format == CLGB_MARKET_FILE ? MARKET : EDGE_LIST;
    if (count > 0) r->seen |= (share->has_weights ? WEIGHTS : NO_WEIGHTS) | (share->is_undirected ? 0 : DIRECTED);
    if (share->numbers) r->seen |= share->is_signed ? SIGNED : share->numbers[n - 1] >= sign_bit ? HUGE_NUMBER : 0;
    if (!r->is_folder) r->seen |= (share->share.has_lower ? LOWER : 0) | (share->share.has_upper ? UPPER : 0);
    return GrB_SUCCESS;
}

static GrB_Info check_count(const char *path, uint64_t entries, uint64_t promised) {
    if (entries == promised) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_VALUE, "%s has %" PRIu64 " entries, but its header promises %" PRIu64, path, entries,
                     promised);
}

static GrB_Info load_file(Workspace *w, Reading *r) {
    if (!(r->shares = new_array(w, 1, sizeof *r->shares))) return GrB_OUT_OF_MEMORY;
    r->file.share = (uint32_t)r->team->rank;
    r->file.shares = (uint32_t)r->team->size;
    TRY(load_share(w, r, r->file));
    uint64_t entries = r->shares->share.entries;
    TRY(combine(r->team, MPI_SUM, &entries, 1));
    return check_count(r->file.input.name, entries, r->shares->share.promised);
}

/* Spark and its like leave _SUCCESS and .crc files beside their parts. NAME.v is read with NAME.e. */
static int is_data(const struct dirent *entry) {
    const char *extension = strstr(entry->d_name, ".v");
    return !strchr("._", entry->d_name[0]) &&
           !(extension && (strcmp(extension, ".v") == 0 || strcmp(extension, ".v.gz") == 0));
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static GrB_Info load_listed(Workspace *w, Reading *r, struct dirent *const *entries, size_t count) {
    const size_t ranks = (size_t)r->team->size;
    const size_t rank = (size_t)r->team->rank;
    uint64_t most = count;
    TRY(combine(r->team, MPI_MAX, &most, 1));
    if (count == 0 || count != most)
        return clgb_fail(GrB_INVALID_VALUE,
                         "the folder %s has %zu files here; all ranks must see the same ones, and at least one",
                         r->file.input.name, count);
    if (!(r->shares = new_array(w, count / ranks + 1, sizeof *r->shares))) return GrB_OUT_OF_MEMORY;
    for (size_t i = count * rank / ranks; i < count * (rank + 1) / ranks; i++) {
        const size_t room = strlen(r->file.input.name) + strlen(entries[i]->d_name) + 2;
        char *path = new_array(w, room, 1);
        if (!path) return GrB_OUT_OF_MEMORY;
        snprintf(path, room, "%s/%s", r->file.input.name, entries[i]->d_name);
        clgb_GraphFile file = r->file;
        file.input.name = path, file.share = 0, file.shares = 1;
        TRY(load_share(w, r, file));
        const clgb_Graph *share = &r->shares[r->share_count - 1];
        TRY(check_count(path, share->share.entries, share->share.promised));
    }
    return GrB_SUCCESS;
}

static GrB_Info load_shares(Workspace *w, Reading *r) {
    const clgb_Input *input = &r->file.input;
    struct stat status = {0};
    struct dirent **entries;
    REQUIRE(w, input->name, "the path");
    const bool exists = !input->read && stat(input->name, &status) == 0;
    if (!input->read &&
        (strcmp(input->name, "-") == 0 || (exists && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))))
        return clgb_fail(GrB_INVALID_VALUE,
                         "each rank opens the input itself, so it must be a file or a folder, and %s is neither",
                         input->name);
    if (!(r->is_folder = exists && S_ISDIR(status.st_mode))) return load_file(w, r);
    const int count = scandir(input->name, &entries, is_data, compare_names);
    if (count < 0) return clgb_fail(GrB_INVALID_VALUE, "cannot list the folder %s", input->name);
    const GrB_Info info = load_listed(w, r, entries, (size_t)count);
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    return info;
}

static GrB_Info compare_shares(Reading *r) {
    TRY(combine(r->team, MPI_BOR, &r->seen, 1));
    const bool mixes_weights = !r->file.ignores_weights && r->seen & WEIGHTS && r->seen & NO_WEIGHTS;
    const char *problem = !(r->seen & (EDGE_LIST | MARKET))         ? "has no edges"
                          : r->seen & EDGE_LIST && r->seen & MARKET ? "has both edge lists and Matrix Market files"
                          : mixes_weights                           ? "has files with weights and files without"
                          : r->seen & SIGNED && r->seen & HUGE_NUMBER
                              ? "has vertices that are negative, and others of 2^63 or more"
                              : NULL;
    return problem ? clgb_fail(GrB_INVALID_VALUE, "%s %s", r->file.input.name, problem) : GrB_SUCCESS;
}

/* A rank may have had no file, or only empty ones. */
static GrB_Info settle_shape(Reading *r) {
#define LIST(P, T, ctype) P##_##T,
    const GrB_Type types[] = {CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, LIST) clgb_COMPLEX};
#undef LIST
    uint64_t most[3] = {0};
    for (const clgb_Graph *share = r->shares; share < r->shares + r->share_count; share++) {
        GrB_Type type;
        TRY(GxB_Matrix_type(&type, share->A));
        for (uint64_t code = most[0]; code < sizeof types / sizeof types[0]; code++)
            if (types[code] == type) most[0] = code;
        if (share->format != CLGB_MARKET_FILE) continue;
        TRY(GrB_Matrix_nrows(&most[1], share->A));
        TRY(GrB_Matrix_ncols(&most[2], share->A));
    }
    TRY(combine(r->team, MPI_MAX, most, 3));
    r->tuples = (Tuples){.type = types[most[0]], .nrows = most[1], .ncols = most[2]};
    return GrB_SUCCESS;
}

static GrB_Index rows_of(const clgb_Graph *share) {
    GrB_Index n = 0;
    GrB_Matrix_nrows(&n, share->A);
    return n;
}

/* Replaces each share's numbers by their rows. */
static GrB_Info number_vertices(Workspace *w, Reading *r, GrB_Vector *numbers) {
    const uint64_t flip = r->seen & SIGNED ? sign_bit : 0;
    clgb_Graph *const end = r->shares + r->share_count;
    Numbering n = {0};
    for (const clgb_Graph *share = r->shares; share < end; share++) n.count += rows_of(share);
    if (!(n.keys = new_array(w, n.count, sizeof *n.keys))) return GrB_OUT_OF_MEMORY;
    uint64_t *next = n.keys;
    for (const clgb_Graph *share = r->shares; share < end; share++)
        for (GrB_Index row = 0, count = rows_of(share); row < count; row++) *next++ = share->numbers[row] ^ flip;
    TRY(number_keys(w, r->team, &n));
    for (const clgb_Graph *share = r->shares; share < end; share++)
        for (GrB_Index row = 0, count = rows_of(share); row < count; row++)
            share->numbers[row] = n.rows[count_below(n.keys, n.count, share->numbers[row] ^ flip)];
    r->tuples.nrows = r->tuples.ncols = n.total;
    for (GrB_Index k = 0; k < n.listed_count; k++) n.listed[k] ^= flip;
    return clgb_Vector_upload(numbers, GrB_UINT64, n.listed_count, n.listed);
}

static GrB_Info add_tuples(Tuples *t, clgb_Graph *share, const char *path) {
    clgb_Arrays arrays = {t->type,
                          GrB_UINT64,
                          GrB_COO_FORMAT,
                          .indptr = t->rows + t->count,
                          .indices = t->cols + t->count,
                          .values = (char *)t->values + t->count * size_of(t->type)};
    TRY(GrB_Matrix_nrows(&arrays.nrows, share->A));
    TRY(GrB_Matrix_ncols(&arrays.ncols, share->A));
    TRY(GrB_Matrix_nvals(&arrays.nvals, share->A));
    if (share->format == CLGB_MARKET_FILE && (arrays.nrows != t->nrows || arrays.ncols != t->ncols))
        return clgb_fail(GrB_DIMENSION_MISMATCH, "the matrices in %s differ in their dimensions", path);
    TRY(clgb_Matrix_download(&arrays, share->A));
    for (GrB_Index k = t->count; share->numbers && k < t->count + arrays.nvals; k++)
        t->rows[k] = share->numbers[t->rows[k]], t->cols[k] = share->numbers[t->cols[k]];
    t->count += arrays.nvals;
    return clgb_Graph_free(share);
}

static GrB_Info collect_tuples(Workspace *w, Reading *r) {
    Tuples *t = &r->tuples;
    GrB_Index room = 0;
    for (size_t i = 0; i < r->share_count; i++) {
        GrB_Index count;
        TRY(GrB_Matrix_nvals(&count, r->shares[i].A));
        room += count;
    }
    t->rows = new_array(w, room, sizeof *t->rows);
    t->cols = new_array(w, room, sizeof *t->cols);
    t->values = new_array(w, room, size_of(t->type));
    if (!t->rows || !t->cols || !t->values) return GrB_OUT_OF_MEMORY;
    for (size_t i = 0; i < r->share_count; i++) TRY(add_tuples(t, &r->shares[i], r->file.input.name));
    return GrB_SUCCESS;
}

/* As the plain reader combines an entry that is listed again. */
static GrB_BinaryOp dup_for(const Reading *r) {
    if (r->file.ignores_weights || !(r->seen & WEIGHTS || (r->seen & MARKET && r->file.is_matrix)))
        return GxB_IGNORE_DUP;
    if (r->seen & EDGE_LIST && r->file.dup) return r->file.dup;
#define MATCH(P, T, ctype)                                                                                             \
    if (r->tuples.type == P##_##T) return P##_PLUS_##T;
    CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, MATCH)
#undef MATCH
    return clgb_PLUS_COMPLEX;
}

static GrB_Info check_triangles(const Reading *r, clgb_DMatrix A) {
    uint64_t listed = r->tuples.count;
    TRY(combine(r->team, MPI_SUM, &listed, 1));
    if (listed == A->nvals || !(r->seen & LOWER && r->seen & UPPER && r->seen & WEIGHTS)) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_VALUE,
                     "%s is symmetric, with entries on both sides of the diagonal, and positions repeat; keep one "
                     "triangle, or write \"general\" in the banner",
                     r->file.input.name);
}

static GrB_Info load(Workspace *w, clgb_DGraph *graph, const clgb_GraphFile *file, clgb_Team team) {
    REQUIRE(w, graph && file, "an argument");
    Reading r = {.team = team, .file = *file};
    TRY(load_shares(w, &r));
    TRY(compare_shares(&r));
    TRY(settle_shape(&r));
    graph->is_signed = r.seen & SIGNED;
    graph->has_weights = r.seen & WEIGHTS;
    graph->is_undirected = !(r.seen & DIRECTED);
    if (!(graph->notes = strdup(r.share_count ? r.shares->notes : "")))
        return clgb_fail(GrB_OUT_OF_MEMORY, "the host is out of memory");
    if (r.seen & EDGE_LIST) TRY_NESTED(w, number_vertices(&inner, &r, &graph->numbers));
    TRY(collect_tuples(w, &r));
    TRY(matrix_from_tuples(w, team, r.tuples, dup_for(&r), &graph->A));
    return check_triangles(&r, graph->A);
}

GrB_Info clgb_DGraph_free(clgb_DGraph *graph) {
    if (!graph) return GrB_SUCCESS;
    clgb_DMatrix_free(&graph->A);
    GrB_free(&graph->numbers);
    free(graph->notes);
    *graph = (clgb_DGraph){0};
    return GrB_SUCCESS;
}

GrB_Info clgb_DGraph_load(clgb_DGraph *graph, const clgb_GraphFile *file, clgb_Team team) {
    if (graph) *graph = (clgb_DGraph){0};
    RETURN_AGREED(team, load(&w, graph, file, team), clgb_DGraph_free(graph));
}
