/* The clgb program. It uses the public headers only. */
#pragma once

#include <clgraphblas.h>
#include <stdio.h>

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, MAX_OPERANDS = 3 };

typedef struct {
    const char *operands[MAX_OPERANDS];
    const char *output, *type, *semiring, *op, *mask, *vector, *plot, *source, *iterations, *damping;
    bool complement, structural, transpose, undirected, parents;
} Arguments;

void run_devices(const Arguments *arguments);
void run_check(const Arguments *arguments);
void run_info(const Arguments *arguments);
void run_convert(const Arguments *arguments);
void run_generate(const Arguments *arguments);
void run_spmv(const Arguments *arguments);
void run_add(const Arguments *arguments);
void run_multiply(const Arguments *arguments);
void run_bfs(const Arguments *arguments);
void run_sssp(const Arguments *arguments);
void run_pagerank(const Arguments *arguments);
void run_wcc(const Arguments *arguments);
void run_lcc(const Arguments *arguments);
void run_cdlp(const Arguments *arguments);
void run_triangles(const Arguments *arguments);

/* ---- support.c: each of these ends the program when it fails ---- */

_Noreturn void quit(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The library's last message, without the name of the C function, which means nothing on a command line. */
const char *last_failure(void);
void check(GrB_Info info);
void *allocate(size_t count, size_t size);

/* Starts the library, and names the device on standard error. Returns the widest real type that it has. */
GrB_Type start_library(GrB_Mode mode);
/* Says so, once. */
void note_single_precision(void);
GrB_Vector vector_of_ones(GrB_Type type, GrB_Index size);

typedef struct {
    GrB_Index nrows, ncols, nvals;
} Shape;

Shape shape_of(GrB_Matrix A);
GrB_Descriptor descriptor_for(const Arguments *arguments, GrB_Desc_Field transposed_input);

/* ---- progress.c ---- */

/* Begins a step. If it takes long and standard error is a terminal, a bar with this label shows how far it is. */
void step_begin(const char *label);
/* Ends the step, and prints "<what> in <time>" on standard error. */
void step_end(const char *format, ...) __attribute__((format(printf, 1, 2)));
void remove_bar(void);

/* ---- input.c ---- */

typedef struct {
    GrB_Matrix A;
    GrB_Index *vertices; /* each row's number in an edge list; NULL for Matrix Market, which counts from 1 */
} Graph;

/* With no type, real values are FP32 on a device that has no FP64. */
Graph read_graph(const char *path, GrB_Type type, GrB_BinaryOp dup);
void graph_free(Graph *graph);

static inline GrB_Index vertex_at(const Graph *graph, GrB_Index row) {
    return graph->vertices ? graph->vertices[row] : row + 1;
}

/* Turns the edge lists among these into matrices of one size, with a row for every number up to their largest, so that
 * they line up with each other and with Matrix Market files. Returns the number of the first row: 1, or 0 if that is
 * a vertex. */
GrB_Index spread_out(Graph *graphs, size_t count);
/* Reads a matrix of one column, or one row, as a vector that must have this size. */
GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size);

/* ---- output.c ---- */

typedef struct {
    FILE *stream;
    const char *path;
    char *bytes;
    size_t length;
} Output;

/* Standard output for a NULL path. A file is replaced only when the output is closed. */
void output_open(Output *output, const char *path);
void output_close(Output *output);
void write_matrix(GrB_Matrix A, const char *path);

/* ---- plot.c ---- */

/* `degrees` has the entries in each row and in each column, where there are any. */
void write_plot(const char *path, const char *title, GrB_Matrix A, const GrB_Vector degrees[2]);

/* ---- names.c: what users may type ---- */

/* NULL for NULL. */
GrB_Type type_named(const char *name);
GrB_Type type_of(GrB_Matrix A);
/* Ends the program with the list of valid names if there is no such operator. */
GrB_BinaryOp operator_named(const char *name, GrB_Type type);
GrB_Semiring semiring_named(const char *name, GrB_Type type);
