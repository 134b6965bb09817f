#include "workspace.h"

#include <stdlib.h>

typedef enum { VECTOR, MATRIX, SCALAR, DESCRIPTOR, TYPE, UNARY, BINARY, MAP2, MONOID, SEMIRING, OTHER } Kind;

struct Held {
    Held *older;
    Kind kind;
    void *object;
    void (*release)(void *object); /* for OTHER */
};

GrB_Info check_graph(Workspace *w, GrB_Index nrows, GrB_Index ncols) {
    clgb_DeviceInfo device;
    w->n = w->total = nrows;
    if (ncols != w->n)
        return clgb_fail(GrB_DIMENSION_MISMATCH,
                         "%s: a graph's matrix is square, and this one is %" PRIu64 " x %" PRIu64, w->call, w->n,
                         ncols);
    if (w->n > INT32_MAX)
        return clgb_fail(
            GrB_INVALID_VALUE,
            "%s: %" PRIu64
            " vertices are over the limit of 2^31 - 1; number those in use from 0, or give them as an edge list",
            w->call, w->n);
    TRY(clgb_Context_describe(NULL, &device, NULL, NULL));
    w->has_fp64 = device.has_fp64;
    return GrB_SUCCESS;
}

GrB_Info workspace_open(Workspace *w, const char *call, GrB_Matrix A) {
    GrB_Index nrows;
    GrB_Index ncols;
    *w = (Workspace){.call = call, .A = A};
    if (!A) return clgb_fail(GrB_NULL_POINTER, "%s: the matrix is NULL", call);
    TRY(GrB_Matrix_nrows(&nrows, A));
    TRY(GrB_Matrix_ncols(&ncols, A));
    return check_graph(w, nrows, ncols);
}

static void free_object(const Held *held) {
    void *object = held->object;
    switch (held->kind) {
    case VECTOR: GrB_Vector_free(&(GrB_Vector){object}); break;
    case MATRIX: GrB_Matrix_free(&(GrB_Matrix){object}); break;
    case SCALAR: GrB_Scalar_free(&(GrB_Scalar){object}); break;
    case DESCRIPTOR: GrB_Descriptor_free(&(GrB_Descriptor){object}); break;
    case TYPE: GrB_Type_free(&(GrB_Type){object}); break;
    case UNARY: GrB_UnaryOp_free(&(GrB_UnaryOp){object}); break;
    case BINARY: GrB_BinaryOp_free(&(GrB_BinaryOp){object}); break;
    case MAP2: clgb_Map2Op_free(&(clgb_Map2Op){object}); break;
    case MONOID: GrB_Monoid_free(&(GrB_Monoid){object}); break;
    case SEMIRING: GrB_Semiring_free(&(GrB_Semiring){object}); break;
    case OTHER: held->release(object); break;
    }
}

GrB_Info workspace_close(Workspace *w, GrB_Info info) {
    while (w->held) let_go(w, w->held->object);
    return info;
}

void let_go(Workspace *w, const void *object) {
    Held **link = &w->held;
    while (*link && (*link)->object != object) link = &(*link)->older;
    Held *held = *link;
    if (!held) return;
    *link = held->older;
    free_object(held);
    free(held);
}

/* Takes over the object, even on failure. */
static GrB_Info add_held(Workspace *w, Held added) {
    Held *held = added.object ? malloc(sizeof *held) : NULL;
    if (!held) {
        if (added.object) free_object(&added);
        clgb_fail(GrB_OUT_OF_MEMORY, "%s: the host is out of memory", w->call);
        return GrB_OUT_OF_MEMORY;
    }
    *held = added;
    w->held = held;
    return GrB_SUCCESS;
}

static GrB_Info hold(Workspace *w, Kind kind, void *object) { return add_held(w, (Held){w->held, kind, object, NULL}); }

GrB_Info hold_vector(Workspace *w, GrB_Vector v) { return hold(w, VECTOR, v); }
GrB_Info hold_matrix(Workspace *w, GrB_Matrix M) { return hold(w, MATRIX, M); }

GrB_Info hold_other(Workspace *w, void *object, void (*release)(void *object)) {
    return add_held(w, (Held){w->held, OTHER, object, release});
}

GrB_Info new_vector_of_size(Workspace *w, GrB_Type type, GrB_Index size, GrB_Vector *v) {
    TRY(GrB_Vector_new(v, type, size));
    return hold(w, VECTOR, *v);
}

GrB_Info new_vector(Workspace *w, GrB_Type type, GrB_Vector *v) { return new_vector_of_size(w, type, w->n, v); }

GrB_Info new_matrix_of_size(Workspace *w, GrB_Type type, GrB_Index nrows, GrB_Index ncols, GrB_Matrix *M) {
    TRY(GrB_Matrix_new(M, type, nrows, ncols));
    return hold(w, MATRIX, *M);
}

GrB_Info new_matrix(Workspace *w, GrB_Type type, GrB_Index ncols, GrB_Matrix *M) {
    return new_matrix_of_size(w, type, w->n, ncols, M);
}

GrB_Info new_scalar(Workspace *w, GrB_Type type, GrB_Scalar *s) {
    TRY(GrB_Scalar_new(s, type));
    return hold(w, SCALAR, *s);
}

GrB_Info new_descriptor(Workspace *w, GrB_Descriptor *desc) {
    TRY(GrB_Descriptor_new(desc));
    return hold(w, DESCRIPTOR, *desc);
}

GrB_Info new_tuples(Workspace *w, GrB_Matrix M, GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values) {
    const GrB_Vector *const parts[] = {rows, cols, values};
    GrB_Info info = GrB_SUCCESS;
    TRY(clgb_Matrix_to_vectors(rows, cols, values, M));
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i] && hold(w, VECTOR, *parts[i]) != GrB_SUCCESS) info = GrB_OUT_OF_MEMORY;
    return info;
}

void *new_array(Workspace *w, size_t count, size_t size) {
    void *array = calloc(count ? count : 1, size);
    return hold_other(w, array, free) == GrB_SUCCESS ? array : NULL;
}

GrB_Info new_type(Workspace *w, GrB_Type *type, size_t size, const char *name, const char *text) {
    TRY(GxB_Type_new(type, size, name, text));
    return hold(w, TYPE, *type);
}

GrB_Info new_unary(Workspace *w, GrB_UnaryOp *op, GrB_Type z, GrB_Type x, const char *name, const char *text) {
    TRY(GxB_UnaryOp_new(op, NULL, z, x, name, text));
    return hold(w, UNARY, *op);
}

GrB_Info new_binary(Workspace *w, GrB_BinaryOp *op, GrB_Type z, GrB_Type x, GrB_Type y, const char *name,
                    const char *text) {
    TRY(GxB_BinaryOp_new(op, NULL, z, x, y, name, text));
    return hold(w, BINARY, *op);
}

GrB_Info new_map2(Workspace *w, clgb_Map2Op *op, GrB_Type z, GrB_Type x, GrB_Type y, clgb_Reach reach, const char *name,
                  const char *text) {
    TRY(clgb_Map2Op_new(op, z, x, y, NULL, reach, name, text));
    TRY(hold(w, MAP2, *op));
    return clgb_Map2Op_promise(*op, CLGB_NEVER_FAILS);
}

GrB_Info new_monoid(Workspace *w, GrB_Monoid *monoid, GrB_BinaryOp op, const void *identity) {
    TRY(GrB_Monoid_new_UDT(monoid, op, identity));
    return hold(w, MONOID, *monoid);
}

GrB_Info new_semiring(Workspace *w, GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
    TRY(GrB_Semiring_new(semiring, add, multiply));
    return hold(w, SEMIRING, *semiring);
}

GrB_Info check_source(const Workspace *w, GrB_Index source) {
    if (source < w->total) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_INDEX, "%s: the source %" PRIu64 " is not among the %" PRIu64 " vertices", w->call,
                     source, w->total);
}

GrB_Info check_iterations(const Workspace *w, int32_t iterations) {
    if (iterations >= 0) return GrB_SUCCESS;
    return clgb_fail(GrB_INVALID_VALUE, "%s: the number of iterations is %" PRId32, w->call, iterations);
}
