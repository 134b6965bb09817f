#include "io/source.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 20, LONGEST_LINE = 64 << 20, LONGEST_QUOTE = 40 };

static void close_file(void *file) { gzclose(file); }

GrB_Info source_open(Scope *scope, const char *path, Source *source) {
    REQUIRE(path, "the path");
    *source = (Source){.path = path, .file = gzopen(path, "rbe")};
    if (!source->file) return FAIL(GrB_INVALID_VALUE, "cannot open %s: %s", path, strerror(errno));
    TRY(scope_defer(scope, close_file, source->file));
    gzbuffer(source->file, BLOCK_BYTES / 8);
    return text_new(scope, &source->partial_line);
}

static GrB_Info check_progress(const Source *source, const Text *text) {
    int status;
    gzerror(source->file, &status);
    if (status == Z_ERRNO) return FAIL(GrB_INVALID_VALUE, "cannot read %s: %s", source->path, strerror(errno));
    if (status == Z_MEM_ERROR) return OUT_OF_HOST_MEMORY();
    if (status != Z_OK)
        return FAIL(GrB_INVALID_VALUE, "%s: the gzip data is %s; get the file again", source->path,
                    status == Z_BUF_ERROR ? "cut short" : "damaged");
    if (text->length > LONGEST_LINE)
        return FAIL(GrB_INVALID_VALUE, "%s has a line of over 64 MiB; is it a text file?", source->path);
    return text_check(text);
}

GrB_Info source_line(Source *source, Text *line) {
    line->length = 0;
    for (int c = 0; c != '\n' && line->length <= LONGEST_LINE && !line->failed;) {
        c = gzgetc(source->file);
        if (c < 0 && line->length == 0) break;
        if (c < 0) c = '\n';
        text_append(line, &(const char){(char)c}, 1);
    }
    source->lines_read += line->length > 0;
    return check_progress(source, line);
}

GrB_Info source_block(Source *source, Text *block) {
    block->length = 0;
    text_append(block, source->partial_line->data, source->partial_line->length);
    source->partial_line->length = 0;
    for (;;) {
        if (!text_reserve(block, BLOCK_BYTES)) return OUT_OF_HOST_MEMORY();
        const size_t searched = block->length;
        const int length = gzread(source->file, block->data + searched, BLOCK_BYTES);
        TRY(check_progress(source, block));
        if (length <= 0) {
            if (block->length > 0) text_append(block, "\n", 1);
            return text_check(block);
        }
        block->length += (size_t)length;
        size_t end = block->length;
        while (end > searched && block->data[end - 1] != '\n') end--;
        if (end == searched) continue;
        text_append(source->partial_line, block->data + end, block->length - end);
        block->length = end;
        return text_check(source->partial_line);
    }
}

int quoted_length(const char *cursor) {
    int length = 0;
    while (length < LONGEST_QUOTE && (unsigned char)cursor[length] > ' ') length++;
    return length;
}

void explain_bad_number(const char *word, const char *expected) {
    const int length = quoted_length(word);
    const bool has_comma = memchr(word, ',', (size_t)length) != NULL;
    if (*word == '\n')
        error_set("the line ends where %s should be", expected);
    else if ((unsigned char)word[length] < ' ' && !ends_word(word[length]))
        error_set("there is a control character (code %d) where %s should be", word[length], expected);
    else
        error_set("\"%.*s\" is not %s%s", length, word, expected,
                  has_comma ? "; write a decimal point, no thousands separators, and spaces between numbers" : "");
}
