/* A second copy of a matrix from a structured grid or a band, without its columns (a sliced DIA format). The entries of
 * a few neighbouring rows lie on few diagonals, so each of those is stored once, with a bit for each row. */
#pragma once

#include "ops/spmv/form.h"

/* kernels/ops/spmv/diagonal_format.h describes the buffers. */
typedef struct {
    Shared shared;
    uint64_t slices, count;
    Buffer *starts, *diagonals;
    Buffer *offsets; /* of the matrix's rows */
} Diagonals;

/* The cached form of a matrix with 32-bit indices, whose layout is a Diagonals. */
GrB_Info diagonals_of(Scope *scope, Store *matrix, const Form **form);
