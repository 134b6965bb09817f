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

typedef struct {
    IndexList rows, cols;
} Region;

/* Gives an empty object the positions of a region, with no values yet. */
GrB_Info fill_region(Scope *scope, const Region *region, Entries *entries);
/* `placed` lies in the region. If it `covers` all of the region that the mask admits, no old entry has to go. */
GrB_Info assign_placed(Scope *scope, Target target, const Region *region, const Entries *placed, bool covers,
                       bool masked);
