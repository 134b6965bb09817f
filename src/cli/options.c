/* The values of options. */
#include "cli.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

uint64_t whole_option(const char *option, const char *text, uint64_t least, uint64_t most, uint64_t usual) {
    if (!text) return usual;
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (end == text || *end || errno || strchr(text, '-') || number < least || number > most)
        quit(EXIT_USAGE, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option, least, most,
             text);
    return number;
}

double real_option(const char *option, const char *text, double most, double usual) {
    if (!text) return usual;
    char *end;
    const double number = strtod(text, &end);
    if (end != text && !*end && number >= 0 && number <= most && isfinite(number)) return number;
    if (isfinite(most))
        quit(EXIT_USAGE, "%s takes a number from 0 to %g, such as %g, not \"%s\"", option, most, usual, text);
    quit(EXIT_USAGE, "%s takes a number of 0 or more, such as 0.5 or 1e-6, not \"%s\"", option, text);
}

size_t word_option(const char *option, const char *text, const char *const *words) {
    char choices[128] = "";
    for (size_t i = 0; words[i]; i++) {
        if (!text || strcasecmp(text, words[i]) == 0) return i;
        const size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s%s",
                 i == 0         ? ""
                 : words[i + 1] ? ", "
                                : " or ",
                 words[i]);
    }
    quit(EXIT_USAGE, "%s takes %s, not \"%s\"", option, choices, text);
}

static char separator_named(const char *name) {
    if (!name) return '\0';
    if (strcasecmp(name, "tab") == 0 || strcmp(name, "\\t") == 0) return '\t';
    if (strcasecmp(name, "space") == 0) return ' ';
    if (strlen(name) != 1) quit(EXIT_USAGE, "--separator takes one character, tab or space, not \"%s\"", name);
    return *name;
}

clgb_GraphFile file_options(const Arguments *arguments) {
    static const char *const formats[] = {"auto", "mtx", "edges", "dimacs", "metis", NULL};
    static const char *const marks[] = {".", ",", NULL};
    const char *header = arguments->header;
    return (clgb_GraphFile){
        .format = (clgb_FileFormat)word_option("--input-format", arguments->input_format, formats),
        .columns = arguments->columns,
        .header = header && (strcasecmp(header, "none") == 0 || strcmp(header, "0") == 0)
                      ? CLGB_NO_HEADER
                      : (int64_t)whole_option("--header, unless it is none,", header, 1, INT32_MAX, 0),
        .separator = separator_named(arguments->separator),
        .decimal = (char)(arguments->decimal ? *marks[word_option("--decimal", arguments->decimal, marks)] : 0),
        .has_names = arguments->names};
}
