/* The fields of one line of a table. */
#pragma once

#include "io/source.h"

typedef struct {
    const char *text; /* without its quotes, or the blanks around it */
    size_t length;
    bool is_quoted, has_doubled_quotes;
} Field;

typedef struct {
    const char *next;
    char separator; /* a space stands for any blanks */
    bool has_comments, is_done;
    const char *problem; /* why it ended early, or NULL */
} Fields;

static inline Fields fields_of(const char *line, char separator, bool has_comments) {
    return (Fields){.next = line, .separator = separator, .has_comments = has_comments};
}

/* Returns false after the last. */
bool next_field(Fields *fields, Field *field);
/* Empty, if the line has no such column. */
Field field_at(const char *line, char separator, size_t column);
/* Up to the last field that is not empty. */
size_t width_of(const char *line, char separator, bool has_comments);

/* NetworkX writes an edge's attributes as a Python dictionary, which takes the rest of the line. */
static inline bool is_dictionary(Field field) {
    return field.length > 1 && field.text[0] == '{' && field.text[field.length - 1] == '}' &&
           (field.length == 2 || field.text[1] == '\'');
}

/* Empty, if it has none. */
Field weight_in_dictionary(Field dictionary);

bool is_word(Field field, const char *word);
/* Empty, or a mark that a program leaves for no value. */
bool is_missing(Field field);
/* A number in any spelling, with a point or a comma. */
bool looks_numeric(Field field);

/* The arguments of "%.*s". */
#define SHOWN(field) shown_length(field), (field).text
int shown_length(Field field);
