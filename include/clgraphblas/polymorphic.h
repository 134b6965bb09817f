/* The polymorphic names of the GraphBLAS C API, for C11. GraphBLAS.h includes this file. */
#ifndef CLGRAPHBLAS_POLYMORPHIC_H
#define CLGRAPHBLAS_POLYMORPHIC_H

/* clang-format off */
/* A name comes without its prefix P, since that of the complex types is always GxB_. */
#define CLGB_REAL_CASES(name, declarator)                                                                     \
    bool declarator: name##_BOOL, float declarator: name##_FP32, double declarator: name##_FP64,              \
    int8_t declarator: name##_INT8, int16_t declarator: name##_INT16, int32_t declarator: name##_INT32,       \
    int64_t declarator: name##_INT64, uint8_t declarator: name##_UINT8, uint16_t declarator: name##_UINT16,   \
    uint32_t declarator: name##_UINT32, uint64_t declarator: name##_UINT64
#define CLGB_TYPE_CASES(P, name, declarator) CLGB_REAL_CASES(P##name, declarator), \
    GxB_FC32_t declarator: GxB_##name##_FC32, GxB_FC64_t declarator: GxB_##name##_FC64

/* Of long and long long, one is not int64_t, and a plain char is neither int8_t nor uint8_t. */
#define CLGB_BY_VALUE(x, P, name) _Generic((x), CLGB_TYPE_CASES(P, name, ), default: _Generic((x), \
    char: P##name##_INT8, long: P##name##_INT64, long long: P##name##_INT64, unsigned long: P##name##_UINT64, \
    unsigned long long: P##name##_UINT64, default: P##name##_UDT))
#define CLGB_BY_SCALAR(x, P, name) _Generic((x), GrB_Scalar: P##name##_Scalar, default: CLGB_BY_VALUE(x, P, name))
#define CLGB_BY_POINTER(x, P, name) \
    _Generic((x), CLGB_TYPE_CASES(P, name, *), CLGB_TYPE_CASES(P, name, const *), default: P##name##_UDT)
#define CLGB_BY_OPERATOR(op, P, name) \
    _Generic((op), GrB_Semiring: P##name##_Semiring, GrB_Monoid: P##name##_Monoid, default: P##name##_BinaryOp)
/* Applies one of the above to GrB_Vector_name or GrB_Matrix_name. */
#define CLGB_BY_OBJECT(C, BY, x, name) \
    _Generic((C), GrB_Vector: BY(x, GrB_, Vector_##name), GrB_Matrix: BY(x, GrB_, Matrix_##name))
#define CLGB_GXB_KINDS(X, A) X(A, IndexBinaryOp) X(A, Context)
#define CLGB_KIND_CASE(method, Kind) , GrB_##Kind: GrB_##Kind##_##method
#define CLGB_GXB_CASE(method, Kind) , GxB_##Kind: GxB_##Kind##_##method
#define CLGB_METHOD_OF(object, method) \
    _Generic((object) CLGB_OBJECT_KINDS(CLGB_KIND_CASE, method) CLGB_GXB_KINDS(CLGB_GXB_CASE, method))
#define CLGB_FREE_CASE(P, Kind) , P##Kind *: P##Kind##_free

#define GrB_wait(object, mode) CLGB_METHOD_OF(object, wait)(object, mode)
#define GrB_error(message, object) CLGB_METHOD_OF(object, error)(message, object)
#define GrB_free(object) _Generic((object) CLGB_OBJECT_KINDS(CLGB_FREE_CASE, GrB_) CLGB_GXB_KINDS(CLGB_FREE_CASE, GxB_) \
    CLGB_FREE_CASE(GxB_, Iterator) CLGB_FREE_CASE(GxB_, Container))(object)

#define GrB_Monoid_new(monoid, op, identity) CLGB_BY_VALUE(identity, GrB_, Monoid_new)(monoid, op, identity)
#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
    CLGB_BY_VALUE(identity, GxB_, Monoid_terminal_new)(monoid, op, identity, terminal)

#define GrB_Scalar_setElement(s, x) CLGB_BY_VALUE(x, GrB_, Scalar_setElement)(s, x)
#define GrB_Vector_setElement(v, x, i) CLGB_BY_SCALAR(x, GrB_, Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) CLGB_BY_SCALAR(x, GrB_, Matrix_setElement)(A, x, i, j)
#define CLGB_BY_OUTPUT(x, P, name) _Generic((x), GrB_Scalar: P##name##_Scalar, default: CLGB_BY_POINTER(x, P, name))
#define GrB_Scalar_extractElement(x, s) CLGB_BY_POINTER(x, GrB_, Scalar_extractElement)(x, s)
#define GrB_Vector_extractElement(x, v, i) CLGB_BY_OUTPUT(x, GrB_, Vector_extractElement)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) CLGB_BY_OUTPUT(x, GrB_, Matrix_extractElement)(x, A, i, j)
#define GrB_Vector_build(v, indices, values, n, dup) CLGB_BY_POINTER(values, GrB_, Vector_build)(v, indices, values, n, dup)
#define GrB_Matrix_build(A, rows, cols, values, n, dup) \
    CLGB_BY_POINTER(values, GrB_, Matrix_build)(A, rows, cols, values, n, dup)
#define GrB_Vector_extractTuples(indices, values, n, v) \
    CLGB_BY_POINTER(values, GrB_, Vector_extractTuples)(indices, values, n, v)
#define GrB_Matrix_extractTuples(rows, cols, values, n, A) \
    CLGB_BY_POINTER(values, GrB_, Matrix_extractTuples)(rows, cols, values, n, A)

#define GrB_eWiseAdd(C, mask, accum, op, ...) \
    CLGB_BY_OBJECT(C, CLGB_BY_OPERATOR, op, eWiseAdd)(C, mask, accum, op, __VA_ARGS__)
#define GrB_eWiseMult(C, mask, accum, op, ...) \
    CLGB_BY_OBJECT(C, CLGB_BY_OPERATOR, op, eWiseMult)(C, mask, accum, op, __VA_ARGS__)

/* `a` and `b` are the two arguments after the operator: for a unary one, the input and the descriptor. */
#define CLGB_APPLY(Kind, op, a, b, ...) _Generic((op), \
    GrB_UnaryOp: GrB_##Kind##_apply, \
    GrB_IndexUnaryOp: CLGB_BY_SCALAR(b, GrB_, Kind##_apply_IndexOp), \
    GrB_BinaryOp: _Generic((a), GrB_##Kind: CLGB_BY_SCALAR(b, GrB_, Kind##_apply_BinaryOp2nd), \
                                default: CLGB_BY_SCALAR(a, GrB_, Kind##_apply_BinaryOp1st)))
#define GrB_apply(C, mask, accum, ...) \
    _Generic((C), GrB_Vector: CLGB_APPLY(Vector, __VA_ARGS__, 0), \
                  GrB_Matrix: CLGB_APPLY(Matrix, __VA_ARGS__, 0))(C, mask, accum, __VA_ARGS__)
#define GrB_select(C, mask, accum, op, A, s, desc) \
    CLGB_BY_OBJECT(C, CLGB_BY_SCALAR, s, select)(C, mask, accum, op, A, s, desc)

/* To a vector, the fourth argument is the operator. Otherwise the third is, and the fourth is the input. */
#define CLGB_REDUCE_ALL(Kind, output, op) _Generic((output), \
    GrB_Scalar: _Generic((op), GrB_BinaryOp: GrB_##Kind##_reduce_BinaryOp_Scalar, \
                               default: GrB_##Kind##_reduce_Monoid_Scalar), \
    default: CLGB_BY_POINTER(output, GrB_, Kind##_reduce))
#define GrB_reduce(output, second, third, fourth, ...) \
    _Generic((fourth), GrB_Monoid: GrB_Matrix_reduce_Monoid, GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp, \
                       GrB_Vector: CLGB_REDUCE_ALL(Vector, output, third), \
                       GrB_Matrix: CLGB_REDUCE_ALL(Matrix, output, third))(output, second, third, fourth, __VA_ARGS__)

#define GrB_extract(C, mask, accum, A, ...) \
    _Generic((C), GrB_Matrix: GrB_Matrix_extract, \
                  GrB_Vector: _Generic((A), GrB_Matrix: GrB_Col_extract, default: GrB_Vector_extract)) \
        (C, mask, accum, A, __VA_ARGS__)

/* `after` is the argument after the input: a number in row assign, and an array in column assign. */
#define CLGB_ASSIGN_LINE(P, kind, after) _Generic((after), GrB_Index *: P##Col_##kind, const GrB_Index *: P##Col_##kind, \
    void *: P##Col_##kind, default: P##Row_##kind)
#define CLGB_ASSIGN(P, kind, C, mask, accum, A, after, ...) _Generic((C), \
    GrB_Vector: _Generic((A), GrB_Vector: P##Vector_##kind, default: CLGB_BY_SCALAR(A, P, Vector_##kind)), \
    GrB_Matrix: _Generic((A), GrB_Matrix: P##Matrix_##kind, GrB_Vector: CLGB_ASSIGN_LINE(P, kind, after), \
                              default: CLGB_BY_SCALAR(A, P, Matrix_##kind)))
/* The arguments are expanded before they are told apart, since one macro may stand for indices and their count. */
#define GrB_assign(...) CLGB_ASSIGN(GrB_, assign, __VA_ARGS__)(__VA_ARGS__)
#define GxB_subassign(...) CLGB_ASSIGN(GxB_, subassign, __VA_ARGS__)(__VA_ARGS__)
#define GrB_kronecker(C, mask, accum, op, ...) CLGB_BY_OPERATOR(op, GrB_, Matrix_kronecker)(C, mask, accum, op, __VA_ARGS__)

#define GrB_Matrix_import(A, type, nrows, ncols, indptr, indices, values, ...) \
    CLGB_BY_POINTER(values, GrB_, Matrix_import)(A, type, nrows, ncols, indptr, indices, values, __VA_ARGS__)
#define GrB_Matrix_export(indptr, indices, values, ...) \
    CLGB_BY_POINTER(values, GrB_, Matrix_export)(indptr, indices, values, __VA_ARGS__)

/* An enum is an unsigned int to most compilers. */
#define CLGB_GETTERS(value, Handle, Integer) , Handle: _Generic((value), GrB_Scalar: Handle##_get_Scalar, \
    char *: Handle##_get_String, int32_t *: Handle##_get##Integer, uint32_t *: Handle##_get##Integer, \
    size_t *: Handle##_get_SIZE, void *: Handle##_get_VOID)
#define CLGB_SETTERS(value, Handle, Integer) , Handle: _Generic((value), GrB_Scalar: Handle##_set_Scalar, \
    char *: Handle##_set_String, const char *: Handle##_set_String, void *: Handle##_set_VOID, \
    const void *: Handle##_set_VOID, default: Handle##_set##Integer)
#define CLGB_GET_CASE(value, Kind) CLGB_GETTERS(value, GrB_##Kind, _INT32)
#define CLGB_SET_CASE(value, Kind) CLGB_SETTERS(value, GrB_##Kind, _INT32)
#define CLGB_GET_SERIALIZED(value, Pointer) , Pointer: _Generic((value), GrB_Scalar: GxB_Serialized_get_Scalar, \
    char *: GxB_Serialized_get_String, int32_t *: GxB_Serialized_get_INT32, uint32_t *: GxB_Serialized_get_INT32, \
    size_t *: GxB_Serialized_get_SIZE, void *: GxB_Serialized_get_VOID)
#define GrB_get(object, value, ...) _Generic((object) CLGB_OBJECT_KINDS(CLGB_GET_CASE, value) CLGB_GET_CASE(value, Global) \
    CLGB_GETTERS(value, GxB_IndexBinaryOp, _INT32) CLGB_GETTERS(value, GxB_Context, _INT) \
    CLGB_GET_SERIALIZED(value, void *) CLGB_GET_SERIALIZED(value, const void *))(object, value, __VA_ARGS__)
#define GrB_set(object, value, ...) _Generic((object) CLGB_OBJECT_KINDS(CLGB_SET_CASE, value) CLGB_SET_CASE(value, Global) \
    CLGB_SETTERS(value, GxB_IndexBinaryOp, _INT32) CLGB_SETTERS(value, GxB_Context, _INT))(object, value, __VA_ARGS__)

/* The first argument is an object, or for the library the field. */
#define CLGB_OPTION(first, verb) _Generic((first), GrB_Vector: GxB_Vector_Option_##verb, \
    GrB_Matrix: GxB_Matrix_Option_##verb, GrB_Descriptor: GxB_Desc_##verb, GxB_Context: GxB_Context_##verb, \
    default: GxB_Global_Option_##verb)
#define GxB_get(first, ...) CLGB_OPTION(first, get)(first, __VA_ARGS__)
#define GxB_set(first, ...) CLGB_OPTION(first, set)(first, __VA_ARGS__)

#define CLGB_BY_KIND(C, P, name) _Generic((C), GrB_Vector: P##Vector_##name, GrB_Matrix: P##Matrix_##name)
#define GxB_eWiseUnion(C, ...) CLGB_BY_KIND(C, GxB_, eWiseUnion)(C, __VA_ARGS__)
#define GxB_select(C, ...) CLGB_BY_KIND(C, GxB_, select)(C, __VA_ARGS__)
#define GxB_resize(C, ...) CLGB_BY_KIND(C, GrB_, resize)(C, __VA_ARGS__)
#define GxB_sort(C, P, op, A, desc) CLGB_BY_KIND(A, GxB_, sort)(C, P, op, A, desc)
#define GxB_Scalar_setElement(s, x) GrB_Scalar_setElement(s, x)
#define GxB_Scalar_extractElement(x, s) GrB_Scalar_extractElement(x, s)

#define CLGB_PRINT_CASE(P, Kind) , P##Kind: GxB_##Kind##_fprint
#define GxB_fprint(object, level, file) _Generic((object) CLGB_OBJECT_KINDS(CLGB_PRINT_CASE, GrB_) \
    CLGB_GXB_KINDS(CLGB_PRINT_CASE, GxB_) CLGB_PRINT_CASE(GxB_, SelectOp))(object, #object, (GxB_Print_Level)(level), file)
#define GxB_print(object, level) GxB_fprint(object, level, NULL)
/* clang-format on */

#endif
