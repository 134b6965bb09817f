/* What the commands that run a graph algorithm share: a graph, and a table of answers. */
#pragma once

#include "cli.h"

#include <algorithms.h>

enum {
    LIGHTEST_WEIGHTS = 1, /* of several edges between two vertices, a shortest path takes the lightest */
    SUMMED_WEIGHTS = 2,
    TELLS_OF_WEIGHTS = 4, /* it says so if it ignores them */
    CAN_WEIGH = 8,        /* with --weighted */
    GIVES_REALS = 16,
    NEVER_WAITS = 32 /* for the device, so it runs in blocking mode, or its bar would fill before its work began */
};

typedef struct {
    const Arguments *arguments;
    const char *name;
    Graph graph;
    GrB_Matrix A; /* in clgb alone */
    GrB_Index n;
    GrB_Index first, own; /* this process's vertices */
    bool is_leader;       /* it prints what comes only once */
    GrB_Type real;
    Format format;
    uint64_t top; /* 0 for all */
} Question;

/* Reads the graph, and begins the step. */
Question ask(const Arguments *arguments, const char *name, unsigned traits);

typedef enum { WHOLE_NUMBERS, VERTICES, REAL_NUMBERS } Meaning;

typedef struct {
    const char *heading; /* NULL hides the column */
    Meaning meaning;
    double *values; /* NaN where there is none */
} Column;

/* It has a line for each position of the vector, which it frees. */
Column column_of(const char *heading, Meaning meaning, GrB_Vector v);
Column all_vertices(const Question *q);

typedef enum { IN_ORDER, HIGHEST_FIRST, LOWEST_FIRST } Ranking;

typedef struct {
    Column *columns;
    size_t count;
    GrB_Index lines;
} Table;

/* Ends the step. Then --top goes by the last column. It frees the columns and the graph. */
void answer(Question *q, Table table, Ranking ranking);
/* The same, for a column with a line for each vertex. */
void answer_for_each(Question *q, Column column, Ranking ranking);
/* The same for the labels of groups; with --top, the largest groups and their sizes. */
void answer_with_groups(Question *q, const char *heading, GrB_Vector groups);

/* The row of an option's vertex. It ends the program if there is none. */
GrB_Index row_of(const Question *q, const char *option, const char *vertex);

/* ---- table.c ---- */

/* Leaves at most so many lines, in that order. */
void keep_top(Table *table, Ranking ranking, uint64_t top);
/* For a part of a table, after so many lines of other parts. */
void print_table(FILE *stream, const Question *q, Table table, GrB_Index lines_before, bool is_last);

/* ---- ranks.c: for the commands that iterate ---- */

enum { SCORES = GIVES_REALS | TELLS_OF_WEIGHTS, USUAL_LIMIT = 1000 };

static inline unsigned weights_if(bool is_weighted) { return SCORES | CAN_WEIGH | (is_weighted ? SUMMED_WEIGHTS : 0); }
clgb_Iteration iteration_of(const Arguments *arguments, bool is_weighted, uint64_t usual_limit);
void tell_if_unsettled(const Question *q, const clgb_Iteration *iteration, double near);

/* ---- whole_graph.c, or for clgb-mpi its own ---- */

void open_graph(Question *q, clgb_GraphFile file);
/* With no operator, it adds the weights as clgb_undirected does. */
void make_undirected(Question *q, GrB_BinaryOp op);
void close_graph(Question *q);
bool find_row(const Question *q, const char *vertex, GrB_Index *row);
const char *vertex_of(const Question *q, GrB_Index row, char room[NUMBER_ROOM]);

GrB_Info find_paths(const Question *q, bool is_weighted, GrB_Vector *distances, GrB_Vector *parents, GrB_Index source);
GrB_Info find_ranks(const Question *q, GrB_Vector *ranks, double damping, GrB_Vector personal,
                    clgb_Iteration *iteration);
GrB_Info find_components(const Question *q, GrB_Vector *components);
GrB_Info count_triangles(const Question *q, uint64_t *count);
/* The leader gets the path, and any other process an empty vector. It is NULL if there is none. */
GrB_Vector trace_path(const Question *q, GrB_Vector parents, GrB_Index target);
/* clgb_Vector_gather and clgb_Vector_build_from, by vertices. */
GrB_Info gather_by_vertex(GrB_Vector out, GrB_Vector u, GrB_Vector vertices);
GrB_Info add_by_vertex(GrB_Vector out, GrB_Vector vertices, GrB_Vector u);
/* Applies --top, and writes. */
void write_table(Question *q, Table *table, Ranking ranking);
