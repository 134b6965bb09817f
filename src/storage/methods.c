/* The public methods of vectors and matrices. Each only forwards. */
#include "storage/element.h"
#include "storage/subject.h"
#include "storage/tuples.h"

static GrB_Info dimension(GrB_Index *result, const void *object, bool rows) {
    GrB_Type type;
    GrB_Index other;
    REQUIRE(result, "the output");
    REQUIRE(object, "the object");
    shape_as_matrix(object, &type, rows ? result : &other, rows ? &other : result);
    return GrB_SUCCESS;
}

static void free_any(Object *object) {
    if (object && object->rank == RANK_SCALAR)
        GrB_Scalar_free(&(GrB_Scalar){(GrB_Scalar)object});
    else
        container_free((Container *)object);
}

/* ---- Alike for both kinds ---- */

#define COMMON_METHODS(Kind)                                                                                           \
    GrB_Info GrB_##Kind##_dup(GrB_##Kind *copy, GrB_##Kind object) {                                                   \
        RETURN_SCOPED(NULL, container_dup(&scope, CONTAINER(object), (Container **)copy));                             \
    }                                                                                                                  \
    GrB_Info GrB_##Kind##_clear(GrB_##Kind object) {                                                                   \
        RETURN_SCOPED(object, container_clear(&scope, WRITTEN(object)));                                               \
    }                                                                                                                  \
    GrB_Info GrB_##Kind##_nvals(GrB_Index *nvals, GrB_##Kind object) {                                                 \
        RETURN_SCOPED(NULL, container_nvals(&scope, CONTAINER(object), nvals));                                        \
    }                                                                                                                  \
    GrB_Info GrB_##Kind##_wait(GrB_##Kind object, GrB_WaitMode mode) {                                                 \
        RETURN_SCOPED(NULL, container_wait(&scope, CONTAINER(object), mode));                                          \
    }                                                                                                                  \
    GrB_Info clgb_##Kind##_set_format(GrB_##Kind object, clgb_Format format) {                                         \
        RETURN_SCOPED(object, container_set_format(&scope, WRITTEN(object), format));                                  \
    }                                                                                                                  \
    GrB_Info clgb_##Kind##_get_format(clgb_Format *format, GrB_##Kind object) {                                        \
        RETURN_SCOPED(NULL, container_get_format(&scope, CONTAINER(object), format));                                  \
    }                                                                                                                  \
    GrB_Info GxB_##Kind##_type_name(char *name, GrB_##Kind object) {                                                   \
        return error_in(__func__, copy_type_name(name, subject_of(KIND_##Kind, object).type));                         \
    }                                                                                                                  \
    GrB_Info GrB_##Kind##_free(GrB_##Kind *object) {                                                                   \
        if (!object) return GrB_SUCCESS;                                                                               \
        free_any((Object *)*object);                                                                                   \
        *object = NULL;                                                                                                \
        return GrB_SUCCESS;                                                                                            \
    }
COMMON_METHODS(Vector)
COMMON_METHODS(Matrix)

/* ---- Vectors ---- */

GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size) {
    RETURN_SCOPED(NULL, container_new(&scope, LAYOUT_SPARSE, type, 1, size, (Container **)v));
}

GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v) { return error_in(__func__, dimension(size, v, true)); }

GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i) {
    RETURN_SCOPED(v, element_remove(&scope, WRITTEN(v), 0, i));
}

GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector v, GrB_Scalar s, GrB_Index i) {
    RETURN_SCOPED(v, element_set_scalar(&scope, WRITTEN(v), s, 0, i));
}

GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar s, GrB_Vector v, GrB_Index i) {
    RETURN_SCOPED(s, element_get_scalar(&scope, CONTAINER(v), s, 0, i));
}

GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index *indices, GrB_Scalar s, GrB_Index n) {
    RETURN_SCOPED(v, tuples_build_scalar(&scope, WRITTEN(v), NULL, indices, s, n));
}

/* ---- Matrices ---- */

GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
    RETURN_SCOPED(NULL, container_new(&scope, LAYOUT_COO, type, nrows, ncols, (Container **)A));
}

GrB_Info GrB_Matrix_nrows(GrB_Index *nrows, GrB_Matrix A) { return error_in(__func__, dimension(nrows, A, true)); }

GrB_Info GrB_Matrix_ncols(GrB_Index *ncols, GrB_Matrix A) { return error_in(__func__, dimension(ncols, A, false)); }

GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
    RETURN_SCOPED(A, element_remove(&scope, WRITTEN(A), i, j));
}

GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix A, GrB_Scalar s, GrB_Index i, GrB_Index j) {
    RETURN_SCOPED(A, element_set_scalar(&scope, WRITTEN(A), s, i, j));
}

GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar s, GrB_Matrix A, GrB_Index i, GrB_Index j) {
    RETURN_SCOPED(s, element_get_scalar(&scope, CONTAINER(A), s, i, j));
}

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, GrB_Scalar s,
                                 GrB_Index n) {
    RETURN_SCOPED(A, tuples_build_scalar(&scope, WRITTEN(A), rows, cols, s, n));
}

/* ---- One for each type ---- */

#define SETTERS(P, T, argument, ADDRESS)                                                                               \
    GrB_Info P##_Vector_setElement_##T(GrB_Vector v, argument value, GrB_Index i) {                                    \
        RETURN_SCOPED(v, element_set(&scope, WRITTEN(v), P##_##T, ADDRESS value, 0, i));                               \
    }                                                                                                                  \
    GrB_Info P##_Matrix_setElement_##T(GrB_Matrix A, argument value, GrB_Index i, GrB_Index j) {                       \
        RETURN_SCOPED(A, element_set(&scope, WRITTEN(A), P##_##T, ADDRESS value, i, j));                               \
    }
FOR_VALUE_ARGUMENTS(SETTERS)

#define ARRAY_METHODS(P, T, ctype)                                                                                     \
    GrB_Info P##_Vector_extractElement_##T(ctype *value, GrB_Vector v, GrB_Index i) {                                  \
        RETURN_SCOPED(NULL, element_get(&scope, CONTAINER(v), P##_##T, value, 0, i));                                  \
    }                                                                                                                  \
    GrB_Info P##_Matrix_extractElement_##T(ctype *value, GrB_Matrix A, GrB_Index i, GrB_Index j) {                     \
        RETURN_SCOPED(NULL, element_get(&scope, CONTAINER(A), P##_##T, value, i, j));                                  \
    }                                                                                                                  \
    GrB_Info P##_Vector_build_##T(GrB_Vector v, const GrB_Index *indices, const ctype *values, GrB_Index n,            \
                                  GrB_BinaryOp dup) {                                                                  \
        const HostTuples tuples = {NULL, indices, values, P##_##T, n, false};                                          \
        RETURN_SCOPED(v, tuples_build(&scope, WRITTEN(v), tuples, OPERATOR(dup)));                                     \
    }                                                                                                                  \
    GrB_Info P##_Matrix_build_##T(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *cols, const ctype *values,     \
                                  GrB_Index n, GrB_BinaryOp dup) {                                                     \
        const HostTuples tuples = {rows, cols, values, P##_##T, n, false};                                             \
        RETURN_SCOPED(A, tuples_build(&scope, WRITTEN(A), tuples, OPERATOR(dup)));                                     \
    }                                                                                                                  \
    GrB_Info P##_Vector_extractTuples_##T(GrB_Index *indices, ctype *values, GrB_Index *n, GrB_Vector v) {             \
        RETURN_SCOPED(NULL, tuples_extract(&scope, CONTAINER(v), false, NULL, indices, P##_##T, values, n));           \
    }                                                                                                                  \
    GrB_Info P##_Matrix_extractTuples_##T(GrB_Index *rows, GrB_Index *cols, ctype *values, GrB_Index *n,               \
                                          GrB_Matrix A) {                                                              \
        RETURN_SCOPED(NULL,                                                                                            \
                      tuples_extract(&scope, CONTAINER(A), passes_as_suitesparse, rows, cols, P##_##T, values, n));    \
    }
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, ARRAY_METHODS)
