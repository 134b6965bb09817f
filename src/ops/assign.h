/* C<Mask>(rows, cols) = accum(C(rows, cols), A). The mask and replace cover all of C; for one row or column, that line.
 */
#pragma once

#include "ops/write.h"
#include "storage/lines.h"
#include "storage/scalar.h"

GrB_Info assign(Scope *scope, Target target, Container *A, Indices rows, Indices cols);
/* An empty scalar deletes. */
GrB_Info assign_scalar(Scope *scope, Target target, ScalarArgument scalar, Indices rows, Indices cols);
GrB_Info assign_line(Scope *scope, Target target, Container *u, Axis axis, GrB_Index line, Indices indices);
