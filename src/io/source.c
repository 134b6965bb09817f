#include "io/source.h"

#include "runtime/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 20, LONGEST_LINE = 64 << 20, LONGEST_QUOTE = 40 };

GrB_Info source_open(Scope *scope, const char *path, Source *source) {
    REQUIRE(path, "the path");
    TRY(scope_use_c_locale(scope));
    const bool is_input = strcmp(path, "-") == 0;
    *source = (Source){.path = is_input ? "standard input" : path};
    const int descriptor = is_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return BAD("cannot open %s: %s", source->path, strerror(errno));
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) source->size = (uint64_t)status.st_size;
    TRY(input_open(scope, descriptor, source->path, &source->input));
    return text_new(scope, &source->partial_line);
}

static GrB_Info check_progress(const Source *source, const Text *text) {
    if (text->length > LONGEST_LINE) return BAD("%s has a line of over 64 MiB; is it a text file?", source->path);
    return text_check(text);
}

/* The first lines show whether this is text that can be read at all. */
static GrB_Info check_encoding(const Source *source, const Text *line) {
    const char *carriage_return = strchr(line->data, '\r');
    const char *problem =
        strncmp(line->data, "\xFF\xFE", 2) == 0 || strncmp(line->data, "\xFE\xFF", 2) == 0
            ? "the file is UTF-16; save it as UTF-8 or ASCII"
        : strlen(line->data) < line->length
            ? "the file is not text; if it is an archive, unpack it first with `tar -xf`, and give the file inside"
        : carriage_return && *skip_blanks(carriage_return) != '\n'
            ? "the file's lines end in CR alone, so save it with LF or CRLF"
            : NULL;
    return problem ? BAD("%s, line %" PRIu64 ": %s", source->path, source->lines_read, problem) : GrB_SUCCESS;
}

GrB_Info source_line(Source *source, Text *line) {
    line->length = 0;
    text_append(line, source->partial_line->data, source->partial_line->length);
    source->partial_line->length = 0;
    for (char c = line->length ? '\n' : '\0'; c != '\n' && line->length <= LONGEST_LINE && !line->failed;) {
        size_t length;
        TRY(input_read(source->input, &c, 1, &length));
        if (length == 0 && line->length == 0) break;
        if (length == 0) c = '\n';
        text_append(line, &c, 1);
        if (line->length == 3 && !line->failed && byte_order_mark(line->data)) line->length = 0;
    }
    source->lines_read += line->length > 0;
    TRY(check_progress(source, line));
    return line->length > 0 ? check_encoding(source, line) : GrB_SUCCESS;
}

GrB_Info source_unread(Source *source, const Text *line) {
    text_append(source->partial_line, line->data, line->length);
    source->lines_read -= line->length > 0;
    return text_check(source->partial_line);
}

uint64_t source_position(const Source *source) { return input_position(source->input); }

GrB_Info source_block(Source *source, Text *block) {
    block->length = 0;
    text_append(block, source->partial_line->data, source->partial_line->length);
    source->partial_line->length = 0;
    for (;;) {
        if (!text_reserve(block, BLOCK_BYTES)) return OUT_OF_HOST_MEMORY();
        const size_t searched = block->length;
        size_t length;
        TRY(input_read(source->input, block->data + searched, BLOCK_BYTES, &length));
        TRY(check_progress(source, block));
        if (length == 0) {
            if (block->length > 0) text_append(block, "\n", 1);
            return text_check(block);
        }
        block->length += length;
        size_t end = block->length;
        while (end > searched && block->data[end - 1] != '\n') end--;
        if (end == searched) continue;
        text_append(source->partial_line, block->data + end, block->length - end);
        block->length = end;
        return text_check(source->partial_line);
    }
}

GrB_Info check_comment(const char *cursor) {
    static const char *const marks[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; *cursor == '#' && i < sizeof marks / sizeof *marks; i++)
        if (strncmp(cursor, marks[i], strlen(marks[i])) == 0)
            return BAD("%s is a spreadsheet's error, where a vertex number should be", marks[i]);
    return GrB_SUCCESS;
}

int quoted_length(const char *cursor, char separator) {
    int length = 0;
    while (length < LONGEST_QUOTE && (unsigned char)cursor[length] > ' ' && cursor[length] != separator) length++;
    return length;
}

void explain_bad_number(const char *word, char separator, const char *expected) {
    const int length = quoted_length(word, separator);
    const bool has_comma = memchr(word, ',', (size_t)length) != NULL;
    if (*word == '\n')
        error_set("the line ends where %s should be", expected);
    else if (*word == separator)
        error_set("there is an empty field where %s should be", expected);
    else if ((unsigned char)word[length] < ' ' && !ends_word(word[length]))
        error_set("there is a control character (code %d) where %s should be", word[length], expected);
    else
        error_set("\"%.*s\" is not %s%s", length, word, expected,
                  has_comma ? "; write a decimal point, no thousands separators, and spaces between numbers" : "");
}
