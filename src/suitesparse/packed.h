/* An object's arrays in one of SuiteSparse's formats, on the device. A line is a row, or with `by_col` a column, and a
 * vector is one column. */
#pragma once

#include "storage/container.h"

typedef enum { OFFSETS, LINES, PRESENT, INDICES, VALUES, PACKED_ARRAYS } PackedArray;

typedef struct {
    GrB_Type type;
    GrB_Index nrows, ncols;
    int32_t format; /* GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL */
    bool by_col, iso, wide;
    GrB_Index listed; /* the lines of a hypersparse matrix */
    GrB_Index count;  /* packing needs it only for the sparse formats */
    Buffer *arrays[PACKED_ARRAYS];
    bool is_jumbled; /* as packing finds */
} Packed;

static inline GrB_Index line_count(const Packed *p) { return p->by_col ? p->ncols : p->nrows; }
static inline GrB_Index line_length(const Packed *p) { return p->by_col ? p->nrows : p->ncols; }

/* With no arrays yet. */
Packed packed_like(const Container *container, int32_t format, bool by_col);
bool packed_has(const Packed *packed, PackedArray array);
/* How many items the array needs. */
uint64_t packed_length(const Packed *packed, PackedArray array);
GrB_Type packed_type(const Packed *packed, PackedArray array);
/* The same once it is on the host. */
GrB_Type host_type(const Packed *packed, PackedArray array);
/* Fails unless that many items are enough. */
GrB_Info check_packed_length(const Packed *packed, PackedArray array, uint64_t given);

/* What leaves an object with no size. */
NewContents emptied(Container *object);
/* Checks the arrays, and gives the object their type, dimensions and entries. If they came from vectors, those are
 * emptied; otherwise `sources` is NULL. */
GrB_Info pack_into(Scope *scope, Container *container, Packed *packed, Container *const sources[PACKED_ARRAYS]);
/* Fills in a description from packed_like, and leaves the object as it is. `iso` comes in as what is allowed. */
GrB_Info unpack_from(Scope *scope, Container *container, Packed *packed);
/* Reads one of the arrays. */
GrB_Info download_packed(const Packed *packed, PackedArray array, void *items);
