/* The objects of one run of an algorithm. They are freed together, so that any step can simply return its error. */
#pragma once

#include <algorithms.h>

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const GrB_Info tried = (call);                                                                                 \
        if (tried != GrB_SUCCESS) return tried;                                                                        \
    } while (0)

typedef struct Held Held;

typedef struct {
    const char *call; /* the public function, for messages */
    GrB_Matrix A;
    GrB_Index n; /* the vertices that this process has: `total` of them from 0, unless the graph is spread over MPI */
    bool has_fp64;
    GrB_Index first, total;
    struct clgb_DMatrix_opaque *spread; /* that graph, in place of A */
    Held *held;                         /* the newest first */
} Workspace;

/* The predefined type or operator for the widest real numbers that the device has. */
#define REAL(w, prefix) ((w)->has_fp64 ? prefix##FP64 : prefix##FP32)
/* The text of a type or an operator, in which Real is that type. */
#define WITH_REAL(w, ...) ((w)->has_fp64 ? "typedef double Real; " #__VA_ARGS__ : "typedef float Real; " #__VA_ARGS__)

/* Checks the graph. The workspace must be closed even if that fails. */
GrB_Info workspace_open(Workspace *w, const char *call, GrB_Matrix A);
/* The part of that which needs only the dimensions. */
GrB_Info check_graph(Workspace *w, GrB_Index nrows, GrB_Index ncols);
/* Passes `info` through. */
GrB_Info workspace_close(Workspace *w, GrB_Info info);
/* Runs `steps`, which fill the caller's vector last. */
#define RETURN_IN_WORKSPACE(output, A, steps)                                                                          \
    Workspace w;                                                                                                       \
    if (!(output)) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);                             \
    *(output) = 0;                                                                                                     \
    const GrB_Info opened = workspace_open(&w, __func__, A);                                                           \
    return workspace_close(&w, opened == GrB_SUCCESS ? (steps) : opened)

/* For objects that should go before the run ends. */
static inline Workspace workspace_nested(const Workspace *w) {
    return (Workspace){w->call, w->A, w->n, w->has_fp64, w->first, w->total, w->spread, NULL};
}
/* Runs `steps` in such a workspace, which they call `inner`. */
#define TRY_NESTED(w, steps)                                                                                           \
    do {                                                                                                               \
        Workspace inner = workspace_nested(w);                                                                         \
        TRY(workspace_close(&inner, steps));                                                                           \
    } while (0)

/* With a position for each vertex. */
GrB_Info new_vector(Workspace *w, GrB_Type type, GrB_Vector *v);
GrB_Info new_vector_of_size(Workspace *w, GrB_Type type, GrB_Index size, GrB_Vector *v);
/* With a row for each vertex. */
GrB_Info new_matrix(Workspace *w, GrB_Type type, GrB_Index ncols, GrB_Matrix *M);
GrB_Info new_matrix_of_size(Workspace *w, GrB_Type type, GrB_Index nrows, GrB_Index ncols, GrB_Matrix *M);
GrB_Info new_scalar(Workspace *w, GrB_Type type, GrB_Scalar *s);
GrB_Info new_descriptor(Workspace *w, GrB_Descriptor *desc);
/* clgb_Matrix_to_vectors, for the workspace. */
GrB_Info new_tuples(Workspace *w, GrB_Matrix M, GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values);
/* Zeroed host memory; NULL, with the message set, on failure. */
void *new_array(Workspace *w, size_t count, size_t size);
/* Each takes over what another call has made, even on failure. */
GrB_Info hold_vector(Workspace *w, GrB_Vector v);
GrB_Info hold_matrix(Workspace *w, GrB_Matrix M);
GrB_Info hold_other(Workspace *w, void *object, void (*release)(void *object));

/* Frees it before its time, if this workspace holds it. */
void let_go(Workspace *w, const void *object);

/* Each from its name and its text. */
GrB_Info new_type(Workspace *w, GrB_Type *type, size_t size, const char *name, const char *text);
GrB_Info new_unary(Workspace *w, GrB_UnaryOp *op, GrB_Type z, GrB_Type x, const char *name, const char *text);
GrB_Info new_binary(Workspace *w, GrB_BinaryOp *op, GrB_Type z, GrB_Type x, GrB_Type y, const char *name,
                    const char *text);
/* It takes no parameter, and never fails. */
GrB_Info new_map2(Workspace *w, clgb_Map2Op *op, GrB_Type z, GrB_Type x, GrB_Type y, clgb_Reach reach, const char *name,
                  const char *text);
/* For an operator on one of those types. */
GrB_Info new_monoid(Workspace *w, GrB_Monoid *monoid, GrB_BinaryOp op, const void *identity);
GrB_Info new_semiring(Workspace *w, GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply);

GrB_Info check_source(const Workspace *w, GrB_Index source);
GrB_Info check_iterations(const Workspace *w, int32_t iterations);
