#pragma once

#include "ops/write.h"
#include "primitives/index_list.h"

/* C<Mask> = accum(C, A(rows, cols)) */
GrB_Info extract_matrix(Scope *scope, Target target, Container *A, Indices row_indices, Indices col_indices);
/* w<mask> = accum(w, u(indices)), where u is A if that is a vector, and otherwise one of its columns */
GrB_Info extract_vector(Scope *scope, Target target, Container *A, Indices indices, GrB_Index col);
