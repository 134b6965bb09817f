/* The first lines of a file, from which its format and its layout are found. */
#pragma once

#include "io/graph/fields.h"

typedef struct {
    const char *text; /* NULL for none. It lasts until the source is read again */
    Place place;
    bool follows_gap;
} SampleLine;

typedef struct {
    SampleLine *lines; /* neither blank nor comments */
    size_t count;
    SampleLine first_comment, last_comment; /* of those before the first of the lines */
    Place start, end;
    bool is_whole, has_banner; /* it reached the end of the file; it stopped at that of Matrix Market */
} Sample;

static inline uint64_t number_of(const SampleLine *line) { return line->place.lines + 1; }

/* Leaves the source where it was. */
GrB_Info take_sample(Scope *scope, Source *source, Sample *sample);

bool begins_with_two_numbers(const char *line, char separator);
/* The one that most of these lines allow. */
char separator_of(const SampleLine *lines, size_t count);
