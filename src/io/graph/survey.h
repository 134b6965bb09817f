/* What is known so far of a table, from its first lines. */
#pragma once

#include "io/graph/table.h"

typedef struct {
    const Source *source;
    const clgb_GraphFile *file;
    const SampleLine *first, *end; /* the lines of data */
    const SampleLine *header;      /* NULL for none */
    const char *headings;          /* its text, past any comment sign */
    char header_separator;
    size_t shift; /* 1 if the first column has no heading at all, as R leaves it */
    TableLayout *layout;
} Survey;

#define FOR_DATA(line, s) for (const SampleLine *line = (s)->first; line < (s)->end; line++)
#define REFUSE(s, line, ...) failed_at((s)->source, number_of(line), BAD(__VA_ARGS__))

Field cell(const Survey *s, const SampleLine *line, size_t column);
size_t line_width(const Survey *s, const SampleLine *line);
size_t count_cells(const Survey *s, size_t column, bool (*test)(Field field));
/* Neither a number nor a missing one. */
bool is_text(Field field);
/* Whether the first column counts up from 0 or 1. */
bool counts_rows(const Survey *s);

/* header.c: moves `first` past any title and header. */
GrB_Info find_header(Survey *s, const Sample *sample);
/* columns.c: sets the layout's columns and width. */
GrB_Info find_columns(Survey *s);
