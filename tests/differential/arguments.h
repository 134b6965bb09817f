/* The parts of a call, which every kind of call draws in the same way. */
#pragma once

#include "world.h"

/* An operation's output, mask, accumulator and descriptor. */
typedef struct {
    Object *output, *mask;
    GrB_BinaryOp accum;
    GrB_Descriptor desc;
    bool transposes[2], admits_unlisted;
} Write;

#define VECTORS(t) (t).output->vector, (t).mask->vector, (t).accum
#define MATRICES(t) (t).output->matrix, (t).mask->matrix, (t).accum

extern GrB_Descriptor descriptor;

typedef struct {
    const GrB_Index *items;
    GrB_Index count, length, storage[LONGEST + 3];
} Indices;

/* The output is chosen first. With `mask_size`, the mask is a vector whatever the output is. */
Write write_to(World *w, GrB_Index nrows, GrB_Index ncols, const GrB_Index *mask_size);
Object *input(World *w, const Write *t, size_t which, GrB_Index nrows, GrB_Index ncols);
const Algebra *chosen(const Algebra *algebra);
#define CHOOSE(w, kind) chosen(&PICK(&(w)->random, (w)->palette.kind))
GrB_Index cols_or_vector(World *w);
/* The two libraries disagree on which code a stray index in assign gets; docs/conformance.md has the cases. */
GrB_Info any_index_error(GrB_Info info);
void finish(World *w, GrB_Info info, Object *output, Exactness exactness);
GrB_Scalar scalar_new(World *w, bool may_be_empty);
void print_scalar(GrB_Scalar scalar, Exactness exactness);
void choose_indices(World *w, GrB_Index size, bool may_be_huge, Indices *list);
GrB_Index choose_line(World *w, GrB_Index size);
/* SuiteSparse can find entries in an object that has none, where a dimension is 0 or a call has just emptied it. */
bool is_empty(const Object *o);
