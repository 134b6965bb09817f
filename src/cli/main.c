#include "cli.h"

#include <getopt.h>
#include <signal.h>
#include <string.h>

typedef struct {
    const char *name, *synopsis;
    int operands;
    const char *options; /* the letters of the options that it takes */
    void (*run)(const Arguments *arguments);
    const char *summary, *details, *example;
} Command;

#define TYPE_HELP "  --type TYPE        bool, int8 to int64, uint8 to uint64, fp32, fp64 or complex\n"
#define SEMIRING_HELP                                                                                                  \
    "  --semiring A-M     plus-times by default. A: plus, times, min, max, or, and, xor, any.\n"                       \
    "                     M: any operator of `clgb add`\n"
#define MASK_HELP                                                                                                      \
    "  --mask FILE        keep results only where FILE has a non-zero entry\n"                                         \
    "  --structural       ... where it has any entry\n"                                                                \
    "  --complement       ... where it has none\n"
#define GRAPH_HELP                                                                                                     \
    "  --undirected       let each edge lead both ways\n"                                                              \
    "  -o, --output FILE  write the answer to FILE\n"
#define SOURCE_HELP "  --source V         the vertex to start from; one that it cannot reach gets `infinity`\n"

static const Command commands[] = {
    {"devices", "", 0, "", run_devices, "List the OpenCL devices, what each supports, and the default", "", "devices"},
    {"check", "", 0, "", run_check, "Test the device's driver, and print a report to send with a bug", "", "check"},
    {"info", "FILE", 1, "tP", run_info, "Show a matrix's size, entries, type, symmetry and degrees",
     "  --plot OUT.svg     draw the sparsity pattern and the distribution of degrees\n" TYPE_HELP,
     "info roads.mtx --plot roads.svg"},
    {"convert", "IN OUT", 2, "t", run_convert, "Read a matrix and write it again, gzipped if OUT ends in .gz",
     TYPE_HELP, "convert array.mtx coordinates.mtx.gz"},
    {"generate", "KIND SIZE OUT", 3, "t", run_generate, "Write one of the benchmark matrices",
     "  KIND               stencil27, stencil7, fem (a SIZE^3 grid); poisson, road (SIZE^2);\n"
     "                     rmat, rmatdir, uranddir, uranddir8, diagonal, onerow (2^SIZE vertices);\n"
     "                     unstructured, social, web, circuit (SIZE vertices); wide (SIZE rows)\n"
     "  SIZE               a number, which settings may follow: 100000,edges=400000,seed=2\n"
     "  --type TYPE        fp32 (the default) or fp64\n",
     "generate rmat 12 rmat-12.mtx"},
    {"spmv", "FILE", 1, "tsmcSTvo", run_spmv, "Multiply a matrix by a vector, and print `row value` lines",
     "  --vector FILE      a Matrix Market file with one column; all ones by default\n" SEMIRING_HELP
     "  --transpose        use the matrix's transpose\n" MASK_HELP TYPE_HELP
     "  -o, --output FILE  write the lines to FILE\n",
     "spmv roads.mtx --semiring min-plus"},
    {"add", "A B -o OUT", 2, "tpmcSTo", run_add, "Merge two matrices; an entry that only one has passes through",
     "  --op OP            plus (the default), minus, times, div, min, max, first, second, pair,\n"
     "                     or, and, xor, any\n"
     "  --transpose        use B's transpose\n" MASK_HELP TYPE_HELP "  -o, --output FILE  the result\n",
     "add roads.mtx roads.mtx --transpose --op min -o both-ways.mtx"},
    {"multiply", "A B -o OUT", 2, "tsmcSTo", run_multiply, "Multiply two matrices",
     SEMIRING_HELP "  --transpose        use B's transpose\n" MASK_HELP TYPE_HELP "  -o, --output FILE  the result\n",
     "multiply roads.mtx roads.mtx --semiring min-plus -o two-steps.mtx"},
    {"bfs", "FILE --source V", 1, "Vauo", run_bfs, "Print each vertex's number of steps from the source",
     SOURCE_HELP "  --parents          print the vertex before it on a shortest path instead\n" GRAPH_HELP,
     "bfs links.txt --source 10"},
    {"sssp", "FILE --source V", 1, "Vuo", run_sssp,
     "Print each vertex's distance from the source, by weights of 0 or more", SOURCE_HELP GRAPH_HELP,
     "sssp roads.mtx --source 1"},
    {"pagerank", "FILE", 1, "iduo", run_pagerank, "Print each vertex's PageRank",
     "  --iterations N     100 by default\n"
     "  --damping D        from 0 to 1; 0.85 by default\n" GRAPH_HELP,
     "pagerank links.txt.gz --iterations 20"},
    {"wcc", "FILE", 1, "uo", run_wcc, "Print the smallest vertex of each vertex's weakly connected component",
     GRAPH_HELP, "wcc links.txt"},
    {"lcc", "FILE", 1, "uo", run_lcc, "Print each vertex's local clustering coefficient", GRAPH_HELP,
     "lcc friends.e --undirected"},
    {"cdlp", "FILE", 1, "iuo", run_cdlp, "Print each vertex's community, by label propagation",
     "  --iterations N     10 by default\n" GRAPH_HELP, "cdlp friends.e --undirected --iterations 5"},
    {"triangles", "FILE", 1, "uo", run_triangles, "Count the triangles, whichever way their edges lead", GRAPH_HELP,
     "triangles - <friends.csv"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static const struct option options[] = {
    {"help", no_argument, NULL, 'h'},
    {"output", required_argument, NULL, 'o'},
    {"type", required_argument, NULL, 't'},
    {"semiring", required_argument, NULL, 's'},
    {"op", required_argument, NULL, 'p'},
    {"mask", required_argument, NULL, 'm'},
    {"vector", required_argument, NULL, 'v'},
    {"complement", no_argument, NULL, 'c'},
    {"structural", no_argument, NULL, 'S'},
    {"transpose", no_argument, NULL, 'T'},
    {"plot", required_argument, NULL, 'P'},
    {"source", required_argument, NULL, 'V'},
    {"iterations", required_argument, NULL, 'i'},
    {"damping", required_argument, NULL, 'd'},
    {"undirected", no_argument, NULL, 'u'},
    {"parents", no_argument, NULL, 'a'},
    {0},
};

static void print_overview(FILE *stream) {
    fputs("usage: clgb COMMAND ...\n\nSparse linear algebra and graph algorithms on any OpenCL device.\n\n", stream);
    for (const Command *command = commands; command < commands + COMMAND_COUNT; command++)
        fprintf(stream, "  %-9s %-16s %s\n", command->name, command->synopsis, command->summary);
    fputs("\nAn input is a Matrix Market file or an edge list, gzipped or not; - is standard input.\n"
          "`clgb COMMAND --help` gives the options. CLGB_CONTEXT names a Context.txt that chooses the device.\n",
          stream);
}

/* Returns false if the user only asked for help. */
static bool parse(const Command *command, int argc, char **argv, Arguments *arguments) {
    for (int letter, index = 1; (letter = getopt_long(argc, argv, "ho:", options, &index)) != -1; index = 1) {
        if (letter == 'h') return false;
        if (letter == '?') quit(EXIT_USAGE, "see `clgb %s --help`", command->name);
        if (!strchr(command->options, letter))
            quit(EXIT_USAGE, "%s takes no --%s; see `clgb %s --help`", command->name, options[index].name,
                 command->name);
        switch (letter) {
        case 'o': arguments->output = optarg; break;
        case 't': arguments->type = optarg; break;
        case 's': arguments->semiring = optarg; break;
        case 'p': arguments->op = optarg; break;
        case 'm': arguments->mask = optarg; break;
        case 'v': arguments->vector = optarg; break;
        case 'P': arguments->plot = optarg; break;
        case 'V': arguments->source = optarg; break;
        case 'i': arguments->iterations = optarg; break;
        case 'd': arguments->damping = optarg; break;
        case 'u': arguments->undirected = true; break;
        case 'a': arguments->parents = true; break;
        case 'c': arguments->complement = true; break;
        case 'S': arguments->structural = true; break;
        default: arguments->transpose = true; break;
        }
    }
    const int operands = argc - optind + (command->run == run_generate && argc - optind == 2); /* or KIND-SIZE OUT */
    if (operands != command->operands) quit(EXIT_USAGE, "usage: clgb %s %s", command->name, command->synopsis);
    if (!arguments->mask && (arguments->complement || arguments->structural))
        quit(EXIT_USAGE, "--complement and --structural need --mask");
    for (int i = 0; optind + i < argc; i++) arguments->operands[i] = argv[optind + i];
    return true;
}

static void run(const char *name, int argc, char **argv) {
    const Command *command = commands;
    while (strcmp(command->name, name) != 0)
        if (++command == commands + COMMAND_COUNT)
            quit(EXIT_USAGE, "there is no command \"%s\"; see `clgb --help`", name);
    Arguments arguments = {0};
    if (parse(command, argc, argv, &arguments))
        command->run(&arguments);
    else
        printf("usage: clgb %s %s\n\n%s.\n\n%s\nExample: clgb %s\n", name, command->synopsis, command->summary,
               command->details, command->example);
}

static void end_on_signal(int number) {
    clgb_File_abandon_all();
    raise(number);
}

/* A signal that the caller ignores, as nohup does, stays ignored. */
static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action = (struct sigaction){.sa_handler = end_on_signal, .sa_flags = (int)SA_RESETHAND};
        sigaction(numbers[i], &action, NULL);
    }
}

int main(int argc, char **argv) {
    catch_signals();
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[1];
    argv[1] = argv[0]; /* getopt_long puts this name in its messages */
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_overview(stdout);
    else if (strcmp(name, "--version") == 0)
        puts("clgb " CLGB_VERSION);
    else
        run(name, argc - 1, argv + 1);
    check(GrB_finalize());
    if (fflush(stdout) != 0 || ferror(stdout)) quit(EXIT_FAILED, "cannot write the output");
    return 0;
}
