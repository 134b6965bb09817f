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
    GrB_Matrix A;
    GrB_Index n;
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

/* Ends the step. Then --top goes by the last column. It frees the columns and the graph. */
void answer(Question *q, Column *columns, size_t column_count, GrB_Index lines, Ranking ranking);
/* The same, for a column with a line for each vertex. */
void answer_for_each(Question *q, Column column, Ranking ranking);
