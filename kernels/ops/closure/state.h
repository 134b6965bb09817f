#ifndef CLGB_CLOSURE_STATE_H
#define CLGB_CLOSURE_STATE_H

#include "runtime/constants.h"

enum { RUNNING, SETTLED, UNSETTLED };

/* What a step adds up. It starts as zeros. */
typedef struct {
    unsigned near, far;     /* pieces of rows queued, and vertices piled */
    unsigned queued, fresh; /* vertices: all that were queued, and those that had no value */
    Total nearest;          /* the complement of the least key piled; with 32-bit keys, in its first word */
} Tally;

/* What a step passes on. It starts as zeros. */
typedef struct {
    Total threshold, delta; /* keys up to the first are near */
    Total nearest, visits;  /* the first as in a Tally; vertices queued in this bucket */
    unsigned far, side;     /* vertices on the pile before this step, and which pile */
    unsigned step, bucket_steps;
    unsigned reached, reached_before; /* vertices with a value: now, and as this bucket began */
    unsigned outcome, buckets;
} Course;

/* There are three. A launch reads one, fills the next and clears the third's tally. */
typedef struct {
    Tally tally;
    Course course;
} State;

#endif
