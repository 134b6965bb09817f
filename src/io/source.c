#include "io/source.h"

#include "runtime/system.h"

#include <string.h>
#include <strings.h>

enum { BLOCK_BYTES = 1 << 20, AHEAD_BYTES = 1 << 14, LONGEST_LINE = 64 << 20, LONGEST_QUOTE = 40 };

static GrB_Info read_ahead(Source *source, size_t *length) {
    Text *ahead = source->ahead;
    if (!text_reserve(ahead, AHEAD_BYTES)) return OUT_OF_HOST_MEMORY();
    TRY(input_read(source->input, ahead->data + ahead->length, AHEAD_BYTES, length));
    ahead->data[ahead->length += *length] = '\0';
    return GrB_SUCCESS;
}

GrB_Info source_open(Scope *scope, clgb_Input from, Source *source) {
    Input *input;
    size_t length;
    TRY(scope_use_c_locale(scope));
    TRY(input_open(scope, &from, &input));
    *source = (Source){.path = from.name, .input = input, .size = from.size};
    TRY(text_new(scope, &source->ahead));
    TRY(read_ahead(source, &length));
    source->at.offset = byte_order_mark(source->ahead->data);
    return GrB_SUCCESS;
}

static const char *ending(const char *path, size_t length, const char *extension) {
    const size_t wanted = strlen(extension);
    return length >= wanted && strncasecmp(path + length - wanted, extension, wanted) == 0 ? path + length - wanted
                                                                                           : NULL;
}

const char *find_extension(const char *path, const char *extension) {
    static const char *const packings[] = {"", ".gz", ".bz2", ".xz", ".zst"};
    for (size_t i = 0; i < sizeof packings / sizeof *packings; i++) {
        const char *end = ending(path, strlen(path), packings[i]);
        const char *found = end ? ending(path, (size_t)(end - path), extension) : NULL;
        if (found) return found;
    }
    return NULL;
}

static GrB_Info check_line_length(const Source *source, size_t length) {
    return length > LONGEST_LINE ? BAD("%s has a line of over 64 MiB; is it a text file?", source->path) : GrB_SUCCESS;
}

/* The first lines show whether this is text that can be read at all. */
static GrB_Info check_encoding(const Source *source, const char *line, size_t length) {
    const char *carriage_return = memchr(line, '\r', length);
    const char *problem =
        strncmp(line, "\xFF\xFE", 2) == 0 || strncmp(line, "\xFE\xFF", 2) == 0
            ? "the file is UTF-16; save it as UTF-8 or ASCII"
        : memchr(line, '\0', length)
            ? "the file is not text; if it is an archive, unpack it first with `tar -xf`, and give the file inside"
        : carriage_return && *skip_blanks(carriage_return) != '\n'
            ? "the file's lines end in CR alone, so save it with LF or CRLF"
            : NULL;
    return problem ? BAD("%s, line %" PRIu64 ": %s", source->path, source->at.lines, problem) : GrB_SUCCESS;
}

GrB_Info source_line(Source *source, const char **line) {
    Text *ahead = source->ahead;
    const char *end;
    *line = NULL;
    for (size_t searched = source->at.offset, length;
         !(end = memchr(ahead->data + searched, '\n', ahead->length - searched));) {
        searched = ahead->length;
        TRY(check_line_length(source, searched - source->at.offset));
        TRY(read_ahead(source, &length));
        if (length == 0 && searched == source->at.offset) return GrB_SUCCESS;
        if (length == 0) text_append(ahead, "\n", 1);
        TRY(text_check(ahead));
    }
    *line = ahead->data + source->at.offset;
    source->at = (Place){(size_t)(end + 1 - ahead->data), source->at.lines + 1};
    return check_encoding(source, *line, (size_t)(end + 1 - *line));
}

GrB_Info failed_at(const Source *source, uint64_t line, GrB_Info info) {
    if (info != GrB_SUCCESS) error_prefix("%s, line %" PRIu64, source->path, line);
    return info;
}

uint64_t source_position(const Source *source) { return input_position(source->input); }

GrB_Info source_keep_share(Source *source, bool *is_kept) {
    *is_kept = source->shares <= 1;
    if (*is_kept) return GrB_SUCCESS;
    TRY(input_keep_share(source->input, source->at.offset, source->share, source->shares, is_kept));
    if (*is_kept) source->ahead->length = source->at.offset = 0;
    return GrB_SUCCESS;
}

GrB_Info source_block(Source *source, Text *block) {
    block->length = 0;
    text_append(block, source->ahead->data + source->at.offset, source->ahead->length - source->at.offset);
    source->ahead->length = source->at.offset = 0;
    for (;;) {
        if (!text_reserve(block, BLOCK_BYTES)) return OUT_OF_HOST_MEMORY();
        const size_t searched = block->length;
        size_t length;
        TRY(input_read(source->input, block->data + searched, BLOCK_BYTES, &length));
        TRY(check_line_length(source, searched));
        if (length == 0) {
            if (searched > 0 && block->data[searched - 1] != '\n') text_append(block, "\n", 1);
            return text_check(block);
        }
        block->length += length;
        size_t end = block->length;
        while (end > searched && block->data[end - 1] != '\n') end--;
        if (end == searched) continue;
        text_append(source->ahead, block->data + end, block->length - end);
        block->length = end;
        return text_check(source->ahead);
    }
}

GrB_Info check_comment(const char *cursor) {
    static const char *const marks[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; *cursor == '#' && i < sizeof marks / sizeof *marks; i++)
        if (strncmp(cursor, marks[i], strlen(marks[i])) == 0)
            return BAD("%s is a spreadsheet's error, where a vertex should be", marks[i]);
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
