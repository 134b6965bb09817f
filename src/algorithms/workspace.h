/* The objects of one run of an algorithm. They are freed together, so that any step can simply return its error. */
#pragma once

#include <algorithms.h>

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const GrB_Info tried = (call);                                                                                 \
        if (tried != GrB_SUCCESS) return tried;                                                                        \
    } while (0)

enum { MOST_OBJECTS = 10 };

typedef struct {
    const char *call; /* the public function, for messages */
    GrB_Matrix A;
    GrB_Index n;
    bool has_fp64;
    size_t vector_count, matrix_count;
    GrB_Vector vectors[MOST_OBJECTS];
    GrB_Matrix matrices[MOST_OBJECTS];
    GrB_Scalar scalar;
    GrB_Semiring semiring;
    GrB_Descriptor desc;
    GrB_BinaryOp op;
    clgb_Map2Op map2;
} Workspace;

/* The predefined type or operator for the widest real numbers that the device has. */
#define REAL(w, prefix) ((w)->has_fp64 ? prefix##FP64 : prefix##FP32)

/* Checks the graph. The workspace must be closed even if that fails. */
GrB_Info workspace_open(Workspace *w, const char *call, GrB_Matrix A);
/* Passes `info` through. */
GrB_Info workspace_close(Workspace *w, GrB_Info info);
/* Runs `steps`, which fill the caller's vector last. */
#define RETURN_IN_WORKSPACE(output, A, steps)                                                                          \
    Workspace w;                                                                                                       \
    if (!(output)) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);                             \
    *(output) = 0;                                                                                                     \
    const GrB_Info opened = workspace_open(&w, __func__, A);                                                           \
    return workspace_close(&w, opened == GrB_SUCCESS ? (steps) : opened)

/* With a position for each vertex. */
GrB_Info new_vector(Workspace *w, GrB_Type type, GrB_Vector *v);
GrB_Info new_vector_of_size(Workspace *w, GrB_Type type, GrB_Index size, GrB_Vector *v);
GrB_Info new_matrix(Workspace *w, GrB_Type type, GrB_Index ncols, GrB_Matrix *M);
/* clgb_Matrix_to_vectors, for the workspace. */
GrB_Info new_tuples(Workspace *w, GrB_Matrix M, GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values);

GrB_Info check_source(const Workspace *w, GrB_Index source);
GrB_Info check_iterations(const Workspace *w, int32_t iterations);
