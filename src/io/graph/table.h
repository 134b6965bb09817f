/* Edge lists: tables with a column for each end of an edge, and perhaps one for its weight. */
#pragma once

#include "io/blocks.h"
#include "io/graph/headings.h"
#include "io/graph/names.h"
#include "io/graph/sample.h"

typedef struct {
    Place start;
    char separator;
    Columns columns;
    size_t width;        /* the most fields that a line may have */
    uint64_t width_line; /* which shows that */
    const char *header;  /* a copy of its line, or NULL */

    char decimal; /* 0 for either */
    bool groups_thousands;
    bool is_plain;     /* numbers, in the usual three columns or two. Each line may then have its own separator */
    bool has_comments; /* at the ends of lines */
    bool has_names, has_weights;
    bool has_hashtags;                          /* a name may begin as a comment does */
    uint64_t doubtful_line;                     /* the first, if it might be a header after all; or 0 */
    bool is_ragged, is_symmetric, is_bipartite; /* KONECT */
} TableLayout;

/* `may_have_names` is false for a caller that can take only numbers from 0. */
GrB_Info find_layout(Scope *scope, const Source *source, const Sample *sample, const clgb_GraphFile *file,
                     bool may_have_names, TableLayout *layout, Text *notes);
/* For a list of the vertices that go with those edges. */
TableLayout vertex_list_layout(const Sample *sample, const TableLayout *edges);

typedef struct {
    TableLayout layout;
    GrB_Type weight_type; /* NULL if weights are not read */
    Names *names;         /* NULL for numbers */
    bool may_have_names;
} Table;

/* The tuples have numbers, or the codes of names. */
GrB_Info table_parse(Scope *scope, Source *source, const Table *table, Parsed **edges);
