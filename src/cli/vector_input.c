/* Lines of `vertex value` are read as an edge list of self-loops. That may take several readings, so they are kept. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    bool has_names;
    char *bytes;
    size_t length, position;
} Kept;

static GrB_Info read_stream(void *stream, void *bytes, size_t room, size_t *length) {
    *length = fread(bytes, 1, room, stream);
    return ferror(stream) ? clgb_fail(GrB_INVALID_VALUE, "cannot read the vector: %s", strerror(errno)) : GrB_SUCCESS;
}

static void keep(clgb_Input input, Kept *kept) {
    FILE *stream = NULL;
    if (!input.read) {
        stream = strcmp(input.name, "-") == 0 ? stdin : fopen(input.name, "rb");
        if (!stream) quit(EXIT_FAILED, "cannot open %s: %s", input.name, strerror(errno));
        input = (clgb_Input){input.name, read_stream, stream, 0};
    }
    FILE *copy = open_memstream(&kept->bytes, &kept->length);
    char chunk[1 << 16];
    for (size_t length = 1; copy && length > 0; fwrite(chunk, 1, length, copy))
        check(input.read(input.state, chunk, sizeof chunk, &length));
    if (!copy || ferror(copy) | fclose(copy)) quit(EXIT_FAILED, "out of memory for %s", input.name);
    if (stream && stream != stdin) fclose(stream);
}

static GrB_Info read_kept(void *state, void *bytes, size_t room, size_t *length) {
    Kept *kept = state;
    *length = room < kept->length - kept->position ? room : kept->length - kept->position;
    memcpy(bytes, kept->bytes + kept->position, *length);
    kept->position += *length;
    return GrB_SUCCESS;
}

static GrB_Info load(Kept *kept, GrB_Type type, const char *columns, clgb_Graph *file) {
    kept->position = 0;
    return clgb_Graph_load(file, &(const clgb_GraphFile){.input = {kept->name, read_kept, kept, kept->length},
                                                         .type = type,
                                                         .is_matrix = true,
                                                         .columns = columns,
                                                         .has_names = kept->has_names});
}

static GrB_Vector from_market(const char *path, GrB_Matrix A, GrB_Index size) {
    const Shape shape = shape_of(A);
    const bool is_column = shape.ncols == 1 && shape.nrows == size;
    if (!is_column && !(shape.nrows == 1 && shape.ncols == size))
        quit(EXIT_FAILED, "%s is %" PRIu64 " x %" PRIu64 ", where a vector of %" PRIu64 " x 1 is needed", path,
             shape.nrows, shape.ncols, size);
    GrB_Vector vector;
    check(GrB_Vector_new(&vector, type_of(A), size));
    check(GrB_Col_extract(vector, NULL, NULL, A, GrB_ALL, size, 0, is_column ? NULL : GrB_DESC_T0));
    return vector;
}

static GrB_Vector complex_values(Kept *kept, size_t columns, GrB_Index count) {
    double *parts = allocate(2 * count, sizeof *parts);
    clgb_Complex *values = allocate(count, sizeof *values);
    GrB_Index *places = allocate(count, sizeof *places);
    GrB_Vector vector;
    for (size_t part = 0; part + 1 < columns; part++) {
        clgb_Graph file;
        check(load(kept, GrB_FP64, part ? "1,1,3" : "1,1,2", &file));
        check(GrB_Matrix_extractTuples(places, NULL, parts + part * count, &count, file.A));
        clgb_Graph_free(&file);
    }
    for (GrB_Index k = 0; k < count; k++) values[k] = (clgb_Complex){parts[k], parts[count + k]};
    check(GrB_Vector_new(&vector, clgb_COMPLEX, count));
    check(GrB_Vector_build_UDT(vector, places, values, count, NULL));
    free(parts);
    free(values);
    free(places);
    return vector;
}

static GrB_Vector from_lines(Kept *kept, const clgb_Graph *file, GrB_Type type, GrB_Index size, const Graph *graph) {
    const GrB_Index count = shape_of(file->A).nrows;
    const bool is_complex = type == clgb_COMPLEX || (file->columns == 3 && type_of(graph->file.A) == clgb_COMPLEX);
    if (file->format != CLGB_EDGES_FILE || file->columns > 2U + is_complex)
        quit(EXIT_FAILED, "%s is no vector: that has lines of `row value`, or is a Matrix Market file with one column",
             kept->name);
    GrB_Index *rows = allocate(count, sizeof *rows);
    for (GrB_Index k = 0; k < count; k++) {
        char room[NUMBER_ROOM];
        const char *vertex = vertex_at(&(const Graph){.file = *file}, k, room);
        if (!find_vertex(graph, size, vertex, &rows[k]))
            quit(EXIT_FAILED, "%s has a value for %s, which the matrix does not have", kept->name, vertex);
    }
    GrB_Vector values;
    GrB_Vector vector;
    if (is_complex) {
        values = complex_values(kept, file->columns, count);
    } else {
        check(GrB_Vector_new(&values, type_of(file->A), count));
        check(GxB_Vector_diag(values, file->A, 0, NULL));
    }
    check(GrB_Vector_new(&vector, is_complex ? clgb_COMPLEX : type_of(file->A), size));
    check(GrB_assign(vector, NULL, NULL, values, rows, count, NULL));
    GrB_free(&values);
    free(rows);
    return vector;
}

GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size, const Graph *graph) {
    step_begin("reading");
    const clgb_Input input = open_input(path, NULL, NULL);
    Kept kept = {.name = input.name, .has_names = graph->file.names != NULL};
    clgb_Graph file = {0};
    GrB_Vector vector;
    keep(input, &kept);
    if (kept.length == 0) { /* as spmv writes a vector with no entries */
        check(GrB_Vector_new(&vector, type ? type : type_of(graph->file.A), size));
    } else {
        const GrB_Info info = load(&kept, type, "1,1,2", &file);
        check(info == GrB_DOMAIN_MISMATCH && type == clgb_COMPLEX ? load(&kept, GrB_FP64, "1,1,2", &file) : info);
        clgb_Graph whole;
        if (!type && file.format == CLGB_EDGES_FILE && load(&kept, GrB_INT64, "1,1,2", &whole) == GrB_SUCCESS) {
            clgb_Graph_free(&file);
            file = whole;
        }
        if (!type && type_of(file.A) == GrB_FP32) note_single_precision();
        vector = file.format == CLGB_MARKET_FILE ? from_market(path, file.A, size)
                                                 : from_lines(&kept, &file, type, size, graph);
    }
    step_end("read %s (%" PRIu64 " entries)", path, file.A ? shape_of(file.A).nvals : 0);
    clgb_Graph_free(&file);
    free(kept.bytes);
    close_input(input);
    return vector;
}
