/* One small call of each kind, for the tests that put every operation under some stress. Values are whole numbers, so a
 * result does not depend on the method. */
#pragma once

#include <algorithms.h>

/* Never written, so threads may share them. */
typedef struct {
    GrB_Matrix A, B, full, tiny;
    GrB_Vector dense, sparse, index;
    GrB_BinaryOp on_host, fallible;
    clgb_Map2Op map2;
    GrB_Descriptor push, sliced_coo, by_vectors, split;
    char market[512], edges[512];
    void *serialised;
    GrB_Index serialised_size;
} Inputs;

typedef struct {
    GrB_Matrix C, tall, empty, made_matrix;
    GrB_Matrix changed, edited, dense; /* have changes that are still on the host; the last two are of the usual size */
    GrB_Vector w, list, made_vector, vertices;
    GrB_Scalar s;
    uint64_t number;  /* what the call gave to the host; it means nothing after a failure */
    const char *path; /* for a file to write */
} Outputs;

typedef struct {
    const char *name;
    GrB_Info (*run)(const Inputs *in, Outputs *out);
} Operation;

extern const Operation operations[];
extern const size_t operation_count;

Inputs inputs_new(void);
void inputs_free(Inputs *in);

/* These assert nothing, so any thread may call them. New outputs always hold the same. */
GrB_Info outputs_new(const Inputs *in, const char *path, Outputs *out);
void outputs_free(Outputs *out);
/* A hash of every object's entries, and of the number. */
GrB_Info fingerprint(const Outputs *out, uint64_t *hash);
/* Runs the operation on new outputs, and hashes them. */
GrB_Info result_of(const Operation *operation, const Inputs *in, const char *path, uint64_t *hash);
