/* A text file, gzipped or not, as single lines and then as blocks of whole lines. */
#pragma once

#include "runtime/text.h"

#include <zlib.h>

typedef struct {
    const char *path;
    gzFile file;
    Text *partial_line;  /* read, but not yet handed out */
    uint64_t lines_read; /* by source_line */
} Source;

GrB_Info source_open(Scope *scope, const char *path, Source *source);
/* Each replaces the text, which ends in a newline, or is empty at the end of the file. */
GrB_Info source_line(Source *source, Text *line);
GrB_Info source_block(Source *source, Text *block);

static inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static inline bool ends_word(char c) { return is_blank(c) || c == '\n'; }

static inline const char *skip_blanks(const char *cursor) {
    while (is_blank(*cursor)) cursor++;
    return cursor;
}

/* How much of the word at the cursor to quote in a message. */
int quoted_length(const char *cursor);
/* Sets a message about what stands at `word` in place of the number that was expected. */
void explain_bad_number(const char *word, const char *expected);
#define NOT_A_NUMBER(word, expected) (explain_bad_number(word, expected), GrB_INVALID_VALUE)
