/* DIMACS and METIS: formats whose header counts the vertices, which are numbered from 1. */
#pragma once

#include "io/blocks.h"
#include "io/graph/sample.h"

typedef struct {
    GrB_Type type; /* the caller's, or NULL; then that of the matrix */
    bool ignores_weights;
    /* The reader sets these: */
    GrB_Index n;
    bool has_weights, is_undirected;
    Parsed *edges;
} Counted;

bool looks_like_dimacs(const Sample *sample);
GrB_Info dimacs_parse(Scope *scope, Source *source, Counted *graph);

/* For a file that has the name of one. It may still be an edge list. */
bool looks_like_metis(const Sample *sample);
GrB_Info metis_parse(Scope *scope, Source *source, Counted *graph);

/* ---- For those two ---- */

/* Each moves the cursor to the next word. */
GrB_Info parse_count(const char **cursor, const char *what, uint64_t *count);
GrB_Info parse_vertex(const char **cursor, const Counted *graph, GrB_Index *row);
GrB_Info parse_weight(const char **cursor, const Counted *graph, FileValue *weight);
/* Settles the type, and returns the size of the values that batches keep. */
size_t settle_type(const Scope *scope, Counted *graph);
