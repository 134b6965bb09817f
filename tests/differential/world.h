/* The objects of one episode. Calls draw their operands from them, so outputs become inputs and arguments alias. */
#pragma once

#include "palette.h"

#define HUGE_SIZE (GrB_INDEX_MAX + 1)
#define AS_VECTOR UINT64_MAX /* in place of a number of columns */

enum { OBJECTS = 14, LONGEST = 40, MOST_TUPLES = 4096 };

typedef struct {
    GrB_Vector vector;
    GrB_Matrix matrix;
    GrB_Index nrows, ncols;
    const Domain *domain;
    bool in_use; /* by the call being made */
} Object;

typedef struct {
    Random random;
    Palette palette;
    GrB_Index sizes[3];
    Object objects[OBJECTS];
    bool is_faulty;
    int calls_to_fault; /* counts down the places where a call could be spoilt; the one that reaches 0 is */
} World;

typedef struct {
    GrB_Index count, rows[MOST_TUPLES], cols[MOST_TUPLES];
    double values[MOST_TUPLES];
} Tuples;

void world_reset(World *world);
/* Whether to make this argument invalid. The line then says so. */
bool spoil(World *world);

GrB_Index random_size(World *world);
GrB_Index random_index(World *world, GrB_Index size);
double random_value(World *world);
/* Positions may repeat. */
const Tuples *random_tuples(World *world, GrB_Index nrows, GrB_Index ncols);

/* An object of this size, old or new. It may be spoilt: NULL, of another size, or of a user's type. */
Object *operand(World *world, GrB_Index nrows, GrB_Index ncols);
/* The same, never spoilt. */
Object *sound_operand(World *world, GrB_Index nrows, GrB_Index ncols);
/* Puts a matrix that a call has made in the place of an object. */
Object *adopt(World *world, GrB_Matrix matrix, const Domain *domain);

/* Prints the entries. Makes the object afresh if its values might differ between libraries, now or in a later call. */
void report(World *world, Object *object, Exactness exactness, bool failed);
