/* Rows and columns chosen by an index list. A vector has columns only. Each function rewrites the description it is
 * given, and costs by entries and by the length of an array of indices, never by a dimension. */
#pragma once

#include "primitives/expand.h"
#include "primitives/index_list.h"

typedef enum { ROWS, COLUMNS } Axis;

/* Line k of the result is line list[k]. */
GrB_Info take_lines(Scope *scope, Entries *entries, Axis axis, const IndexList *list);

/* One row or column of a matrix, as a vector. */
GrB_Info take_line(Scope *scope, Entries *entries, Axis axis, GrB_Index line);

/* The entries of the matrix's rows at `count` places: those of `rows`, which has the matrix's width, or else of `list`.
 */
GrB_Info find_rows(Scope *scope, const Entries *matrix, const Buffer *rows, Sequence list, uint64_t count,
                   Spans *spans);
