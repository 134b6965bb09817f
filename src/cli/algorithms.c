/* The commands that run a graph algorithm. */
#include "cli.h"

#include <algorithms.h>
#include <errno.h>
#include <stdlib.h>

typedef enum { WHOLE_NUMBERS, VERTICES, REAL_NUMBERS } Meaning;

typedef struct {
    const Arguments *arguments;
    const char *name;
    Graph graph;
    GrB_Type real;
    GrB_Index source;
    GrB_Vector result;
} Run;

static uint64_t whole_number(const char *option, const char *text, uint64_t most) {
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (end == text || *end || errno || *text == '-' || number > most)
        quit(EXIT_USAGE, "--%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"", option, most, text);
    return number;
}

static int32_t iterations_of(const Arguments *arguments, int32_t usual) {
    return arguments->iterations ? (int32_t)whole_number("iterations", arguments->iterations, INT32_MAX) : usual;
}

static int compare_vertices(const void *a, const void *b) {
    return (*(const GrB_Index *)a > *(const GrB_Index *)b) - (*(const GrB_Index *)a < *(const GrB_Index *)b);
}

static GrB_Index row_of(const Graph *graph, GrB_Index vertex) {
    const GrB_Index n = shape_of(graph->A).nrows;
    const GrB_Index *found =
        graph->vertices ? bsearch(&vertex, graph->vertices, n, sizeof vertex, compare_vertices) : NULL;
    if (found) return (GrB_Index)(found - graph->vertices);
    if (!graph->vertices && vertex - 1 < n) return vertex - 1;
    quit(EXIT_FAILED,
         "the source %" PRIu64 " is not in the graph, whose %" PRIu64 " vertices lie from %" PRIu64 " to %" PRIu64,
         vertex, n, vertex_at(graph, 0), vertex_at(graph, n - 1));
}

enum { FROM_SOURCE = 1, WEIGHTED = 2, NEVER_WAITS = 4, GIVES_REALS = 8 };

/* Of several edges between two vertices, a shortest path takes the lightest. An algorithm that never waits for the
 * device runs in blocking mode, or its bar would fill before its work began. */
static Run begin(const Arguments *arguments, const char *name, unsigned traits) {
    Run run = {.arguments = arguments, .name = name};
    if (traits & FROM_SOURCE && !arguments->source)
        quit(EXIT_USAGE, "%s needs --source V, the vertex to start from", name);
    const GrB_Index source = arguments->source ? whole_number("source", arguments->source, GrB_INDEX_MAX + 1) : 0;
    run.real = start_library(traits & NEVER_WAITS ? GrB_BLOCKING : GrB_NONBLOCKING);
    if (traits & GIVES_REALS && run.real == GrB_FP32) note_single_precision();
    const GrB_Type type = traits & WEIGHTED ? run.real : GrB_BOOL;
    const GrB_BinaryOp lightest = operator_named("min", type);
    run.graph = read_graph(arguments->operands[0], type, lightest);
    const GrB_Matrix A = run.graph.A;
    if (traits & FROM_SOURCE) run.source = row_of(&run.graph, source);
    step_begin(name);
    if (arguments->undirected && shape_of(A).nrows == shape_of(A).ncols)
        check(GrB_eWiseAdd(A, NULL, NULL, lightest, A, A, GrB_DESC_T1));
    return run;
}

static void print_result(FILE *stream, const Run *run, Meaning meaning) {
    const GrB_Index n = shape_of(run->graph.A).nrows;
    GrB_Index count;
    check(GrB_Vector_nvals(&count, run->result));
    GrB_Index *rows = allocate(count, sizeof *rows);
    double *values = allocate(count, sizeof *values);
    check(GrB_Vector_extractTuples(rows, values, &count, run->result));
    for (GrB_Index row = 0, k = 0; row < n; row++) {
        fprintf(stream, "%" PRIu64 " ", vertex_at(&run->graph, row));
        if (k == count || rows[k] != row) {
            fputs("infinity\n", stream);
            continue;
        }
        const double value = values[k++];
        if (meaning == REAL_NUMBERS) /* enough digits for every whole number that the type holds exactly */
            fprintf(stream, "%.*g\n", run->real == GrB_FP64 ? 16 : 8, value);
        else
            fprintf(stream, "%" PRIu64 "\n",
                    meaning == VERTICES ? vertex_at(&run->graph, (GrB_Index)value) : (uint64_t)value);
    }
    free(rows);
    free(values);
}

static void finish(Run *run, GrB_Info info, Meaning meaning) {
    Output output;
    check(info);
    check(GrB_wait(run->result, GrB_MATERIALIZE));
    step_end("ran %s, compiling included,", run->name);
    output_open(&output, run->arguments->output);
    print_result(output.stream, run, meaning);
    output_close(&output);
    GrB_free(&run->result);
    graph_free(&run->graph);
}

void run_bfs(const Arguments *arguments) {
    Run run = begin(arguments, "bfs", FROM_SOURCE);
    if (arguments->parents)
        finish(&run, clgb_bfs(NULL, &run.result, run.graph.A, run.source), VERTICES);
    else
        finish(&run, clgb_bfs(&run.result, NULL, run.graph.A, run.source), WHOLE_NUMBERS);
}

void run_sssp(const Arguments *arguments) {
    Run run = begin(arguments, "sssp", FROM_SOURCE | WEIGHTED | GIVES_REALS);
    finish(&run, clgb_sssp(&run.result, run.graph.A, run.source), REAL_NUMBERS);
}

void run_pagerank(const Arguments *arguments) {
    const char *text = arguments->damping ? arguments->damping : "0.85";
    char *end;
    const double damping = strtod(text, &end);
    if (end == text || *end || !(damping >= 0 && damping <= 1))
        quit(EXIT_USAGE, "--damping takes a number from 0 to 1, such as 0.85, not \"%s\"", text);
    const int32_t iterations = iterations_of(arguments, 100);
    Run run = begin(arguments, "pagerank", NEVER_WAITS | GIVES_REALS);
    finish(&run, clgb_pagerank(&run.result, run.graph.A, damping, iterations), REAL_NUMBERS);
}

void run_wcc(const Arguments *arguments) {
    Run run = begin(arguments, "wcc", 0);
    finish(&run, clgb_wcc(&run.result, run.graph.A), VERTICES);
}

void run_lcc(const Arguments *arguments) {
    Run run = begin(arguments, "lcc", GIVES_REALS);
    finish(&run, clgb_lcc(&run.result, run.graph.A), REAL_NUMBERS);
}

void run_cdlp(const Arguments *arguments) {
    const int32_t iterations = iterations_of(arguments, 10);
    Run run = begin(arguments, "cdlp", 0);
    finish(&run, clgb_cdlp(&run.result, run.graph.A, iterations), VERTICES);
}

void run_triangles(const Arguments *arguments) {
    Run run = begin(arguments, "triangles", 0);
    uint64_t count;
    Output output;
    check(clgb_triangles(&count, run.graph.A));
    step_end("counted, compiling included,");
    output_open(&output, arguments->output);
    fprintf(output.stream, "%" PRIu64 "\n", count);
    output_close(&output);
    graph_free(&run.graph);
}
