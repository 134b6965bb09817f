/* All entries at once, from and to the caller's arrays. `rows` is NULL for a vector, and a NULL type is GrB_UDT. */
#pragma once

#include "storage/build.h"
#include "storage/container.h"

/* Checks an operator for repeats, which may be NULL, and replaces GxB_IGNORE_DUP. */
GrB_Info settle_dup(Scope *scope, GrB_Type values, GrB_Type output, const Operator **dup);
/* The same, and fails unless the object is empty, and can be built from values of this type. */
GrB_Info check_build(Scope *scope, Container *container, GrB_Type values, const Operator **dup);
GrB_Info tuples_build(Scope *scope, Container *container, HostTuples tuples, const Operator *dup);
GrB_Info tuples_build_scalar(Scope *scope, Container *container, const GrB_Index *rows, const GrB_Index *cols,
                             GrB_Scalar scalar, GrB_Index count);
/* Downloads `count` of the entries' indices, in 64 bits if `wide` and otherwise in 32. */
GrB_Info download_in_width(Scope *scope, const Entries *entries, Buffer *indices, uint64_t count, bool wide,
                           void *result);
/* The same, as GrB_Index. */
GrB_Info download_indices(Scope *scope, const Entries *entries, Buffer *indices, uint64_t count, GrB_Index *result);
/* Downloads `count` values, at least one, in the entries' own type. An iso value is repeated. */
GrB_Info download_stretch(const Entries *entries, GrB_Index first, GrB_Index count, void *result);
/* Downloads a value for each entry, of entries that have no gaps between their values. */
GrB_Info download_values(Scope *scope, Entries *entries, GrB_Type type, void *result);
/* `count` comes in as the room in the arrays. Any array may be NULL. They come by row, or `as_hinted` for a matrix. */
GrB_Info tuples_extract(Scope *scope, Container *container, bool as_hinted, GrB_Index *rows, GrB_Index *cols,
                        GrB_Type type, void *values, GrB_Index *count);
