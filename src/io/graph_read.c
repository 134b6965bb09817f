/* A graph from either kind of file. An edge list's vertex numbers may lie far apart, so they are closed up. */
#include "io/edge_list.h"
#include "io/market_header.h"
#include "io/market_read.h"
#include "storage/build.h"
#include "storage/container.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Where the extension begins, which ".gz" may follow; or NULL. */
static const char *find_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    if (length > 3 && strcasecmp(path + length - 3, ".gz") == 0) length -= 3;
    const size_t wanted = strlen(extension);
    return length >= wanted && strncasecmp(path + length - wanted, extension, wanted) == 0 ? path + length - wanted
                                                                                           : NULL;
}

/* Leaves `listed` as it is if there is no NAME.v beside NAME.e. */
static GrB_Info read_vertex_file(Scope *scope, const char *edge_path, Parsed **listed) {
    const char *extension = find_extension(edge_path, ".e");
    Text *path;
    Text *first;
    Source source;
    if (!extension) return GrB_SUCCESS;
    TRY(text_new(scope, &path));
    text_printf(path, "%.*s.%c", (int)(extension - edge_path), edge_path, extension[1] == 'E' ? 'V' : 'v');
    TRY(text_check(path));
    if (access(path->data, F_OK) != 0) text_join(path, ".gz", NULL);
    TRY(text_check(path));
    if (access(path->data, F_OK) != 0) return GrB_SUCCESS;
    TRY(text_new(scope, &first));
    TRY(source_open(scope, path->data, &source));
    TRY(skip_preamble(&source, first));
    return vertices_parse(scope, &source, first, listed);
}

static GrB_Info append_numbers(Entries *numbers, const GrB_Index *items, size_t count) {
    TRY(buffer_write(numbers->cols, numbers->count * sizeof *items, items, count * sizeof *items));
    numbers->count += count;
    return GrB_SUCCESS;
}

/* A sparse vector with an entry at each number that occurs. */
static GrB_Info find_vertices(Scope *scope, const Parsed *edges, const Parsed *listed, Entries *numbers) {
    *numbers =
        (Entries){&type_BOOL, LAYOUT_SPARSE, 1, larger(edges->largest, listed->largest) + 1, .wide = true, .iso = true};
    TRY(buffer_new_zeroed(scope, 1, 1, &numbers->values));
    TRY(buffer_new(scope, 2 * edges->entries + listed->entries, sizeof(GrB_Index), &numbers->cols));
    for (const Batch *batch = edges->batch; batch; batch = batch->next) {
        TRY(append_numbers(numbers, batch->rows, batch->count));
        TRY(append_numbers(numbers, batch->cols, batch->count));
    }
    for (const Batch *batch = listed->batch; batch; batch = batch->next)
        TRY(append_numbers(numbers, batch->rows, batch->count));
    return build_entries(scope, numbers, NULL, &type_BOOL);
}

static GrB_Info list_vertices(Scope *scope, const Parsed *edges, const Parsed *listed, GrB_Vector *vertices) {
    Entries numbers;
    TRY(find_vertices(scope, edges, listed, &numbers));
    const GrB_Index n = numbers.count;
    if (n == 0) return GrB_SUCCESS;
    Entries list = {index_type(numbers.wide), LAYOUT_FULL, 1, n, n, needs_wide(scope, n), .values = numbers.cols};
    TRY(convert_type(scope, &list, &type_UINT64));
    return container_from(scope, &list, (Container **)vertices);
}

static GrB_Info build_graph(Scope *scope, const Parsed *edges, GrB_Type type, const Operator *dup, GrB_Vector vertices,
                            GrB_Matrix *A) {
    Store *sorted;
    Program *program;
    Entries e;
    TRY(container_read(scope, (Container *)vertices, &sorted));
    TRY(batches_upload(scope, edges->batch, type, &e));
    e.nrows = e.ncols = sorted->entries.ncols;
    TRY(program_for_width(scope, kernel_io_renumber, true, &program));
    for (int end = 0; end < 2; end++)
        TRY(launch(scope, program, "renumber", tiles_of(e.count),
                   ARGS(IDX(e.count), IDX(e.nrows), BUF(sorted->entries.values), BUF(end ? e.cols : e.rows))));
    TRY(build_entries(scope, &e, e.iso ? NULL : dup ? dup : plus_of(type), type));
    return container_from(scope, &e, (Container **)A);
}

static GrB_Info graph_read(Scope *scope, GrB_Matrix *A, GrB_Vector *vertices, GrB_Type type, const Operator *dup,
                           const char *path) {
    Source source;
    Text *first;
    REQUIRE(A && vertices, "an output");
    if (type && type != &type_COMPLEX) TRY(check_cast(type, &type_FP64, "an edge's weight"));
    if (dup) TRY(check_folds(dup));
    if (dup) TRY(check_cast(dup->ztype, &type_FP64, "an edge's weight"));
    TRY(scope_use_current(scope));
    TRY(source_open(scope, path, &source));
    /* Without its banner, such a file would pass for an edge list, with its size as the first edge. */
    if (find_extension(path, ".mtx")) return market_read(scope, &source, type, A);
    TRY(text_new(scope, &first));
    TRY(skip_preamble(&source, first));
    if (first->length && is_market_banner(skip_blanks(first->data))) return market_read(scope, &source, type, A);

    if (type && type->class >= CLASS_COMPLEX)
        return FAIL(GrB_DOMAIN_MISMATCH, "%s is an edge list, whose weights cannot be complex", source.path);
    Parsed *edges;
    Parsed *listed = &(Parsed){0};
    TRY(edges_parse(scope, &source, first, &type, &edges));
    TRY(read_vertex_file(scope, path, &listed));
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, list_vertices(&scratch, edges, listed, vertices)));
    if (!*vertices) return BAD("%s has no edges", source.path);
    return build_graph(scope, edges, type, dup, *vertices, A);
}

GrB_Info clgb_Graph_read(GrB_Matrix *A, GrB_Vector *vertices, GrB_Type type, GrB_BinaryOp dup, const char *path) {
    if (A) *A = NULL;
    if (vertices) *vertices = NULL;
    OPEN_SCOPE(__func__);
    const GrB_Info info = graph_read(&scope, A, vertices, type, OPERATOR(dup), path);
    if (info != GrB_SUCCESS) GrB_Vector_free(vertices);
    return scope_close(&scope, info);
}
