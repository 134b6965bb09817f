#include "commands.h"

#include <getopt.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name;
    char letter;
    bool has_value;
    size_t offset;
} Option;

#define TEXT(field, letter)                                                                                            \
    { #field, letter, true, offsetof(Arguments, field) }
#define FLAG(field, letter)                                                                                            \
    { #field, letter, false, offsetof(Arguments, field) }

/* clang-format off */
static const Option options[] = {
    {"help", 'h', false, 0}, {"input-format", 'I', true, offsetof(Arguments, input_format)},
    TEXT(output, 'o'), TEXT(type, 't'), TEXT(semiring, 's'), TEXT(op, 'p'),
    TEXT(mask, 'm'), TEXT(vector, 'v'), TEXT(plot, 'P'), TEXT(source, 'V'),
    TEXT(target, 'e'), TEXT(iterations, 'i'), TEXT(tolerance, 'l'), TEXT(damping, 'd'),
    TEXT(personalize, 'z'), TEXT(alpha, 'A'), TEXT(samples, 'K'), TEXT(seed, 'r'),
    TEXT(resolution, 'R'), TEXT(k, 'k'), TEXT(top, 'N'), TEXT(format, 'f'),
    TEXT(columns, 'C'), TEXT(header, 'H'), TEXT(separator, 'x'), TEXT(decimal, 'D'),
    TEXT(member, 'M'),
    FLAG(complement, 'c'), FLAG(structural, 'S'), FLAG(transpose, 'T'), FLAG(undirected, 'u'),
    FLAG(parents, 'a'), FLAG(weighted, 'w'), FLAG(unweighted, 'W'), FLAG(names, 'n'),
};
/* These began only one option's name in version 0.1, and still mean that one. */
static const struct option abbreviations[] = {
    {"c", no_argument, NULL, 'c'}, {"co", no_argument, NULL, 'c'}, {"d", required_argument, NULL, 'd'},
    {"h", no_argument, NULL, 'h'}, {"he", no_argument, NULL, 'h'}, {"i", required_argument, NULL, 'i'},
    {"m", required_argument, NULL, 'm'}, {"se", required_argument, NULL, 's'}, {"u", no_argument, NULL, 'u'},
    {"un", no_argument, NULL, 'u'}, {0},
};
/* clang-format on */
enum { OPTION_COUNT = sizeof options / sizeof *options };

/* Returns false if the user only asked for help. */
static bool parse(const Command *command, int argc, char **argv, Arguments *arguments) {
    struct option known[OPTION_COUNT + sizeof abbreviations / sizeof *abbreviations];
    for (size_t i = 0; i < OPTION_COUNT; i++)
        known[i] = (struct option){options[i].name, options[i].has_value ? required_argument : no_argument, NULL,
                                   options[i].letter};
    memcpy(known + OPTION_COUNT, abbreviations, sizeof abbreviations);
    for (int letter; (letter = getopt_long(argc, argv, "ho:k:", known, NULL)) != -1;) {
        if (letter == 'h') return false;
        if (letter == '?') quit(EXIT_USAGE, "see `%s %s --help`", program.name, command->name);
        const Option *option = options;
        while (option->letter != letter) option++;
        if (!strchr(command->options, letter))
            quit(EXIT_USAGE, "%s takes no --%s; see `%s %s --help`", command->name, option->name, program.name,
                 command->name);
        void *field = (char *)arguments + option->offset;
        if (option->has_value)
            *(const char **)field = optarg;
        else
            *(bool *)field = true;
    }
    file_options(arguments); /* so that wrong usage shows before the device starts */
    const int operands =
        argc - optind + (strcmp(command->name, "generate") == 0 && argc - optind == 2); /* or KIND-SIZE OUT */
    if (operands != command->operands)
        quit(EXIT_USAGE, "usage: %s %s %s", program.name, command->name, command->synopsis);
    if (!arguments->mask && (arguments->complement || arguments->structural))
        quit(EXIT_USAGE, "--complement and --structural need --mask");
    for (int i = 0; optind + i < argc; i++) arguments->operands[i] = argv[optind + i];
    return true;
}

static void run(const char *name, int argc, char **argv) {
    const Command *command = commands;
    while (strcmp(command->name, name) != 0)
        if (!(++command)->name) quit(EXIT_USAGE, "there is no command \"%s\"; see `%s --help`", name, program.name);
    Arguments arguments = {0};
    if (parse(command, argc, argv, &arguments))
        command->run(&arguments);
    else
        print_help(command);
}

static void end_on_signal(int number) {
    abandon_output();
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
    begin_program();
    catch_signals();
    if (argc < 2) {
        print_overview(stderr);
        leave(EXIT_USAGE, NULL);
    }
    const char *name = argv[1];
    argv[1] = argv[0]; /* getopt_long puts this name in its messages */
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_overview(stdout);
    else if (strcmp(name, "--version") == 0)
        printf("%s " CLGB_VERSION "\n", program.name);
    else
        run(name, argc - 1, argv + 1);
    check(GrB_finalize());
    if (fflush(stdout) != 0 || ferror(stdout)) quit(EXIT_FAILED, "cannot write the output");
    leave(0, NULL);
}
