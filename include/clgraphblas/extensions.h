/* The rest of SuiteSparse:GraphBLAS's interface: that of version 9.4.5, and the functions that version 10 adds.
 * GraphBLAS.h includes this file. docs/suitesparse.md says what differs. */

/* clang-format off */
#define GxB_VERSION(major, minor, sub) (((major) * 1000ULL + (minor)) * 1000ULL + (sub))
#define GxB_INDEX_MAX ((GrB_Index)(1ULL << 60))

/* GrB_init, with the allocator of the arrays that pack, unpack, load, unload and serialize hand over. Only malloc and
 * free are required. */
GrB_Info GxB_init(GrB_Mode mode, void *(*user_malloc)(size_t), void *(*user_calloc)(size_t, size_t),
                  void *(*user_realloc)(void *, size_t), void (*user_free)(void *));

/* ---- Operators ---- */

/* As the dup of build, it keeps the last of the tuples at one position. */
extern GrB_BinaryOp GxB_IGNORE_DUP;

typedef void (*GxB_index_binary_function)(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y, GrB_Index iy,
                                          GrB_Index jy, const void *theta);

/* An operator that sees both operands' positions, and a parameter. It runs on the device if its text compiles there. */
GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function, GrB_Type ztype, GrB_Type xtype,
                               GrB_Type ytype, GrB_Type theta_type, const char *name, const char *definition);
/* Binds the parameter. The result serves in element-wise calls, semirings and Kronecker products. */
GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp indexed, GrB_Scalar theta);

/* The predecessors of index-unary operators. Those that compare take the type of the input. */
extern GxB_SelectOp GxB_TRIL, GxB_TRIU, GxB_DIAG, GxB_OFFDIAG, GxB_NONZERO, GxB_EQ_ZERO, GxB_GT_ZERO, GxB_GE_ZERO,
    GxB_LT_ZERO, GxB_LE_ZERO, GxB_NE_THUNK, GxB_EQ_THUNK, GxB_GT_THUNK, GxB_GE_THUNK, GxB_LT_THUNK, GxB_LE_THUNK;
/* Gives NULL, since these take any type. */
GrB_Info GxB_SelectOp_xtype(GrB_Type *type, GxB_SelectOp op);
/* The same for the thunk. */
GrB_Info GxB_SelectOp_ttype(GrB_Type *type, GxB_SelectOp op);
/* As for any object. */
GrB_Info GxB_SelectOp_fprint(GxB_SelectOp op, const char *label, GxB_Print_Level level, FILE *file);

/* ---- Operations ---- */

#define CLGB_DECLARE(Object) \
    /* GrB_select. A NULL thunk is 0. */ \
    GrB_Info GxB_##Object##_select(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_##Object A, \
                                   GrB_Scalar thunk, GrB_Descriptor desc); \
    /* Sorts the values of each row by a strict order, such as GrB_LT_FP64, and moves them to its first columns. P gets the
     * columns that they had. Equal values keep their order. Either output may be NULL. GrB_INP0 transposed sorts columns. */ \
    GrB_Info GxB_##Object##_sort(GrB_##Object C, GrB_##Object P, GrB_BinaryOp op, GrB_##Object A, GrB_Descriptor desc);
CLGB_DECLARE(Vector)
CLGB_DECLARE(Matrix)
#undef CLGB_DECLARE

/* In subassign, the mask has the size of the region, and nothing changes outside that. */

/* w(indices)<mask> = u */
GrB_Info GxB_Vector_subassign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                              GrB_Index count, GrB_Descriptor desc);
/* C(rows, cols)<mask> = A */
GrB_Info GxB_Matrix_subassign(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                              GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
/* C(row, cols)<mask> = u */
GrB_Info GxB_Row_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                           const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
/* C(rows, col)<mask> = u */
GrB_Info GxB_Col_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *rows,
                           GrB_Index nrows, GrB_Index col, GrB_Descriptor desc);
#define CLGB_DECLARE(unused, T, argument) \
    /* w(indices)<mask> = s */ \
    GrB_Info GxB_Vector_subassign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, argument s, \
                                      const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc); \
    /* C(rows, cols)<mask> = s */ \
    GrB_Info GxB_Matrix_subassign_##T(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, argument s, const GrB_Index *rows, \
                                      GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc);
CLGB_WITH_COMPLEX(CLGB_SCALAR_ARGUMENTS, CLGB_DECLARE)
#undef CLGB_DECLARE

/* C = an m x n array of tiles, which are listed row after row. */
GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index m, GrB_Index n, GrB_Descriptor desc);
/* Creates such tiles, of m heights and n widths. */
GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights, const GrB_Index *widths,
                          GrB_Matrix A, GrB_Descriptor desc);
/* Gives C other dimensions with as many positions, which keep their order by row, or by column. */
GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_col, GrB_Index nrows, GrB_Index ncols, GrB_Descriptor desc);
/* The same into a new matrix. */
GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix *C, GrB_Matrix A, bool by_col, GrB_Index nrows, GrB_Index ncols,
                               GrB_Descriptor desc);
/* GrB_Matrix_diag into a matrix that exists. */
GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc);
/* v = diagonal k of A */
GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc);

/* ---- The same with lists in vectors, which stay on the device. A NULL list of indices is GrB_ALL. The descriptor's
 * GxB_ROWINDEX_LIST, GxB_COLINDEX_LIST and GxB_VALUE_LIST choose a vector's values, its indices, or a stride. ---- */

#define CLGB_DECLARE(assign) \
    /* w(indices) = u */ \
    GrB_Info GxB_Vector_##assign##_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, \
                                          GrB_Vector indices, GrB_Descriptor desc); \
    /* w(indices) = s */ \
    GrB_Info GxB_Vector_##assign##_Scalar_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar s, \
                                                 GrB_Vector indices, GrB_Descriptor desc); \
    /* C(rows, cols) = A */ \
    GrB_Info GxB_Matrix_##assign##_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, \
                                          GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc); \
    /* C(rows, cols) = s */ \
    GrB_Info GxB_Matrix_##assign##_Scalar_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Scalar s, \
                                                 GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc); \
    /* C(row, cols) = u */ \
    GrB_Info GxB_Row_##assign##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row, \
                                       GrB_Vector cols, GrB_Descriptor desc); \
    /* C(rows, col) = u */ \
    GrB_Info GxB_Col_##assign##_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector rows, \
                                       GrB_Index col, GrB_Descriptor desc);
CLGB_DECLARE(assign)
CLGB_DECLARE(subassign)
#undef CLGB_DECLARE
/* u(indices) */
GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector indices,
                                   GrB_Descriptor desc);
/* A(rows, cols) */
GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                   GrB_Vector cols, GrB_Descriptor desc);
/* A(rows, col) */
GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                GrB_Index col, GrB_Descriptor desc);
/* build, from lists of one length. */
GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup, GrB_Descriptor desc);
/* The same for a matrix. */
GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc);
/* The same with one value. */
GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar s, GrB_Descriptor desc);
/* The same for a matrix. */
GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Scalar s, GrB_Descriptor desc);
/* Makes each output that is not NULL a full vector of the tuples, whatever size and type it had. */
GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v, GrB_Descriptor desc);
/* The same for a matrix. */
GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_Matrix A,
                                         GrB_Descriptor desc);

/* ---- Handing arrays over ----
 *
 * pack replaces an object's entries by the arrays, which it checks, uploads, frees and sets to NULL. unpack allocates
 * the arrays, and leaves the object empty. import and export also create and free the object. Sizes are in bytes. An
 * iso object has one value, and unpack gives that form only if `iso` is not NULL. Jumbled indices are in any order. */

#define CLGB_IN(name) GrB_Index name
#define CLGB_OUT(name) GrB_Index *name
#define CLGB_FLAG_IN(name) bool name
#define CLGB_FLAG_OUT(name) bool *name
#define CLGB_COMPRESSED(N, F) GrB_Index **offsets, GrB_Index **indices, void **values, \
    N(offsets_size), N(indices_size), N(values_size), F(iso), F(jumbled)
#define CLGB_HYPERSPARSE(N, F) GrB_Index **offsets, GrB_Index **lines, GrB_Index **indices, void **values, \
    N(offsets_size), N(lines_size), N(indices_size), N(values_size), F(iso), N(line_count), F(jumbled)
#define CLGB_LISTED(N, F) GrB_Index **indices, void **values, N(indices_size), N(values_size), F(iso), N(nvals), F(jumbled)
#define CLGB_BITMAP(N, F) int8_t **present, void **values, N(present_size), N(values_size), F(iso), N(nvals)
#define CLGB_FULL(N, F) void **values, N(values_size), F(iso)
#define CLGB_MATRIX_SIZE(N) N(nrows), N(ncols)
#define CLGB_VECTOR_SIZE(N) N(nrows)
/* Calls X(kind of object, format, its arrays, its dimensions, by column) for each format. */
#define CLGB_PACKED_FORMATS(X) \
    X(Matrix, _CSR, CLGB_COMPRESSED, CLGB_MATRIX_SIZE, false) X(Matrix, _CSC, CLGB_COMPRESSED, CLGB_MATRIX_SIZE, true) \
    X(Matrix, _HyperCSR, CLGB_HYPERSPARSE, CLGB_MATRIX_SIZE, false) \
    X(Matrix, _HyperCSC, CLGB_HYPERSPARSE, CLGB_MATRIX_SIZE, true) \
    X(Matrix, _BitmapR, CLGB_BITMAP, CLGB_MATRIX_SIZE, false) X(Matrix, _BitmapC, CLGB_BITMAP, CLGB_MATRIX_SIZE, true) \
    X(Matrix, _FullR, CLGB_FULL, CLGB_MATRIX_SIZE, false) X(Matrix, _FullC, CLGB_FULL, CLGB_MATRIX_SIZE, true) \
    X(Vector, _CSC, CLGB_LISTED, CLGB_VECTOR_SIZE, true) X(Vector, _Bitmap, CLGB_BITMAP, CLGB_VECTOR_SIZE, true) \
    X(Vector, _Full, CLGB_FULL, CLGB_VECTOR_SIZE, true)
#define CLGB_DECLARE(Object, Format, ARRAYS, SIZE, by_col) \
    /* GxB_Matrix_pack_CSR and so on. */ \
    GrB_Info GxB_##Object##_pack##Format(GrB_##Object A, ARRAYS(CLGB_IN, CLGB_FLAG_IN), GrB_Descriptor desc); \
    /* GxB_Matrix_unpack_CSR and so on. */ \
    GrB_Info GxB_##Object##_unpack##Format(GrB_##Object A, ARRAYS(CLGB_OUT, CLGB_FLAG_OUT), GrB_Descriptor desc); \
    /* GxB_Matrix_import_CSR and so on. */ \
    GrB_Info GxB_##Object##_import##Format(GrB_##Object *A, GrB_Type type, SIZE(CLGB_IN), ARRAYS(CLGB_IN, CLGB_FLAG_IN), \
                                           GrB_Descriptor desc); \
    /* GxB_Matrix_export_CSR and so on. */ \
    GrB_Info GxB_##Object##_export##Format(GrB_##Object *A, GrB_Type *type, SIZE(CLGB_OUT), \
                                           ARRAYS(CLGB_OUT, CLGB_FLAG_OUT), GrB_Descriptor desc);
CLGB_PACKED_FORMATS(CLGB_DECLARE)
#undef CLGB_DECLARE

/* No matrix has such a hash table, so this gives NULL. */
GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc);
/* Nor does any need one, so Y is left with the caller. */
GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc);

/* Makes v a full vector of n values. It frees the array and sets it to NULL, unless handling is GxB_IS_READONLY. */
GrB_Info GxB_Vector_load(GrB_Vector v, void **values, GrB_Type type, uint64_t n, uint64_t size, int handling,
                         GrB_Descriptor desc);
/* Allocates an array of a full vector's values, and gives the vector size 0. */
GrB_Info GxB_Vector_unload(GrB_Vector v, void **values, GrB_Type *type, uint64_t *n, uint64_t *size, int *handling,
                           GrB_Descriptor desc);

/* An object's arrays as full vectors, which stay on the device: offsets, lines, bitmap, indices and values. */
typedef struct GxB_Container_struct {
    uint64_t nrows, ncols;
    int64_t nrows_nonempty, ncols_nonempty; /* -1 if not known */
    uint64_t nvals, u64_future[11];
    int32_t format, orientation; /* GxB_SPARSE and so on; GrB_ROWMAJOR or GrB_COLMAJOR */
    uint32_t u32_future[14];
    GrB_Vector p, h, b, i, x, vector_future[11];
    GrB_Matrix Y, matrix_future[15];
    bool iso, jumbled, bool_future[30];
    void *void_future[16];
} *GxB_Container;

/* A container with five vectors of size 0. */
GrB_Info GxB_Container_new(GxB_Container *container);
/* Frees it and its vectors. */
GrB_Info GxB_Container_free(GxB_Container *container);
#define CLGB_DECLARE(Object) \
    /* Gives the object the container's type, dimensions and entries, and empties the container. */ \
    GrB_Info GxB_load_##Object##_from_Container(GrB_##Object A, GxB_Container container, GrB_Descriptor desc); \
    /* The reverse, in the format that GxB_SPARSITY_STATUS gives. The object is left with no positions. */ \
    GrB_Info GxB_unload_##Object##_into_Container(GrB_##Object A, GxB_Container container, GrB_Descriptor desc); \
    /* The serialised form, with the names of the object and its type, in bytes that it allocates. */ \
    GrB_Info GxB_##Object##_serialize(void **bytes, GrB_Index *size, GrB_##Object A, GrB_Descriptor desc); \
    /* As GrB_Matrix_deserialize. */ \
    GrB_Info GxB_##Object##_deserialize(GrB_##Object *A, GrB_Type type, const void *bytes, GrB_Index size, \
                                        GrB_Descriptor desc);
CLGB_DECLARE(Vector)
CLGB_DECLARE(Matrix)
#undef CLGB_DECLARE
/* The C name of a serialised matrix's type. */
GrB_Info GxB_deserialize_type_name(char *name, const void *bytes, GrB_Index size);

#define GxB_FAST_IMPORT ((int)GrB_DEFAULT)
#define GxB_COMPRESSION_NONE (-1)
#define GxB_COMPRESSION_DEFAULT 0
#define GxB_COMPRESSION_LZ4 1000
#define GxB_COMPRESSION_LZ4HC 2000
#define GxB_COMPRESSION_ZSTD 3000

/* ---- Iterators. They read a copy on the host, which the object keeps until it is freed or next attached to. ---- */

/* The layout is SuiteSparse's, since programs that were built against it read the fields. */
typedef struct GB_Iterator_opaque {
    int64_t pstart, pend, p, k; /* the line's entries, the entry, and the line */
    size_t header_size;
    int64_t pmax, avlen, avdim, anvec; /* the entries, a line's length, the lines, and the lines listed */
    const int64_t *Ap, *Ah;
    const int8_t *Ab;
    const int64_t *Ai;
    const void *Ax;
    size_t type_size;
    int A_sparsity;
    bool iso, by_col;
} *GxB_Iterator;

/* An iterator that is attached to nothing. */
GrB_Info GxB_Iterator_new(GxB_Iterator *iterator);
/* Frees it, and sets the handle to NULL. */
GrB_Info GxB_Iterator_free(GxB_Iterator *iterator);

/* A move gives GrB_SUCCESS at an entry, GrB_NO_VALUE at the end of a line, and GxB_EXHAUSTED past the last. */
#define CLGB_DECLARE(line, Line, Across) \
    /* Any matrix can be walked by row or by column. */ \
    GrB_Info GxB_##line##Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc); \
    /* The lines that kseek can go to. In a hypersparse matrix, those are the ones with entries. */ \
    GrB_Index GxB_##line##Iterator_kount(GxB_Iterator iterator); \
    /* Goes to the start of the k-th of them. */ \
    GrB_Info GxB_##line##Iterator_kseek(GxB_Iterator iterator, GrB_Index k); \
    /* Goes to the first of them that is not before this one. */ \
    GrB_Info GxB_##line##Iterator_seek##Line(GxB_Iterator iterator, GrB_Index index); \
    /* Goes to the next of them. */ \
    GrB_Info GxB_##line##Iterator_next##Line(GxB_Iterator iterator); \
    /* Goes to the line's next entry. */ \
    GrB_Info GxB_##line##Iterator_next##Across(GxB_Iterator iterator); \
    /* The line; once exhausted, the dimension. */ \
    GrB_Index GxB_##line##Iterator_get##Line##Index(GxB_Iterator iterator); \
    /* The entry's other index. */ \
    GrB_Index GxB_##line##Iterator_get##Across##Index(GxB_Iterator iterator);
CLGB_DECLARE(row, Row, Col)
CLGB_DECLARE(col, Col, Row)
#undef CLGB_DECLARE

#define CLGB_DECLARE(Object) \
    /* For a walk over all entries, in the order that GxB_FORMAT gives. */ \
    GrB_Info GxB_##Object##_Iterator_attach(GxB_Iterator iterator, GrB_##Object A, GrB_Descriptor desc); \
    /* The number of places: the entries, or in the format GxB_BITMAP the positions. */ \
    GrB_Index GxB_##Object##_Iterator_getpmax(GxB_Iterator iterator); \
    /* Goes to the first entry that is not before a place. */ \
    GrB_Info GxB_##Object##_Iterator_seek(GxB_Iterator iterator, GrB_Index p); \
    /* Goes to the next. */ \
    GrB_Info GxB_##Object##_Iterator_next(GxB_Iterator iterator); \
    /* The place. */ \
    GrB_Index GxB_##Object##_Iterator_getp(GxB_Iterator iterator);
CLGB_DECLARE(Vector)
CLGB_DECLARE(Matrix)
#undef CLGB_DECLARE
/* The entry's index. */
GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator);
/* The entry's row and column. */
void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index *row, GrB_Index *col);

#if defined __cplusplus && defined __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
#define CLGB_DECLARE(unused, T, ctype) \
    /* The entry's value, which must have this type. */ \
    ctype GxB_Iterator_get_##T(GxB_Iterator iterator);
CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, CLGB_DECLARE)
#undef CLGB_DECLARE
#if defined __cplusplus && defined __clang__
#pragma clang diagnostic pop
#endif
/* The same for a user's type. */
void GxB_Iterator_get_UDT(GxB_Iterator iterator, void *value);

/* ---- Options. GrB_get and GrB_set take these fields too. Most are hints, which are kept and change nothing. ---- */

#define GxB_NTHREADS 7086
#define GxB_CHUNK 7087
#define GxB_GPU_ID 7088
#define GxB_HYPERSPARSE 1
#define GxB_SPARSE 2
#define GxB_BITMAP 4
#define GxB_FULL 8
#define GxB_ANY_SPARSITY (GxB_HYPERSPARSE + GxB_SPARSE + GxB_BITMAP + GxB_FULL)
#define GxB_AUTO_SPARSITY GxB_ANY_SPARSITY
#define GxB_NBITMAP_SWITCH 8

typedef enum {
    GxB_HYPER_SWITCH = 7000, GxB_BITMAP_SWITCH, GxB_FORMAT, GxB_MODE,
    GxB_LIBRARY_NAME, GxB_LIBRARY_VERSION, GxB_LIBRARY_DATE, GxB_LIBRARY_ABOUT, GxB_LIBRARY_URL, GxB_LIBRARY_LICENSE,
    GxB_LIBRARY_COMPILE_DATE, GxB_LIBRARY_COMPILE_TIME,
    GxB_API_VERSION, GxB_API_DATE, GxB_API_ABOUT, GxB_API_URL, GxB_COMPILER_VERSION, GxB_COMPILER_NAME, GxB_LIBRARY_OPENMP,
    GxB_BURBLE, GxB_PRINTF, GxB_FLUSH, GxB_MEMORY_POOL, GxB_PRINT_1BASED,
    GxB_JIT_C_COMPILER_NAME, GxB_JIT_C_COMPILER_FLAGS, GxB_JIT_C_LINKER_FLAGS, GxB_JIT_C_LIBRARIES, GxB_JIT_C_PREFACE,
    GxB_JIT_C_CONTROL, GxB_JIT_CACHE_PATH, GxB_JIT_C_CMAKE_LIBS, GxB_JIT_USE_CMAKE, GxB_JIT_ERROR_LOG,
    GxB_SPARSITY_STATUS, GxB_IS_HYPER, GxB_SPARSITY_CONTROL,
    GxB_MALLOC_FUNCTION, GxB_CALLOC_FUNCTION, GxB_REALLOC_FUNCTION, GxB_FREE_FUNCTION,
    GxB_HYPER_HASH = 7048, GxB_IS_READONLY = 7078, GxB_ISO = 7079, GxB_JIT_CUDA_PREFACE = 7100,
    GxB_GLOBAL_NTHREADS = GxB_NTHREADS, GxB_GLOBAL_CHUNK = GxB_CHUNK, GxB_GLOBAL_GPU_ID = GxB_GPU_ID
} GxB_Option_Field;
typedef enum {
    GxB_CONTEXT_NTHREADS = GxB_NTHREADS, GxB_CONTEXT_CHUNK = GxB_CHUNK, GxB_CONTEXT_GPU_ID = GxB_GPU_ID
} GxB_Context_Field;
typedef enum { GxB_NO_FORMAT = -1, GxB_BY_ROW, GxB_BY_COL } GxB_Format_Value;
typedef enum { GxB_JIT_OFF, GxB_JIT_PAUSE, GxB_JIT_RUN, GxB_JIT_LOAD, GxB_JIT_ON } GxB_JIT_Control;

extern const double GxB_HYPER_DEFAULT, GxB_ALWAYS_HYPER, GxB_NEVER_HYPER;
extern const GxB_Format_Value GxB_FORMAT_DEFAULT;
extern GxB_Context GxB_CONTEXT_WORLD;

#define CLGB_DECLARE(name, ...) \
    /* Gets an option into a variable of its own type. */ \
    GrB_Info GxB_##name##_get(__VA_ARGS__, ...); \
    /* Gets one or more integers. */ \
    GrB_Info GxB_##name##_get_INT32(__VA_ARGS__, int32_t *value); \
    /* Gets one or more reals. */ \
    GrB_Info GxB_##name##_get_FP64(__VA_ARGS__, double *value); \
    /* Sets an option from a value of its own type. */ \
    GrB_Info GxB_##name##_set(__VA_ARGS__, ...); \
    /* Sets an integer. */ \
    GrB_Info GxB_##name##_set_INT32(__VA_ARGS__, int32_t value); \
    /* Sets a real. */ \
    GrB_Info GxB_##name##_set_FP64(__VA_ARGS__, double value);
CLGB_DECLARE(Global_Option, GxB_Option_Field field)
CLGB_DECLARE(Matrix_Option, GrB_Matrix object, GxB_Option_Field field)
CLGB_DECLARE(Vector_Option, GrB_Vector object, GxB_Option_Field field)
CLGB_DECLARE(Desc, GrB_Descriptor object, GrB_Desc_Field field)
CLGB_DECLARE(Context, GxB_Context object, GxB_Context_Field field)
#undef CLGB_DECLARE
/* Gets one or more integers. */
GrB_Info GxB_Global_Option_get_INT64(GxB_Option_Field field, int64_t *value);
/* Gets a string, which lasts until the option is next set. */
GrB_Info GxB_Global_Option_get_CHAR(GxB_Option_Field field, const char **value);
/* Gets a function. */
GrB_Info GxB_Global_Option_get_FUNCTION(GxB_Option_Field field, void **value);
/* Sets an array. NULL gives the default. */
GrB_Info GxB_Global_Option_set_FP64_ARRAY(GxB_Option_Field field, const double *value);
/* The same for integers. */
GrB_Info GxB_Global_Option_set_INT64_ARRAY(GxB_Option_Field field, const int64_t *value);
/* Sets a string. */
GrB_Info GxB_Global_Option_set_CHAR(GxB_Option_Field field, const char *value);
/* Sets a function. */
GrB_Info GxB_Global_Option_set_FUNCTION(GxB_Option_Field field, void *value);
/* GxB_Desc_get_INT32, with its arguments in another order. */
GrB_Info GxB_Descriptor_get(GrB_Desc_Value *value, GrB_Descriptor desc, GrB_Desc_Field field);

/* A GxB_Context is three hints. It has nothing to do with a clgb_Context, which chooses a device. */
GrB_Info GxB_Context_new(GxB_Context *context);
/* Makes it this thread's. */
GrB_Info GxB_Context_engage(GxB_Context context);
/* Returns to GxB_CONTEXT_WORLD. The context must be this thread's, or NULL. */
GrB_Info GxB_Context_disengage(GxB_Context context);

#define CLGB_DECLARE(Kind, Integer) \
    /* These are as for the standard's objects. */ \
    GrB_Info GxB_##Kind##_free(GxB_##Kind *object), GxB_##Kind##_wait(GxB_##Kind object, GrB_WaitMode mode), \
        GxB_##Kind##_error(const char **message, GxB_##Kind object), \
        GxB_##Kind##_fprint(GxB_##Kind object, const char *label, GxB_Print_Level level, FILE *file), \
        GxB_##Kind##_get_Scalar(GxB_##Kind object, GrB_Scalar value, GrB_Field field), \
        GxB_##Kind##_get_String(GxB_##Kind object, char *value, GrB_Field field), \
        GxB_##Kind##_get##Integer(GxB_##Kind object, int32_t *value, GrB_Field field), \
        GxB_##Kind##_get_SIZE(GxB_##Kind object, size_t *value, GrB_Field field), \
        GxB_##Kind##_get_VOID(GxB_##Kind object, void *value, GrB_Field field), \
        GxB_##Kind##_set_Scalar(GxB_##Kind object, GrB_Scalar value, GrB_Field field), \
        GxB_##Kind##_set_String(GxB_##Kind object, const char *value, GrB_Field field), \
        GxB_##Kind##_set##Integer(GxB_##Kind object, int32_t value, GrB_Field field), \
        GxB_##Kind##_set_VOID(GxB_##Kind object, const void *value, GrB_Field field, size_t size);
CLGB_DECLARE(IndexBinaryOp, _INT32)
CLGB_DECLARE(Context, _INT)
#undef CLGB_DECLARE

/* GrB_get on a serialised matrix: its names, its type and its hints. */
GrB_Info GxB_Serialized_get_Scalar(const void *bytes, GrB_Scalar value, GrB_Field field, size_t size),
    GxB_Serialized_get_String(const void *bytes, char *value, GrB_Field field, size_t size),
    GxB_Serialized_get_INT32(const void *bytes, int32_t *value, GrB_Field field, size_t size),
    GxB_Serialized_get_SIZE(const void *bytes, size_t *value, GrB_Field field, size_t size),
    GxB_Serialized_get_VOID(const void *bytes, void *value, GrB_Field field, size_t size);

/* ---- Queries. A name takes at most GxB_MAX_NAME_LEN bytes. ---- */

#define CLGB_DECLARE(Object) \
    /* The type of its entries. */ \
    GrB_Info GxB_##Object##_type(GrB_Type *type, GrB_##Object A); \
    /* The bytes of its own arrays on the device, without caches, and of its header. */ \
    GrB_Info GxB_##Object##_memoryUsage(size_t *size, GrB_##Object A);
CLGB_DECLARE(Scalar)
CLGB_DECLARE(Vector)
CLGB_DECLARE(Matrix)
#undef CLGB_DECLARE
/* Whether unpack would give one value for all entries. */
GrB_Info GxB_Vector_iso(bool *iso, GrB_Vector v);
/* The same for a matrix. */
GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A);
/* GrB_SUCCESS or GrB_NO_VALUE. */
GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i);
/* The same for a matrix. */
GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j);

/* The name in C. */
GrB_Info GxB_Type_name(char *name, GrB_Type type);
/* The built-in type with that name in C or in GraphBLAS, or NULL. */
GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name);
/* The bytes of one value. */
GrB_Info GxB_Type_size(size_t *size, GrB_Type type);
/* The type of an operator's result or operand, and its name. */
GrB_Info GxB_UnaryOp_ztype(GrB_Type *type, GrB_UnaryOp op), GxB_UnaryOp_ztype_name(char *name, GrB_UnaryOp op),
    GxB_UnaryOp_xtype(GrB_Type *type, GrB_UnaryOp op), GxB_UnaryOp_xtype_name(char *name, GrB_UnaryOp op),
    GxB_BinaryOp_ztype(GrB_Type *type, GrB_BinaryOp op), GxB_BinaryOp_ztype_name(char *name, GrB_BinaryOp op),
    GxB_BinaryOp_xtype(GrB_Type *type, GrB_BinaryOp op), GxB_BinaryOp_xtype_name(char *name, GrB_BinaryOp op),
    GxB_BinaryOp_ytype(GrB_Type *type, GrB_BinaryOp op), GxB_BinaryOp_ytype_name(char *name, GrB_BinaryOp op),
    GxB_IndexUnaryOp_ztype_name(char *name, GrB_IndexUnaryOp op), GxB_IndexUnaryOp_xtype_name(char *name, GrB_IndexUnaryOp op),
    GxB_IndexUnaryOp_ytype_name(char *name, GrB_IndexUnaryOp op);
/* The parts of a monoid. */
GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid), GxB_Monoid_identity(void *identity, GrB_Monoid monoid),
    GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid);
/* The parts of a semiring. */
GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring),
    GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring);

/* ---- Older names of standard functions ---- */

typedef GrB_Scalar GxB_Scalar;
/* As GrB_Scalar's. */
GrB_Info GxB_Scalar_new(GrB_Scalar *s, GrB_Type type), GxB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s),
    GxB_Scalar_clear(GrB_Scalar s), GxB_Scalar_nvals(GrB_Index *nvals, GrB_Scalar s), GxB_Scalar_free(GrB_Scalar *s),
    GxB_Scalar_wait(GrB_Scalar *s), GxB_Scalar_error(const char **message, GrB_Scalar s),
    GxB_Scalar_setElement_UDT(GrB_Scalar s, const void *value), GxB_Scalar_extractElement_UDT(void *value, GrB_Scalar s);
#define CLGB_DECLARE(unused, T, ctype) \
    /* As GrB_Scalar's. */ \
    GrB_Info GxB_Scalar_setElement_##T(GrB_Scalar s, ctype value), GxB_Scalar_extractElement_##T(ctype *value, GrB_Scalar s);
CLGB_BUILTIN_TYPES(CLGB_DECLARE, )
#undef CLGB_DECLARE
#define CLGB_DECLARE(Object) \
    /* GrB_apply with a GrB_Scalar. */ \
    GrB_Info GxB_##Object##_apply_BinaryOp1st(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum, GrB_BinaryOp op, \
                                              GrB_Scalar s, GrB_##Object A, GrB_Descriptor desc), \
        GxB_##Object##_apply_BinaryOp2nd(GrB_##Object C, GrB_##Object mask, GrB_BinaryOp accum, GrB_BinaryOp op, \
                                         GrB_##Object A, GrB_Scalar s, GrB_Descriptor desc);
CLGB_DECLARE(Vector)
CLGB_DECLARE(Matrix)
#undef CLGB_DECLARE
/* GrB_kronecker */
GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B,
                  GrB_Descriptor desc);
/* As GrB's. */
GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size), GxB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols);
/* clang-format on */
