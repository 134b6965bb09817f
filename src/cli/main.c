#include "cli.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *synopsis;
    int operands;
    const char *options; /* the letters of the options that it takes */
    void (*run)(const Arguments *arguments);
    const char *summary, *details, *example;
} Command;

#define TYPE_HELP "  --type TYPE        bool, int8 to int64, uint8 to uint64, fp32 or fp64\n"
#define SEMIRING_HELP                                                                                                  \
    "  --semiring A-M     plus-times by default. A: plus, times, min, max, or, and, xor, any.\n"                       \
    "                     M: any operator of `clgb add`\n"
#define MASK_HELP                                                                                                      \
    "  --mask FILE        keep results only where FILE has a non-zero entry\n"                                         \
    "  --structural       ... where it has any entry\n"                                                                \
    "  --complement       ... where it has none\n"

static const Command commands[] = {
    {"devices", "", 0, "", run_devices, "List the OpenCL devices, what each supports, and the default", "", "devices"},
    {"info", "FILE", 1, "t", run_info, "Show a matrix's size, entries, type, symmetry and degrees", TYPE_HELP,
     "info roads.mtx"},
    {"convert", "IN OUT", 2, "t", run_convert, "Read a matrix and write it again, gzipped if OUT ends in .gz",
     TYPE_HELP, "convert array.mtx coordinates.mtx.gz"},
    {"generate", "KIND SIZE OUT", 3, "t", run_generate, "Write one of the benchmark matrices",
     "  KIND               stencil27, stencil7 (a SIZE^3 grid); road (SIZE^2);\n"
     "                     rmat, rmatdir, uranddir, uranddir8 (2^SIZE vertices)\n"
     "  --type TYPE        fp32 (the default) or fp64\n",
     "generate rmat 17 rmat-17.mtx"},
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
    {0},
};

static void print_overview(FILE *stream) {
    fputs("usage: clgb COMMAND ...\n\nSparse linear algebra on Matrix Market files, on any OpenCL device.\n\n", stream);
    for (const Command *command = commands; command < commands + COMMAND_COUNT; command++)
        fprintf(stream, "  %-9s %-14s %s\n", command->name, command->synopsis, command->summary);
    fputs("\n`clgb COMMAND --help` gives the options. CLGB_CONTEXT names a Context.txt that chooses the device.\n",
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

int main(int argc, char **argv) {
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
