/* libFuzzer's entry to everything that reads bytes from outside. FUZZ_READER names the reader. Whatever the bytes, it
 * must give a sound object, or an error with a message. */
#include <clgraphblas_files.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { CHECKSUM_AT = 12, CHECKED_FROM = 16, HEADER_BYTES = 56 };

static char path[] = "/tmp/clgb-fuzz-XXXXXX";
static int file;

static void insist(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "%s; the last error: %s\n", what, clgb_last_error());
    abort();
}

static const char *saved(const uint8_t *bytes, size_t size) {
    insist(ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size, "cannot write the input");
    return path;
}

static bool accepted(GrB_Info info) {
    insist(info == GrB_SUCCESS || info == GrB_INVALID_VALUE || info == GrB_INVALID_OBJECT ||
               info == GrB_DOMAIN_MISMATCH,
           "the error is of the wrong kind");
    insist(info == GrB_SUCCESS || strstr(clgb_last_error(), path) || strstr(clgb_last_error(), "serialised"),
           "the message does not name the input");
    return info == GrB_SUCCESS;
}

/* Deserialising checks the bounds and the repeats of the indices. */
static void check_matrix(GrB_Info info, GrB_Matrix *A) {
    insist(accepted(info) == (*A != NULL), "the result does not match the status");
    if (!*A) return;
    GrB_Index size;
    GrB_Matrix copy;
    int32_t code;
    insist(GrB_Matrix_serializeSize(&size, *A) == GrB_SUCCESS && GrB_get(*A, &code, GrB_EL_TYPE_CODE) == GrB_SUCCESS,
           "the matrix cannot be used");
    void *bytes = malloc(size);
    insist(GrB_Matrix_serialize(bytes, &size, *A) == GrB_SUCCESS &&
               GrB_Matrix_deserialize(&copy, code == GrB_UDT_CODE ? clgb_COMPLEX : NULL, bytes, size) == GrB_SUCCESS,
           "the matrix is not sound");
    free(bytes);
    GrB_free(&copy);
    GrB_free(A);
}

static GrB_Type type_for(size_t size) {
    const GrB_Type types[] = {NULL, NULL, NULL, GrB_INT8, GrB_UINT64, GrB_FP32, GrB_BOOL, clgb_COMPLEX};
    return types[size % (sizeof types / sizeof types[0])];
}

static void read_market(const uint8_t *bytes, size_t size) {
    GrB_Matrix A;
    check_matrix(clgb_Matrix_read(&A, type_for(size), saved(bytes, size)), &A);
}

static void read_edges(const uint8_t *bytes, size_t size) {
    const clgb_GraphFile file_of_edges = {.input = {.name = saved(bytes, size)},
                                          .format = size % 5 ? CLGB_ANY_FILE : CLGB_METIS_FILE,
                                          .type = type_for(size),
                                          .columns = size % 7 ? NULL : "2,1",
                                          .ignores_weights = size % 11 == 0};
    clgb_Graph graph;
    GrB_Index n = 0;
    const GrB_Info info = clgb_Graph_load(&graph, &file_of_edges);
    if (graph.names) GrB_Matrix_nrows(&n, graph.A);
    for (GrB_Index row = 1; row < n; row++)
        insist(strcmp(graph.names[row - 1], graph.names[row]) != 0, "a name has two rows");
    check_matrix(info, &graph.A);
    clgb_Graph_free(&graph);
}

static void read_contexts(const uint8_t *bytes, size_t size) {
    clgb_Context *contexts;
    size_t count;
    insist(accepted(clgb_Context_read(&contexts, &count, saved(bytes, size))) == (count > 0), "the count is wrong");
    clgb_Context_free_all(&contexts, count);
}

static void read_datasets(const uint8_t *bytes, size_t size) {
    char **names;
    size_t count;
    if (!accepted(clgb_Datasets_read(&names, &count, saved(bytes, size)))) return;
    for (size_t i = 0; i < count; i++) insist(*names[i] && !strpbrk(names[i], "\r\n"), "a name is not one line");
    clgb_Datasets_free(&names, count);
}

/* The checksum is put right, or little would get past it. */
static void deserialise(const uint8_t *bytes, size_t size) {
    uint8_t *mended = memcpy(malloc(size + !size), bytes, size);
    if (size >= HEADER_BYTES) {
        const uint32_t checksum = (uint32_t)crc32_z(0, bytes + CHECKED_FROM, size - CHECKED_FROM);
        memcpy(mended + CHECKSUM_AT, &checksum, sizeof checksum);
    }
    GrB_Matrix A;
    check_matrix(
        GrB_Matrix_deserialize(&A, size > CHECKED_FROM && !bytes[CHECKED_FROM] ? clgb_COMPLEX : NULL, mended, size),
        &A);
    free(mended);
}

static void (*reader)(const uint8_t *bytes, size_t size);

static void clean_up(void) {
    unlink(path);
    GrB_finalize();
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    static const struct {
        const char *name;
        void (*read)(const uint8_t *bytes, size_t size);
    } readers[] = {{"market", read_market},
                   {"edges", read_edges},
                   {"contexts", read_contexts},
                   {"datasets", read_datasets},
                   {"serialised", deserialise}};
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_READER");
    for (size_t i = 0; name && i < sizeof readers / sizeof readers[0]; i++)
        if (strcmp(name, readers[i].name) == 0) reader = readers[i].read;
    insist(reader != NULL, "set FUZZ_READER to market, edges, contexts, datasets or serialised");
    insist((file = mkstemp(path)) >= 0 && GrB_init(GrB_NONBLOCKING) == GrB_SUCCESS, "cannot start");
    return atexit(clean_up);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    reader(bytes, size);
    return 0;
}
