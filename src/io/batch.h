/* Tuples as one thread gathers them, and the matrix that a list of such batches makes. */
#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

typedef union {
    BuiltinValue number;
    clgb_Complex complex;
} FileValue;

typedef struct Batch {
    struct Batch *next;
    size_t count, value_size; /* a value size of 0 keeps no values */
    GrB_Index *rows, *cols;
    char *values;
    uint64_t entries_before; /* the lines of data in a file's earlier batches */
} Batch;

/* NULL if there is no memory. */
Batch *batch_new(size_t capacity, size_t value_size);
/* Frees a whole list. */
void batch_free(Batch *batch);

/* The batch must have room. A copy of fixed size is the quickest, and the next value overwrites the excess. */
static inline void batch_add(Batch *batch, GrB_Index row, GrB_Index col, const FileValue *value) {
    batch->rows[batch->count] = row;
    batch->cols[batch->count] = col;
    if (batch->value_size) __builtin_memcpy(batch->values + batch->count * batch->value_size, value, sizeof *value);
    batch->count++;
}

/* Puts indices at place `first` of a buffer of either width. */
GrB_Info write_indices(Buffer *buffer, bool wide, uint64_t first, const GrB_Index *indices, uint64_t count);
/* Gives tuples for build_entries, but for their dimensions. No index is above `bound`. Batches without values give
 * ones. */
GrB_Info batches_upload(Scope *scope, const Batch *batches, GrB_Type type, uint64_t bound, Entries *tuples);
/* Makes a matrix in the scope's context. `dup` may be NULL only for batches without values. */
GrB_Info matrix_from_batches(Scope *scope, const Batch *batches, GrB_Type type, GrB_Index nrows, GrB_Index ncols,
                             const Operator *dup, GrB_Matrix *A, GrB_Index *repeats);
