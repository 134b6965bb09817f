#include "cli.h"

#include <stdlib.h>

Graph read_graph(const char *path, GrB_Type type, GrB_BinaryOp dup) {
    Graph graph = {0};
    GrB_Vector vertices;
    step_begin("reading");
    check(clgb_Graph_read(&graph.A, &vertices, type, dup, path));
    if (!type && type_of(graph.A) == GrB_FP32) note_single_precision();
    Shape shape = shape_of(graph.A);
    if (vertices) {
        graph.vertices = allocate(shape.nrows, sizeof *graph.vertices);
        check(GrB_Vector_extractTuples(NULL, graph.vertices, &shape.nrows, vertices));
        GrB_free(&vertices);
    }
    step_end("read %s (%" PRIu64 " entries)", path, shape.nvals);
    return graph;
}

void graph_free(Graph *graph) {
    GrB_free(&graph->A);
    free(graph->vertices);
}

static void spread(Graph *graph, GrB_Index first, GrB_Index size) {
    const GrB_Index n = shape_of(graph->A).nrows;
    GrB_Matrix spread;
    check(GrB_Matrix_new(&spread, type_of(graph->A), size, size));
    for (GrB_Index row = 0; row < n; row++) graph->vertices[row] -= first;
    check(GrB_assign(spread, NULL, NULL, graph->A, graph->vertices, n, graph->vertices, n, NULL));
    graph_free(graph);
    *graph = (Graph){.A = spread};
}

GrB_Index spread_out(Graph *graphs, size_t count) {
    GrB_Index first = 1;
    GrB_Index size = 0;
    for (const Graph *graph = graphs; graph < graphs + count; graph++)
        if (graph->vertices && graph->vertices[0] == 0) first = 0;
    for (const Graph *graph = graphs; graph < graphs + count; graph++) {
        const Shape shape = shape_of(graph->A);
        const GrB_Index needed = graph->vertices              ? graph->vertices[shape.nrows - 1] + 1 - first
                                 : shape.nrows == shape.ncols ? shape.nrows
                                                              : 0;
        if (needed > size) size = needed;
    }
    if (size > GrB_INDEX_MAX + 1) quit(EXIT_FAILED, "the vertices from 0 to 2^60 are one more than a matrix can have");
    if (first == 0) fputs("there is a vertex 0, so vertex v is row and column v + 1 of a Matrix Market file\n", stderr);
    for (Graph *graph = graphs; graph < graphs + count; graph++)
        if (graph->vertices) spread(graph, first, size);
    return first;
}

GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size) {
    Graph file = read_graph(path, type, NULL);
    if (file.vertices) quit(EXIT_FAILED, "%s has no banner; a vector is a Matrix Market file with one column", path);
    const GrB_Matrix A = file.A;
    Shape shape = shape_of(A);
    const bool is_column = shape.ncols == 1 && shape.nrows == size;
    if (!is_column && !(shape.nrows == 1 && shape.ncols == size))
        quit(EXIT_FAILED, "%s is %" PRIu64 " x %" PRIu64 ", where a vector of %" PRIu64 " x 1 is needed", path,
             shape.nrows, shape.ncols, size);
    GrB_Vector vector;
    check(GrB_Vector_new(&vector, type_of(A), size));
    check(GrB_Col_extract(vector, NULL, NULL, A, GrB_ALL, size, 0, is_column ? NULL : GrB_DESC_T0));
    graph_free(&file);
    return vector;
}
