#include "runtime/config_file.h"

#include "runtime/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FILE_BYTES = 16 << 20 };

static void close_file(void *file) { fclose(file); }

static GrB_Info read_text(Scope *scope, const char *path, Text **text) {
    FILE *file = fopen(path, "rb");
    if (!file) return FAIL(GrB_INVALID_VALUE, "cannot open %s: %s", path, strerror(errno));
    TRY(scope_defer(scope, close_file, file));
    TRY(text_new(scope, text));
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        if (memchr(block, '\0', length))
            return FAIL(GrB_INVALID_VALUE, "%s is not UTF-8 text (it holds NUL bytes); save it as UTF-8", path);
        if ((*text)->length > MAX_FILE_BYTES)
            return FAIL(GrB_INVALID_VALUE, "%s is too large for a configuration file", path);
        text_append(*text, block, length);
    }
    if (ferror(file)) return FAIL(GrB_INVALID_VALUE, "cannot read %s: %s", path, strerror(errno));
    return text_check(*text);
}

GrB_Info config_file_read(Scope *scope, const char *path, Line **lines, size_t *count) {
    Text *text;
    TRY(scope_use_c_locale(scope));
    TRY(read_text(scope, path, &text));
    *lines = scope_array(scope, text->length / 2 + 1, sizeof **lines);
    if (!*lines) return GrB_OUT_OF_MEMORY;
    *count = 0;
    char *next = text->data + byte_order_mark(text->data);
    for (size_t number = 1; *next; number++) {
        char *start = next + strspn(next, " \t");
        char *end = start + strcspn(start, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
        *end = '\0';
        if (*start && *start != '!') (*lines)[(*count)++] = (Line){start, number};
    }
    return GrB_SUCCESS;
}
