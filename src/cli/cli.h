/* The clgb program. It uses the public headers only. */
#pragma once

#include <clgraphblas_files.h>
#include <stdio.h>

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, MAX_OPERANDS = 3 };

typedef struct {
    const char *operands[MAX_OPERANDS];
    const char *output, *type, *semiring, *op, *mask, *vector, *plot;
    const char *columns, *header, *separator, *decimal, *input_format, *member;
    const char *source, *target, *iterations, *tolerance, *damping, *personalize, *alpha, *samples, *seed, *resolution,
        *k;
    const char *top, *format;
    bool complement, structural, transpose, names, undirected, weighted, unweighted, parents;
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
void run_scc(const Arguments *arguments);
void run_kcore(const Arguments *arguments);
void run_ktruss(const Arguments *arguments);
void run_louvain(const Arguments *arguments);
void run_betweenness(const Arguments *arguments);
void run_closeness(const Arguments *arguments);
void run_hits(const Arguments *arguments);
void run_katz(const Arguments *arguments);
void run_eigenvector(const Arguments *arguments);

/* ---- options.c: each gives the usual value if the option is absent, and ends the program if it is wrong ---- */

uint64_t whole_option(const char *option, const char *text, uint64_t least, uint64_t most, uint64_t usual);
double real_option(const char *option, const char *text, double most, double usual);
/* The place of the word in the list, which ends in NULL; the usual one is the first. */
size_t word_option(const char *option, const char *text, const char *const *words);
/* The options for reading. */
clgb_GraphFile file_options(const Arguments *arguments);

/* ---- process.c, or for clgb-mpi its own ---- */

typedef struct {
    const char *name, *purpose, *inputs;
} Program;

extern const Program program;

void begin_program(void);
void open_library(GrB_Mode mode);
/* For a signal handler. */
void abandon_output(void);
/* The message may be NULL. */
_Noreturn void leave(int status, const char *message);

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

/* ---- archive.c, or without libarchive no_archive.c ---- */

/* What is in a compressed file or an archive, or else the file itself. `member` may be NULL. `vertex_list`, unless it
 * is NULL, gets the NAME.v that goes with a NAME.e, if the library could not find that itself. */
clgb_Input open_input(const char *path, const char *member, clgb_Input *vertex_list);
void close_input(clgb_Input input);

/* ---- input.c ---- */

typedef struct {
    clgb_Graph file;
    GrB_Index first; /* the number of the first row, where the file has no list of vertices */
} Graph;

/* With no type, real values are FP32 on a device that has no FP64. */
Graph read_graph(const Arguments *arguments, const char *path, clgb_GraphFile file);
Graph read_matrix(const Arguments *arguments, const char *path, GrB_Type type);

/* Whether its vertices, if it lists any, could be the numbers of rows. */
bool can_spread(const Graph *graph);
/* Turns the edge lists among these into matrices of one size, with a row for every number up to their largest, so that
 * they line up with each other and with Matrix Market files. The first row is then 1, or 0 if that is a vertex. */
void spread_out(Graph *graphs, size_t count);

/* ---- vector_input.c ---- */

/* Reads lines of `vertex value`, or a matrix of one column or one row, as a vector that must have this size. */
GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size, const Graph *graph);

/* ---- vertices.c ---- */

enum { NUMBER_ROOM = 24 };

/* The vertex as the file has it. A number is written in `room`. */
const char *vertex_at(const Graph *graph, GrB_Index row, char room[NUMBER_ROOM]);
/* Whether it is one of the first `count` rows. */
bool find_vertex(const Graph *graph, GrB_Index count, const char *vertex, GrB_Index *row);
bool parse_number(const char *text, bool is_signed, uint64_t *number);

typedef enum { AS_TEXT, AS_CSV, AS_JSON, AS_GRAPHALYTICS } Format;

void print_vertex(FILE *stream, const Graph *graph, GrB_Index row, Format format);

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
