/* Gives an edge list's vertices their rows, in rising order and with no gaps. */
#pragma once

#include "io/graph/names.h"

/* Each sets the graph's vertices, and gives tuples for build_entries. Their dimensions are 0 if there is no vertex.
 * `listed` has more vertices, as edges to themselves. */
GrB_Info rows_for_numbers(Scope *scope, Parsed *edges, Parsed *listed, GrB_Type type, clgb_Graph *graph,
                          Entries *tuples);
GrB_Info rows_for_names(Scope *scope, const Parsed *edges, const Names *names, GrB_Type type, clgb_Graph *graph,
                        Entries *tuples);

/* For a bipartite list: numbers the targets on from the last source, which it returns, and lets each edge lead both
 * ways. */
GrB_Info separate_sides(Parsed *edges, uint64_t *last_source);
/* Replaces those numbers by left:1, ..., right:1, ... */
GrB_Info name_sides(clgb_Graph *graph, GrB_Index n, uint64_t last_source);
