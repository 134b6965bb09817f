/* A text file, gzipped or not, as single lines and then as blocks of whole lines. */
#pragma once

#include "io/input.h"
#include "runtime/text.h"

typedef struct {
    size_t offset;  /* in what has been read ahead */
    uint64_t lines; /* before it */
} Place;

typedef struct {
    const char *path;
    Input *input;
    Text *ahead;
    Place at;               /* until the first block, it may be set back to an earlier value */
    uint64_t size;          /* of the file as it is stored; 0 for a pipe */
    uint32_t share, shares; /* as in clgb_GraphFile */
} Source;

GrB_Info source_open(Scope *scope, clgb_Input from, Source *source);
/* The line ends in a newline, and lasts until the next call. It is NULL at the end of the file. */
GrB_Info source_line(Source *source, const char **line);
/* Replaces the text, which ends in a newline, or is empty at the end of the file. */
GrB_Info source_block(Source *source, Text *block);
/* Before the first block: leaves only the source's share, if the file allows that. Otherwise every block still comes.
 */
GrB_Info source_keep_share(Source *source, bool *is_kept);
/* Names the file and the line in the message of a failure, and passes any result through. */
GrB_Info failed_at(const Source *source, uint64_t line, GrB_Info info);
/* Where the extension begins, which that of a compressor may follow; or NULL. */
const char *find_extension(const char *path, const char *extension);
/* How many of the stored bytes have been read. */
uint64_t source_position(const Source *source);

static inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static inline bool ends_word(char c) { return is_blank(c) || c == '\n'; }

static inline bool ends_field(char c, char separator) { return ends_word(c) || c == separator; }

static inline const char *skip_blanks(const char *cursor) {
    while (is_blank(*cursor)) cursor++;
    return cursor;
}

/* Fails if what looks like a comment is a spreadsheet's mark for a missing value, so that a line of data would be lost.
 */
GrB_Info check_comment(const char *cursor);

/* How much of the word at the cursor to quote in a message. */
int quoted_length(const char *cursor, char separator);
/* Sets a message about what stands at `word` in place of the number that was expected. */
void explain_bad_number(const char *word, char separator, const char *expected);
#define NOT_A_NUMBER(word, separator, expected) (explain_bad_number(word, separator, expected), GrB_INVALID_VALUE)
#define BAD(...) FAIL(GrB_INVALID_VALUE, __VA_ARGS__)
