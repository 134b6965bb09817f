/* Every rank draws the same case, computes it whole on its own device, and compares its part. */
#pragma once

#include <clgraphblas_mpi.h>

extern clgb_Team team;
extern int rank, ranks;
extern unsigned seed;

/* A failure ends the job. */
void insist_at(bool holds, const char *what, const char *file, int line);
#define INSIST(holds) insist_at(holds, #holds, __FILE__, __LINE__)
#define OK(call) INSIST((call) >= GrB_SUCCESS)

void start_case(const char *name, unsigned its_seed);
uint64_t draw(uint64_t limit);

typedef struct {
    GrB_Matrix whole;
    clgb_DMatrix spread;
    clgb_DMatrixInfo info;
} Pair;

enum { LONGEST_SIDE = 40, MESH_SIDE = 400 };

/* Of GrB_INT64 or GrB_FP64, with repeats. By the seed, it is empty, has a giant row, or is even; one with more rows
 * than LONGEST_SIDE is a band. */
Pair draw_pair(GrB_Type type, GrB_Index nrows, GrB_Index ncols);
void free_pair(Pair *pair);
/* It is full, or has about one entry in so many. */
GrB_Vector draw_vector(GrB_Type type, GrB_Index size, uint64_t one_in);
GrB_Vector part_of(GrB_Vector whole, GrB_Index first, GrB_Index size);

/* Each frees both. Integers must be equal, and reals nearly. */
void compare_vectors(GrB_Vector part, GrB_Vector whole, GrB_Index first);
void compare_matrices(clgb_DMatrix spread, GrB_Matrix whole);
