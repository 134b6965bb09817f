/* Parts of an object, at a cost that follows the part. None of these merges a delta, or lists a dense matrix. */
#pragma once

#include "storage/container.h"
#include "storage/lines.h"
#include "storage/look_up.h"

LookUp whole_of(const Container *object, bool transposed);
/* The listed positions of one row or column. */
LookUp line_of(const Container *matrix, Axis axis, GrB_Index line, const IndexList *list);

/* What the look-up asks for. Without positions, the result may be in any layout. */
GrB_Info part_extract(Scope *scope, Container *object, const LookUp *wanted, Entries *part);

/* These two give sparse entries in the object's own dimensions, once it is transposed if that is asked for. */

/* Those at the positions of a sparse pattern. */
GrB_Info part_at(Scope *scope, Container *object, bool transposed, const Entries *positions, Store **part);
/* Those in the lines of a matrix that another's entries name by their indices along `naming`; a vector has columns. */
GrB_Info part_in_lines(Scope *scope, Container *matrix, bool transposed, Axis axis, const Entries *other, Axis naming,
                       Store **part);

/* About how many entries a region has, if they are spread evenly. */
uint64_t guess_region(Container *object, uint64_t rows, uint64_t cols);

/* Whether a row or a column of a matrix may be so long that it dwarfs this many positions. */
GrB_Info find_if_line_dwarfs(Scope *scope, Container *matrix, Axis axis, uint64_t positions, bool *does);
/* The listed positions of one row or column, as a vector. With `only`, a sparse pattern of that vector, just those. */
GrB_Info part_line(Scope *scope, Container *matrix, Axis axis, GrB_Index line, const IndexList *list,
                   const Entries *only, Entries *vector);
