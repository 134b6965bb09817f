/* The lines of data in a text file, parsed on all cores. */
#pragma once

#include "io/batch.h"
#include "io/source.h"

typedef struct {
    Batch *batch;      /* for a whole file, a list */
    uint64_t entries;  /* lines of data */
    uint64_t lines;    /* all lines; while one is parsed, those before it */
    const char *text;  /* of the block */
    GrB_Index largest; /* of the vertex numbers that are not negative */
    bool has_negative;
    /* For a symmetric file: the lines of the first entries below and above the diagonal, from 1; or 0. */
    uint64_t first_lower, first_upper;
} Parsed;

typedef struct {
    /* Adds a line's tuples to the batch, and does not pass the line's end. Its message names no file or line. */
    GrB_Info (*parse)(const void *state, const char **cursor, Parsed *parsed);
    /* If it is not NULL, it is called after a block's last line. A failure sets the block's `lines`. */
    GrB_Info (*finish)(const void *state, Parsed *parsed);
    const void *state;
    char comment;           /* begins one, as % always does */
    bool sees_every_line;   /* even comments and blank ones, so that `parse` counts the entries itself */
    size_t tuples_per_line; /* 0 for up to one a word */
    size_t value_size;
    uint64_t most_entries;
    const char *surplus; /* the message for one entry more */
} LineFormat;

static inline bool ends_data(char c, char comment) { return c == '\n' || c == '%' || c == comment; }

/* Reads the rest of the source. The scope holds the result. */
GrB_Info parse_lines(Scope *scope, Source *source, const LineFormat *format, Parsed **whole);
