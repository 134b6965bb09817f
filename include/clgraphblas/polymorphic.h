/* The polymorphic names of the GraphBLAS C API, for C11. GraphBLAS.h includes this file. */
#ifndef CLGRAPHBLAS_POLYMORPHIC_H
#define CLGRAPHBLAS_POLYMORPHIC_H

/* clang-format off */
#define CLGB_TYPE_CASES(name, declarator)                                                                     \
    bool declarator: name##_BOOL, float declarator: name##_FP32, double declarator: name##_FP64,              \
    int8_t declarator: name##_INT8, int16_t declarator: name##_INT16, int32_t declarator: name##_INT32,       \
    int64_t declarator: name##_INT64, uint8_t declarator: name##_UINT8, uint16_t declarator: name##_UINT16,   \
    uint32_t declarator: name##_UINT32, uint64_t declarator: name##_UINT64

/* Of long and long long, one is not int64_t, and a plain char is neither int8_t nor uint8_t. */
#define CLGB_BY_VALUE(x, name) _Generic((x), CLGB_TYPE_CASES(name, ), default: _Generic((x), \
    char: name##_INT8, long: name##_INT64, long long: name##_INT64, unsigned long: name##_UINT64, \
    unsigned long long: name##_UINT64, default: name##_UDT))
#define CLGB_BY_SCALAR(x, name) _Generic((x), GrB_Scalar: name##_Scalar, default: CLGB_BY_VALUE(x, name))
#define CLGB_BY_POINTER(x, name) \
    _Generic((x), CLGB_TYPE_CASES(name, *), CLGB_TYPE_CASES(name, const *), default: name##_UDT)
#define CLGB_BY_OPERATOR(op, name) \
    _Generic((op), GrB_Semiring: name##_Semiring, GrB_Monoid: name##_Monoid, default: name##_BinaryOp)
/* Applies one of the above to GrB_Vector_name or GrB_Matrix_name. */
#define CLGB_BY_OBJECT(C, BY, x, name) \
    _Generic((C), GrB_Vector: BY(x, GrB_Vector_##name), GrB_Matrix: BY(x, GrB_Matrix_##name))
#define CLGB_KIND_CASE(method, Kind) , GrB_##Kind: GrB_##Kind##_##method
#define CLGB_FREE_CASE(unused, Kind) , GrB_##Kind *: GrB_##Kind##_free

#define GrB_wait(object, mode) _Generic((object) CLGB_OBJECT_KINDS(CLGB_KIND_CASE, wait))(object, mode)
#define GrB_error(message, object) _Generic((object) CLGB_OBJECT_KINDS(CLGB_KIND_CASE, error))(message, object)
#define GrB_free(object) _Generic((object) CLGB_OBJECT_KINDS(CLGB_FREE_CASE, ))(object)

#define GrB_Monoid_new(monoid, op, identity) CLGB_BY_VALUE(identity, GrB_Monoid_new)(monoid, op, identity)
#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
    CLGB_BY_VALUE(identity, GxB_Monoid_terminal_new)(monoid, op, identity, terminal)

#define GrB_Scalar_setElement(s, x) CLGB_BY_VALUE(x, GrB_Scalar_setElement)(s, x)
#define GrB_Vector_setElement(v, x, i) CLGB_BY_SCALAR(x, GrB_Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) CLGB_BY_SCALAR(x, GrB_Matrix_setElement)(A, x, i, j)
#define CLGB_BY_OUTPUT(x, name) _Generic((x), GrB_Scalar: name##_Scalar, default: CLGB_BY_POINTER(x, name))
#define GrB_Scalar_extractElement(x, s) CLGB_BY_POINTER(x, GrB_Scalar_extractElement)(x, s)
#define GrB_Vector_extractElement(x, v, i) CLGB_BY_OUTPUT(x, GrB_Vector_extractElement)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) CLGB_BY_OUTPUT(x, GrB_Matrix_extractElement)(x, A, i, j)
#define GrB_Vector_build(v, indices, values, n, dup) CLGB_BY_POINTER(values, GrB_Vector_build)(v, indices, values, n, dup)
#define GrB_Matrix_build(A, rows, cols, values, n, dup) \
    CLGB_BY_POINTER(values, GrB_Matrix_build)(A, rows, cols, values, n, dup)
#define GrB_Vector_extractTuples(indices, values, n, v) \
    CLGB_BY_POINTER(values, GrB_Vector_extractTuples)(indices, values, n, v)
#define GrB_Matrix_extractTuples(rows, cols, values, n, A) \
    CLGB_BY_POINTER(values, GrB_Matrix_extractTuples)(rows, cols, values, n, A)

#define GrB_eWiseAdd(C, mask, accum, op, ...) \
    CLGB_BY_OBJECT(C, CLGB_BY_OPERATOR, op, eWiseAdd)(C, mask, accum, op, __VA_ARGS__)
#define GrB_eWiseMult(C, mask, accum, op, ...) \
    CLGB_BY_OBJECT(C, CLGB_BY_OPERATOR, op, eWiseMult)(C, mask, accum, op, __VA_ARGS__)
#define GxB_eWiseUnion(C, ...) \
    _Generic((C), GrB_Vector: GxB_Vector_eWiseUnion, GrB_Matrix: GxB_Matrix_eWiseUnion)(C, __VA_ARGS__)

/* `a` and `b` are the two arguments after the operator: for a unary one, the input and the descriptor. */
#define CLGB_APPLY(Kind, op, a, b, ...) _Generic((op), \
    GrB_UnaryOp: GrB_##Kind##_apply, \
    GrB_IndexUnaryOp: CLGB_BY_SCALAR(b, GrB_##Kind##_apply_IndexOp), \
    GrB_BinaryOp: _Generic((a), GrB_##Kind: CLGB_BY_SCALAR(b, GrB_##Kind##_apply_BinaryOp2nd), \
                                default: CLGB_BY_SCALAR(a, GrB_##Kind##_apply_BinaryOp1st)))
#define GrB_apply(C, mask, accum, ...) \
    _Generic((C), GrB_Vector: CLGB_APPLY(Vector, __VA_ARGS__, 0), \
                  GrB_Matrix: CLGB_APPLY(Matrix, __VA_ARGS__, 0))(C, mask, accum, __VA_ARGS__)
#define GrB_select(C, mask, accum, op, A, s, desc) \
    CLGB_BY_OBJECT(C, CLGB_BY_SCALAR, s, select)(C, mask, accum, op, A, s, desc)

/* To a vector, the fourth argument is the operator. Otherwise the third is, and the fourth is the input. */
#define CLGB_REDUCE_ALL(Kind, output, op) _Generic((output), \
    GrB_Scalar: _Generic((op), GrB_BinaryOp: GrB_##Kind##_reduce_BinaryOp_Scalar, \
                               default: GrB_##Kind##_reduce_Monoid_Scalar), \
    default: CLGB_BY_POINTER(output, GrB_##Kind##_reduce))
#define GrB_reduce(output, second, third, fourth, ...) \
    _Generic((fourth), GrB_Monoid: GrB_Matrix_reduce_Monoid, GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp, \
                       GrB_Vector: CLGB_REDUCE_ALL(Vector, output, third), \
                       GrB_Matrix: CLGB_REDUCE_ALL(Matrix, output, third))(output, second, third, fourth, __VA_ARGS__)

#define GrB_extract(C, mask, accum, A, ...) \
    _Generic((C), GrB_Matrix: GrB_Matrix_extract, \
                  GrB_Vector: _Generic((A), GrB_Matrix: GrB_Col_extract, default: GrB_Vector_extract)) \
        (C, mask, accum, A, __VA_ARGS__)

/* `after` is the argument after the input: a number in row assign, and an array in column assign. */
#define CLGB_ASSIGN_LINE(after) \
    _Generic((after), GrB_Index *: GrB_Col_assign, const GrB_Index *: GrB_Col_assign, void *: GrB_Col_assign, \
                      default: GrB_Row_assign)
#define GrB_assign(C, mask, accum, A, after, ...) _Generic((C), \
    GrB_Vector: _Generic((A), GrB_Vector: GrB_Vector_assign, default: CLGB_BY_SCALAR(A, GrB_Vector_assign)), \
    GrB_Matrix: _Generic((A), GrB_Matrix: GrB_Matrix_assign, GrB_Vector: CLGB_ASSIGN_LINE(after), \
                              default: CLGB_BY_SCALAR(A, GrB_Matrix_assign)))(C, mask, accum, A, after, __VA_ARGS__)
#define GrB_kronecker(C, mask, accum, op, ...) CLGB_BY_OPERATOR(op, GrB_Matrix_kronecker)(C, mask, accum, op, __VA_ARGS__)

#define GrB_Matrix_import(A, type, nrows, ncols, indptr, indices, values, ...) \
    CLGB_BY_POINTER(values, GrB_Matrix_import)(A, type, nrows, ncols, indptr, indices, values, __VA_ARGS__)
#define GrB_Matrix_export(indptr, indices, values, ...) \
    CLGB_BY_POINTER(values, GrB_Matrix_export)(indptr, indices, values, __VA_ARGS__)

/* An enum is an unsigned int to most compilers. */
#define CLGB_GET_CASE(value, Kind) , GrB_##Kind: _Generic((value), GrB_Scalar: GrB_##Kind##_get_Scalar, \
    char *: GrB_##Kind##_get_String, int32_t *: GrB_##Kind##_get_INT32, uint32_t *: GrB_##Kind##_get_INT32, \
    size_t *: GrB_##Kind##_get_SIZE, void *: GrB_##Kind##_get_VOID)
#define CLGB_SET_CASE(value, Kind) , GrB_##Kind: _Generic((value), GrB_Scalar: GrB_##Kind##_set_Scalar, \
    char *: GrB_##Kind##_set_String, const char *: GrB_##Kind##_set_String, void *: GrB_##Kind##_set_VOID, \
    const void *: GrB_##Kind##_set_VOID, default: GrB_##Kind##_set_INT32)
#define GrB_get(object, value, field) \
    _Generic((object) CLGB_OBJECT_KINDS(CLGB_GET_CASE, value) CLGB_GET_CASE(value, Global))(object, value, field)
#define GrB_set(object, value, ...) \
    _Generic((object) CLGB_OBJECT_KINDS(CLGB_SET_CASE, value) CLGB_SET_CASE(value, Global))(object, value, __VA_ARGS__)

#define CLGB_PRINT_CASE(unused, Kind) , GrB_##Kind: GxB_##Kind##_fprint
#define GxB_fprint(object, level, file) \
    _Generic((object) CLGB_OBJECT_KINDS(CLGB_PRINT_CASE, ))(object, #object, (GxB_Print_Level)(level), file)
#define GxB_print(object, level) GxB_fprint(object, level, NULL)
/* clang-format on */

#endif
