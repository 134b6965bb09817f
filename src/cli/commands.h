#pragma once

#include "cli.h"

typedef struct {
    const char *name, *synopsis;
    int operands;
    const char *options; /* the letters of the options that it takes */
    void (*run)(const Arguments *arguments);
    const char *summary, *details, *example;
} Command;

/* It ends in one with no name. */
extern const Command commands[];

void print_overview(FILE *stream);
void print_help(const Command *command);

/* ---- The commands that clgb-mpi has too ---- */

#define SOURCE_HELP                                                                                                    \
    "  --source V         the vertex to start from; one that it cannot reach gets `infinity`\n"                        \
    "  --parents          print the vertex before each on a shortest path instead\n"                                   \
    "  --target V         print only a shortest path to V\n"

#define WEIGHTED_HELP "  --weighted         use the weights\n"
#define READING "CHxDnIM"
#define GRAPH "uoNf" READING

/* clang-format off */
#define BFS_COMMAND \
    {"bfs", "FILE --source V", 1, "Vae" GRAPH, run_bfs, "Print each vertex's number of steps from the source", \
     SOURCE_HELP, "bfs links.txt --source 10"}
#define SSSP_COMMAND \
    {"sssp", "FILE --source V", 1, "Vae" GRAPH, run_sssp, \
     "Print each vertex's distance from the source, by weights of 0 or more", SOURCE_HELP, \
     "sssp roads.mtx --source 1 --target 5"}
#define PAGERANK_COMMAND \
    {"pagerank", "FILE", 1, "idlwz" GRAPH, run_pagerank, "Print each vertex's PageRank", \
     "  --iterations N     100 by default; or with a tolerance, at most 1000\n" \
     "  --tolerance T      stop once the ranks change by less than T, on average\n" \
     "  --damping D        from 0 to 1; 0.85 by default\n" \
     "  --personalize V,.. let the walk start again only from these vertices\n" WEIGHTED_HELP, \
     "pagerank links.txt.gz --top 3"}
#define WCC_COMMAND \
    {"wcc", "FILE", 1, GRAPH, run_wcc, "Print the smallest vertex of each vertex's weakly connected component", "", \
     "wcc links.txt"}
#define TRIANGLES_COMMAND \
    {"triangles", "FILE", 1, GRAPH, run_triangles, "Count the triangles, whichever way their edges lead", "", \
     "triangles friends.csv"}
/* clang-format on */
