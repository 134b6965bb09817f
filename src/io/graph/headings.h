/* What a table's headings say about its columns. */
#pragma once

#include "io/graph/fields.h"

#define NO_COLUMN SIZE_MAX

typedef enum { SOURCE, TARGET, WEIGHT, ROLES } Role;

typedef struct {
    size_t of[ROLES];
} Columns;

typedef struct {
    Columns columns;
    size_t count;
    bool has_number;
    bool is_doubled; /* two of them have an equal claim to a role */
} Headings;

Headings read_headings(const char *line, char separator);

/* For a column of row numbers: certainly, as pandas and R leave it; and perhaps. */
bool heads_row_numbers(Field heading);
bool may_head_row_numbers(Field heading);

/* The columns that a user chose, by heading or by number. `header` may be NULL. */
GrB_Info choose_columns(const char *choice, const char *header, char separator, Columns *columns);
