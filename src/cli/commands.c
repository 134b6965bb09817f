/* The commands of clgb, and their help. */
#include "commands.h"

#define TYPE_HELP "  --type TYPE        bool, int8 to int64, uint8 to uint64, fp32, fp64 or complex\n"
#define SEMIRING_HELP                                                                                                  \
    "  --semiring A-M     plus-times by default. A: plus, times, min, max, or, and, xor, any.\n"                       \
    "                     M: any operator of `clgb add`\n"
#define MASK_HELP                                                                                                      \
    "  --mask FILE        keep results only where FILE has a non-zero entry\n"                                         \
    "  --structural       ... where it has any entry\n"                                                                \
    "  --complement       ... where it has none\n"
#define ITERATION_HELP                                                                                                 \
    "  --tolerance T      stop once the scores change by less than T, on average\n"                                    \
    "  --iterations N     or else after N; 1000 by default\n"
#define UNWEIGHTED_HELP "  --unweighted       ignore the weights\n"
#define SEED_HELP "  --seed N           of the random choices; 1 by default\n"

const Program program = {"clgb", "Sparse linear algebra and graph algorithms on any OpenCL device.",
                         "An input is an edge list, such as a CSV file, or a Matrix Market, DIMACS or METIS file.\n"
                         "It may be compressed or in an archive; - is standard input."};

const Command commands[] = {
    {"devices", "", 0, "", run_devices, "List the OpenCL devices, what each supports, and the default", "", "devices"},
    {"check", "", 0, "", run_check, "Test the device's driver, and print a report to send with a bug", "", "check"},
    {"info", "FILE", 1, "tP" READING, run_info, "Show a matrix's size, entries, type, symmetry and degrees",
     "  --plot OUT.svg     draw the sparsity pattern and the distribution of degrees\n" TYPE_HELP,
     "info roads.mtx --plot roads.svg"},
    {"convert", "IN OUT", 2, "t" READING, run_convert, "Read a matrix and write it again, gzipped if OUT ends in .gz",
     TYPE_HELP, "convert array.mtx coordinates.mtx.gz"},
    {"generate", "KIND SIZE OUT", 3, "t", run_generate, "Write one of the benchmark matrices",
     "  KIND               stencil27, stencil7, fem (a SIZE^3 grid); poisson, road (SIZE^2);\n"
     "                     rmat, rmatdir, uranddir, uranddir8, diagonal, onerow (2^SIZE vertices);\n"
     "                     unstructured, social, web, circuit (SIZE vertices); wide (SIZE rows)\n"
     "  SIZE               a number, which settings may follow: 100000,edges=400000,seed=2\n"
     "  --type TYPE        fp32 (the default) or fp64\n",
     "generate rmat 12 rmat-12.mtx"},
    {"spmv", "FILE", 1, "tsmcSTvo" READING, run_spmv, "Multiply a matrix by a vector, and print `row value` lines",
     "  --vector FILE      `row value` lines, or a Matrix Market column; all ones by default\n" SEMIRING_HELP
     "  --transpose        use the matrix's transpose\n" MASK_HELP TYPE_HELP
     "  -o, --output FILE  write the lines to FILE\n",
     "spmv roads.mtx --semiring min-plus"},
    {"add", "A B -o OUT", 2, "tpmcSTo" READING, run_add,
     "Merge two matrices; an entry that only one has passes through",
     "  --op OP            plus (the default), minus, times, div, min, max, first, second, pair,\n"
     "                     or, and, xor, any\n"
     "  --transpose        use B's transpose\n" MASK_HELP TYPE_HELP "  -o, --output FILE  the result\n",
     "add roads.mtx roads.mtx --transpose --op min -o both-ways.mtx"},
    {"multiply", "A B -o OUT", 2, "tsmcSTo" READING, run_multiply, "Multiply two matrices",
     SEMIRING_HELP "  --transpose        use B's transpose\n" MASK_HELP TYPE_HELP "  -o, --output FILE  the result\n",
     "multiply roads.mtx roads.mtx --semiring min-plus -o two-steps.mtx"},
    BFS_COMMAND,
    SSSP_COMMAND,
    PAGERANK_COMMAND,
    {"hits", "FILE", 1, "ilW" GRAPH, run_hits, "Print each vertex's scores as a hub and as an authority",
     ITERATION_HELP UNWEIGHTED_HELP, "hits links.txt --format csv"},
    {"katz", "FILE", 1, "ilwA" GRAPH, run_katz, "Print each vertex's Katz centrality",
     "  --alpha A          what each step of a walk weighs; 0.1 by default\n" ITERATION_HELP WEIGHTED_HELP,
     "katz links.txt --alpha 0.05"},
    {"eigenvector", "FILE", 1, "ilw" GRAPH, run_eigenvector, "Print each vertex's eigenvector centrality",
     ITERATION_HELP WEIGHTED_HELP, "eigenvector friends.e --undirected"},
    {"closeness", "FILE", 1, GRAPH, run_closeness, "Print each vertex's closeness, by the steps from the others to it",
     "", "closeness links.txt --top 3"},
    {"betweenness", "FILE", 1, "Kr" GRAPH, run_betweenness,
     "Print each vertex's share of the shortest paths between others",
     "  --samples K        estimate it from K sources\n" SEED_HELP, "betweenness friends.e --undirected --samples 4"},
    WCC_COMMAND,
    {"scc", "FILE", 1, GRAPH, run_scc, "Print the smallest vertex of each vertex's strongly connected component", "",
     "scc links.txt --top 2"},
    {"cdlp", "FILE", 1, "i" GRAPH, run_cdlp, "Print each vertex's community, by label propagation",
     "  --iterations N     10 by default\n", "cdlp friends.e --undirected --iterations 5"},
    {"louvain", "FILE", 1, "RrW" GRAPH, run_louvain, "Print each vertex's community, by modularity",
     "  --resolution R     over 1 for smaller communities; 1 by default\n" SEED_HELP UNWEIGHTED_HELP,
     "louvain friends.csv --format json"},
    {"kcore", "FILE", 1, GRAPH, run_kcore, "Print each vertex's core number", "", "kcore links.txt"},
    {"ktruss", "FILE -k K", 1, "k" GRAPH, run_ktruss, "Print the edges of the k-truss",
     "  -k K               each edge is in K - 2 of the truss's triangles, or more\n", "ktruss links.txt -k 3"},
    {"lcc", "FILE", 1, GRAPH, run_lcc, "Print each vertex's local clustering coefficient", "",
     "lcc friends.e --undirected"},
    TRIANGLES_COMMAND,
    {0},
};
