/* The lines of data in a text file, parsed on all cores. */
#pragma once

#include "io/batch.h"
#include "io/source.h"

typedef struct {
    Batch *batch;     /* for a whole file, a list */
    uint64_t entries; /* lines of data */
    uint64_t lines;   /* all lines; while one is parsed, those before it */
    GrB_Index largest;
    /* For a symmetric file: the lines of the first entries below and above the diagonal, from 1; or 0. */
    uint64_t first_lower, first_upper;
} Parsed;

typedef struct {
    /* Adds a line's tuples to the batch, and does not pass the line's end. Its message names no file or line. */
    GrB_Info (*parse)(const void *state, const char **cursor, Parsed *parsed);
    const void *state;
    char comment; /* begins one, as % always does */
    size_t tuples_per_line, value_size;
    uint64_t most_entries;
    const char *surplus; /* the message for one entry more */
} LineFormat;

static inline bool ends_data(char c, char comment) { return c == '\n' || c == '%' || c == comment; }

/* Reads the rest of the source. The scope holds the result. */
GrB_Info parse_lines(Scope *scope, Source *source, const LineFormat *format, Parsed **whole);
