#include "cli.h"

#include <stdlib.h>

Graph read_graph(const Arguments *arguments, const char *path, clgb_GraphFile file) {
    Graph graph = {.first = 1};
    step_begin("reading");
    file.input = open_input(path, arguments->member, &file.vertex_list);
    const GrB_Info info = clgb_Graph_load(&graph.file, &file);
    close_input(file.input);
    close_input(file.vertex_list);
    check(info);
    if (graph.file.format != CLGB_EDGES_FILE && arguments->columns && !arguments->operands[1])
        quit(EXIT_USAGE, "%s is not an edge list, so it has no --columns to choose", path);
    if (!file.type && type_of(graph.file.A) == GrB_FP32) note_single_precision();
    step_end("read %s (%" PRIu64 " entries)", path, shape_of(graph.file.A).nvals);
    fputs(graph.file.notes, stderr);
    return graph;
}

Graph read_matrix(const Arguments *arguments, const char *path, GrB_Type type) {
    clgb_GraphFile file = file_options(arguments);
    file.type = type;
    file.is_matrix = true;
    return read_graph(arguments, path, file);
}

bool can_spread(const Graph *graph) {
    const clgb_Graph *file = &graph->file;
    return !file->names && !file->is_signed &&
           (!file->numbers || file->numbers[shape_of(file->A).nrows - 1] <= GrB_INDEX_MAX + 1);
}

static void spread(clgb_Graph *file, GrB_Index first, GrB_Index size) {
    const GrB_Index n = shape_of(file->A).nrows;
    GrB_Matrix spread;
    check(GrB_Matrix_new(&spread, type_of(file->A), size, size));
    for (GrB_Index row = 0; row < n; row++) file->numbers[row] -= first;
    check(GrB_assign(spread, NULL, NULL, file->A, file->numbers, n, file->numbers, n, NULL));
    clgb_Graph_free(file);
    file->A = spread;
}

void spread_out(Graph *graphs, size_t count) {
    GrB_Index first = 1;
    GrB_Index size = 0;
    for (const Graph *graph = graphs; graph < graphs + count; graph++) {
        if (!can_spread(graph))
            quit(EXIT_FAILED, "to line up two matrices, their vertices must be numbers from 0 to 2^60");
        if (graph->file.numbers && graph->file.numbers[0] == 0) first = 0;
    }
    for (const Graph *graph = graphs; graph < graphs + count; graph++) {
        const Shape shape = shape_of(graph->file.A);
        const GrB_Index needed = graph->file.numbers          ? graph->file.numbers[shape.nrows - 1] + 1 - first
                                 : shape.nrows == shape.ncols ? shape.nrows
                                                              : 0;
        if (needed > size) size = needed;
    }
    if (size > GrB_INDEX_MAX + 1) quit(EXIT_FAILED, "the vertices from 0 to 2^60 are one more than a matrix can have");
    if (first == 0) fputs("there is a vertex 0, so vertex v is row and column v + 1 of a Matrix Market file\n", stderr);
    for (Graph *graph = graphs; graph < graphs + count; graph++) {
        if (graph->file.numbers) spread(&graph->file, first, size);
        graph->first = first;
    }
}
