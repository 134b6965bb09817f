/* Rows and columns chosen by an index list. A vector has columns only. Each function rewrites the description it is
 * given, and costs by entries and by the length of an array of indices, never by a dimension. */
#pragma once

#include "primitives/expand.h"
#include "primitives/index_list.h"

typedef enum { ROWS, COLUMNS } Axis;

/* Whether each listed row of a matrix may be fetched, at a cost that follows the entries or the length of an array. */
bool suits_gathering(const Entries *matrix, const IndexList *rows);

/* Line k of the result is line list[k]. */
GrB_Info take_lines(Scope *scope, Entries *entries, Axis axis, const IndexList *list);
/* The same along both axes of a matrix. A range of columns is found in each row by a search. */
GrB_Info take_rows_and_columns(Scope *scope, Entries *entries, const IndexList *rows, const IndexList *cols);

/* Line list[k] of the result is line k. Of the lines that go to one index, only the last does. */
GrB_Info place_lines(Scope *scope, Entries *entries, Axis axis, const IndexList *list);
/* The inverse: each entry goes to the line that place_lines would bring to it, if there is one. */
GrB_Info trace_lines_back(Scope *scope, Entries *entries, Axis axis, const IndexList *list);

/* Keeps the entries that are in the listed rows and columns, or with `outside` the others. */
GrB_Info keep_region(Scope *scope, Entries *entries, const IndexList *rows, const IndexList *cols, bool outside);

/* Entry k of a vector goes to (rows[k], cols[k]) of a matrix, where neither sequence falls. */
GrB_Info lay_out_vector(Scope *scope, Entries *entries, Sequence rows, Sequence cols, GrB_Index nrows, GrB_Index ncols);
/* The same, for one row or column. */
GrB_Info lay_out_line(Scope *scope, Entries *entries, Axis axis, GrB_Index line, GrB_Index nrows, GrB_Index ncols);

/* The entries of the matrix's rows at `count` places: those of `rows`, which has the matrix's width, or else of `list`.
 */
GrB_Info find_rows(Scope *scope, const Entries *matrix, const Buffer *rows, Sequence list, uint64_t count,
                   Spans *spans);
