#include "runtime/build_log.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

static void append_place(Text *result, const char *source, unsigned long line) {
    const char *section = "library";
    unsigned long section_line = 0;
    for (unsigned long number = 1; number < line && source; number++) {
        if (strncmp(source, SECTION_MARK, strlen(SECTION_MARK)) == 0) {
            section = source + strlen(SECTION_MARK);
            section_line = number;
        }
        source = strchr(source, '\n');
        if (source) source++;
    }
    text_printf(result, "%.*s:%lu", (int)strcspn(section, "\n"), section, line - section_line);
}

GrB_Info translate_log(Text *result, const char *log, const char *source) {
    enum { WHOLE, FILE_NAME, LINE, GROUPS };
    regex_t pattern;
    if (regcomp(&pattern, "(<[a-z ]+>|[^ \n]+):([0-9]+):[0-9]+|" PRIVATE_NAME_MARK "[0-9a-f]{16}", REG_EXTENDED) != 0)
        return OUT_OF_HOST_MEMORY();
    for (regmatch_t found[GROUPS]; regexec(&pattern, log, GROUPS, found, 0) == 0; log += found[WHOLE].rm_eo) {
        const regmatch_t file = found[FILE_NAME];
        const bool in_header = file.rm_eo - file.rm_so > 2 && strncmp(log + file.rm_eo - 2, ".h", 2) == 0;
        text_append(result, log, (size_t)(in_header ? found[WHOLE].rm_eo : found[WHOLE].rm_so));
        if (file.rm_so >= 0 && !in_header) append_place(result, source, strtoul(log + found[LINE].rm_so, NULL, 10));
    }
    regfree(&pattern);
    text_join(result, log, NULL);
    return text_check(result);
}
