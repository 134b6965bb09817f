/* Extensions that the standard has since taken in. */
#include <GraphBLAS.h>

GrB_Info GxB_Scalar_new(GrB_Scalar *s, GrB_Type type) { return GrB_Scalar_new(s, type); }
GrB_Info GxB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s) { return GrB_Scalar_dup(copy, s); }
GrB_Info GxB_Scalar_clear(GrB_Scalar s) { return GrB_Scalar_clear(s); }
GrB_Info GxB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s) { return GrB_Scalar_nvals(nvals, s); }
GrB_Info GxB_Scalar_free(GrB_Scalar *s) { return GrB_Scalar_free(s); }
GrB_Info GxB_Scalar_wait(GrB_Scalar *s) { return GrB_Scalar_wait(s ? *s : NULL, GrB_MATERIALIZE); }
GrB_Info GxB_Scalar_error(const char **message, GrB_Scalar s) { return GrB_Scalar_error(message, s); }
GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size) { return GrB_Vector_resize(v, size); }
GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols) {
    return GrB_Matrix_resize(A, nrows, ncols);
}

#define ELEMENT(T, Input, Output)                                                                                      \
    GrB_Info GxB_Scalar_setElement_##T(GrB_Scalar s, Input value) { return GrB_Scalar_setElement_##T(s, value); }      \
    GrB_Info GxB_Scalar_extractElement_##T(Output value, GrB_Scalar s) {                                               \
        return GrB_Scalar_extractElement_##T(value, s);                                                                \
    }
#define BUILTIN_ELEMENT(unused, T, ctype) ELEMENT(T, ctype, ctype *)
CLGB_BUILTIN_TYPES(BUILTIN_ELEMENT, )
ELEMENT(UDT, const void *, void *)

#define APPLY(Kind)                                                                                                    \
    GrB_Info GxB_##Kind##_apply_BinaryOp1st(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op,        \
                                            GrB_Scalar s, GrB_##Kind A, GrB_Descriptor desc) {                         \
        return GrB_##Kind##_apply_BinaryOp1st_Scalar(C, mask, accum, op, s, A, desc);                                  \
    }                                                                                                                  \
    GrB_Info GxB_##Kind##_apply_BinaryOp2nd(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op,        \
                                            GrB_##Kind A, GrB_Scalar s, GrB_Descriptor desc) {                         \
        return GrB_##Kind##_apply_BinaryOp2nd_Scalar(C, mask, accum, op, A, s, desc);                                  \
    }
APPLY(Vector)
APPLY(Matrix)

GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B,
                  GrB_Descriptor desc) {
    return GrB_Matrix_kronecker_BinaryOp(C, mask, accum, op, A, B, desc);
}
