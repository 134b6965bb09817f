/* What programs written for SuiteSparse ask of an object's storage. It decides the form in which the entries are
 * handed out; kept_format has its one say in how they are kept. */
#pragma once

#include "runtime/error.h"

typedef struct {
    bool by_col;
    int32_t control; /* the formats that are allowed */
    double hyper_switch, bitmap_switch;
} Hints;

/* The form in which the entries were handed in. It holds until they change. */
typedef struct {
    int32_t format; /* 0 if they were not */
    bool iso;
    bool computed; /* by an operation: SuiteSparse does not look for equal values in those, and clients count on it */
    uint64_t indices_size; /* in bytes: LAGraph counts on getting back an array with as much room */
} Packing;

/* What new objects take. */
typedef struct {
    bool by_col;
    double hyper_switch, bitmap_switches[GxB_NBITMAP_SWITCH]; /* by the smaller dimension: 1, 2, up to 4, up to 8 ... */
} DefaultHints;

extern const DefaultHints initial_hints;
DefaultHints default_hints(void);
void set_default_hints(const DefaultHints *hints);

/* A vector is a column. */
Hints hints_for(GrB_Index nrows, GrB_Index ncols);
/* GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL. */
int32_t hinted_format(const Hints *hints, GrB_Index nrows, GrB_Index ncols, GrB_Index count);
