/* Edge lists as SNAP and Graphalytics publish them, and the lists of vertices that go with the latter. */
#pragma once

#include "io/blocks.h"

/* Reads past comments and blank lines, and leaves the next line, or a Matrix Market banner, both in `line` and unread.
 */
GrB_Info skip_preamble(Source *source, Text *line);

/* `first` is the line that skip_preamble left. A NULL type is replaced by the file's. */
GrB_Info edges_parse(Scope *scope, Source *source, Text *first, GrB_Type *type, Parsed **edges);
/* The same for a file with one vertex a line. Each comes as an edge to itself. */
GrB_Info vertices_parse(Scope *scope, Source *source, Text *first, Parsed **vertices);
