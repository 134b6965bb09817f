/* What clGraphBLAS adds to the standard: devices, files, storage formats, map2, operators that can fail, and
 * operations that keep indices and scalars on the device. */
#ifndef CLGRAPHBLAS_H
#define CLGRAPHBLAS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* This thread's last failure, in words: what, where, and what to do. Valid until its next failure. */
const char *clgb_last_error(void);
/* For code that is built on the library: sets that message, as printf would write it, and returns `info`. */
GrB_Info clgb_fail(GrB_Info info, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Hears how far a long job has come: reading a file, or an algorithm. `total` is 0 where it is not known. It may be
 * called on another thread, but never on two at once, and must not touch an object. */
typedef void (*clgb_ProgressFunction)(void *state, uint64_t done, uint64_t total);
/* Sets the listener for the jobs that this thread starts; NULL for none. */
void clgb_Progress_listen(clgb_ProgressFunction function, void *state);
/* Tells this thread's listener, if it has one. */
void clgb_Progress_report(uint64_t done, uint64_t total);
/* For a listener that hears of an algorithm: makes that stop soon, with GrB_INVALID_VALUE. */
void clgb_Progress_cancel(void);
/* clgb_Progress_report, for a job that can stop: it fails if the listener has cancelled. */
GrB_Info clgb_Progress_step(uint64_t done, uint64_t total);

/* ---- Devices and contexts. These work before GrB_init. ---- */

/* A device and a work-group size. Vectors and matrices belong to the context that was in use when they were made. */
typedef struct clgb_Context_opaque *clgb_Context;

typedef struct {
    char platform[256], name[256], version[256], driver[256];
    bool is_gpu, has_fp64, has_int64_atomics;
    bool is_default; /* GrB_init takes it when CLGB_CONTEXT is not set */
    uint32_t compute_units;
    size_t max_work_group;
    uint64_t memory_bytes, max_buffer_bytes, local_memory_bytes;
} clgb_DeviceInfo;

/* Running totals for a device, shared by all its contexts. */
typedef struct {
    uint64_t programs_compiled, programs_loaded; /* from source; from the disk cache */
    uint64_t launches, reads, buffers_created;
    uint64_t bytes_in_use, peak_bytes; /* of device memory, caches included and the pool's idle buffers not */
} clgb_Counters;

/* More of a device's use. */
typedef struct {
    uint64_t idle_bytes;      /* freed, and kept for reuse */
    uint64_t queued_commands; /* since the last wait */
    uint64_t work_groups;     /* launched so far; with the next, a measure of work that needs no clock */
    uint64_t bytes_moved;     /* by uploads, downloads, copies and fills */
} clgb_Usage;

/* Describes up to `capacity` devices, and sets `count` to the number that exist. */
GrB_Info clgb_Device_list(clgb_DeviceInfo *devices, size_t capacity, size_t *count);

typedef struct {
    clgb_DeviceInfo device;
    const char *reason; /* it lasts */
} clgb_SkippedDevice;

/* The same for the devices that cannot be used, and are in no other list. */
GrB_Info clgb_Device_list_skipped(clgb_SkippedDevice *devices, size_t capacity, size_t *count);

/* Reads a Context.txt: one context for each distinct device name that matches, times each work-group size. */
GrB_Info clgb_Context_read(clgb_Context **contexts, size_t *count, const char *path);
/* The context that GrB_init would choose, but on the device that is n places on among its platform's devices of that
 * kind, counting round. It gives each of a machine's processes its own GPU. */
GrB_Info clgb_Context_nth(clgb_Context *context, size_t n);
/* GrB_init, on this context, so that no other device is opened. NULL chooses as GrB_init does. */
GrB_Info clgb_init(GrB_Mode mode, clgb_Context context);
/* Selects the context of the objects that this thread creates from now on. NULL returns to that of GrB_init. */
GrB_Info clgb_Context_use(clgb_Context context);
/* Frees the list. A context lives on while an object or a thread uses it. */
GrB_Info clgb_Context_free_all(clgb_Context **contexts, size_t count);
/* The same for a context that is not from a list. */
GrB_Info clgb_Context_free(clgb_Context *context);
/* Fills whichever outputs are not NULL. A NULL context means the one in use. */
GrB_Info clgb_Context_describe(clgb_Context context, clgb_DeviceInfo *device, size_t *work_group,
                               clgb_Counters *counters);
/* Runs many operations in a context and compares their results with the host's. It takes a minute or so. `report`,
 * unless it is NULL, hears of each, with NULL for no problem. Gives GrB_PANIC if any was wrong. */
GrB_Info clgb_Context_check(clgb_Context context, void (*report)(const char *operation, const char *problem));
/* A NULL context means the one in use. */
GrB_Info clgb_Context_usage(clgb_Context context, clgb_Usage *usage);
/* Gives the device's idle buffers and caches back to the system, and waits until they have gone. */
GrB_Info clgb_Context_trim(clgb_Context context);
/* Starts the counters' peak_bytes again from the bytes in use now. */
GrB_Info clgb_Context_reset_peak(clgb_Context context);
/* Caps the device memory of all contexts on this one's device; 0 lifts the cap. A call that would pass it, even without
 * the caches, gives GrB_OUT_OF_MEMORY. */
GrB_Info clgb_Context_limit_memory(clgb_Context context, uint64_t bytes);

/* ---- Files ---- */

/* Reads a Matrix Market file, gzipped or not; "-" is standard input. A NULL type gives BOOL, INT64, FP64 or
 * clgb_COMPLEX, as the file says. */
GrB_Info clgb_Matrix_read(GrB_Matrix *A, GrB_Type type, const char *path);
/* Reads an edge list, or a Matrix Market file as above. An edge list's vertices take rows in rising order, and the new
 * GrB_UINT64 vector `vertices` has each row's number in the file; for Matrix Market it is set to NULL. `dup` combines
 * the weights of an edge that is listed again, and NULL adds them. A list without weights gives a 1 for each edge.
 * A NULL type gives FP64 or BOOL. */
GrB_Info clgb_Graph_read(GrB_Matrix *A, GrB_Vector *vertices, GrB_Type type, GrB_BinaryOp dup, const char *path);
/* Writes a Matrix Market file that reads back exactly, gzipped if the name ends in ".gz". */
GrB_Info clgb_Matrix_write(GrB_Matrix A, const char *path);
/* Writes any bytes, such as a serialised matrix, as safely as that: after a failure, the old file is whole. */
GrB_Info clgb_File_write(const char *path, const void *bytes, size_t length);
/* Whether writes add to this path and do not replace it: a pipe, a device, or a name for an open descriptor, such as
 * "-" or /dev/stdout. */
bool clgb_File_is_stream(const char *path);

/* Makes a benchmark matrix from a fixed seed. `recipe` is KIND-SIZE, such as "rmat-22"; docs/benchmarks.md lists the
 * kinds. The values vary in [0.5, 1.5). The type is FP32, or FP64 (also for NULL). */
GrB_Info clgb_Matrix_generate(GrB_Matrix *A, GrB_Type type, const char *recipe);

/* Reads a dataset list: one name a line, with `!` before a comment. */
GrB_Info clgb_Datasets_read(char ***names, size_t *count, const char *path);
/* Frees such a list. */
GrB_Info clgb_Datasets_free(char ***names, size_t count);

/* Removes the temporary files of all writes that are under way. It is for a signal handler that then ends the program.
 */
void clgb_File_abandon_all(void);

/* ---- Arrays on the host ---- */

/* A matrix as SciPy keeps it. Indices count from 0. */
typedef struct {
    GrB_Type type;       /* of the values; a GrB_BOOL is one byte, 0 or 1 */
    GrB_Type index_type; /* an integer of 32 or 64 bits; or NULL for a value at every position, row after row */
    GrB_Format format;
    GrB_Index nrows, ncols, nvals;
    void *indptr; /* an offset for each line, and one more; in COO, each entry's row */
    void *indices, *values;
} clgb_Arrays;

/* Makes a matrix from arrays, which it only reads, and checks on the device. They cross the bus as they are. Entries
 * may be in any order, and `dup` combines repeats; without it they are an error. */
GrB_Info clgb_Matrix_upload(GrB_Matrix *A, const clgb_Arrays *arrays, GrB_BinaryOp dup);
/* Fills the arrays, in sorted order. The dimensions and `nvals` must be the matrix's. */
GrB_Info clgb_Matrix_download(const clgb_Arrays *arrays, GrB_Matrix A);
/* Makes a vector with an entry at every position. */
GrB_Info clgb_Vector_upload(GrB_Vector *v, GrB_Type type, GrB_Index size, const void *values);
/* Copies `count` values of such a vector, from position `first` on, in its own type. */
GrB_Info clgb_Vector_download(void *values, GrB_Vector v, GrB_Index first, GrB_Index count);

/* ---- Closure ---- */

/* w = w + w A + w A A + ..., until nothing changes: levels, distances, widest paths or reachability. The monoid is a
 * predefined min, max, or, or and, on w's own type. The descriptor may transpose A, as in vxm. A better operand must
 * never give a worse product, or else the result depends on the order of the work. If some cycle keeps improving, it
 * gives GrB_INVALID_VALUE, and w is unchanged. */
GrB_Info clgb_Vector_closure(GrB_Vector w, GrB_Semiring semiring, GrB_Matrix A, GrB_Descriptor desc);

/* ---- Methods ---- */

/* How a product or a transpose is computed. A call chooses by itself, unless its descriptor sets CLGB_METHOD. */
typedef enum {
    CLGB_CHOSEN,
    /* mxv and vxm; the first also reduces to a vector */
    CLGB_SEGMENTED,
    CLGB_DIAGONALS,
    CLGB_SELL,
    CLGB_SLICED_COO,
    CLGB_SPMSPV, /* and mxm */
    CLGB_DIRECTION_OPTIMISING,
    /* mxm; and the others too, with an operator on the host */
    CLGB_EXPAND_SORT_COMPRESS,
    /* mxm */
    CLGB_GUSTAVSON,
    CLGB_MASKED_DOTS,
    CLGB_SPMM,
    /* transpose */
    CLGB_RADIX_SORT,
    CLGB_MIRROR,
    /* mxv and vxm: with a dense matrix; and under a mask of a few entries */
    CLGB_DENSE_MATRIX,
    CLGB_ROW_DOTS,
    /* mxm, where one operand is diagonal */
    CLGB_SCALING,
    /* mxm, where the first has a few rows */
    CLGB_VECTOR_PRODUCTS,
    CLGB_SPLIT_K,
    /* mxv and vxm, with a small matrix that is reused */
    CLGB_BUNDLED,
    /* mxv and vxm, for a minimum or maximum of integers, in place of transposing the matrix */
    CLGB_ATOMIC_SCATTER,
    /* mxv, for plus-pair and a full vector, which count each row's entries */
    CLGB_ROW_LENGTHS
} clgb_Method;

/* The last method that ran for this thread, or CLGB_CHOSEN if none has. A call with nothing to compute runs none. */
clgb_Method clgb_last_method(void);
/* As the trace names it; NULL for a value that is no method. */
const char *clgb_method_name(clgb_Method method);

/* ---- Storage formats ---- */

typedef enum { CLGB_AUTO, CLGB_CSR, CLGB_COO, CLGB_SPARSE, CLGB_DENSE } clgb_Format;

/* Pins the format, also for later results: AUTO, CSR or COO. */
GrB_Info clgb_Matrix_set_format(GrB_Matrix A, clgb_Format format);
/* Pins the format, also for later results: AUTO, SPARSE or DENSE. Absent entries stay absent. */
GrB_Info clgb_Vector_set_format(GrB_Vector v, clgb_Format format);
/* The format that holds the entries now; never AUTO. */
GrB_Info clgb_Matrix_get_format(clgb_Format *format, GrB_Matrix A);
/* The same for a vector. */
GrB_Info clgb_Vector_get_format(clgb_Format *format, GrB_Vector v);

/* ---- Complex numbers ---- */

/* Laid out as C's double _Complex. It passes as a user's type does: by address, through the _UDT functions, with no
 * casts. */
typedef struct {
    double re, im;
} clgb_Complex;

extern GrB_Type clgb_COMPLEX;
extern GrB_BinaryOp clgb_PLUS_COMPLEX, clgb_TIMES_COMPLEX;
extern GrB_Monoid clgb_PLUS_MONOID_COMPLEX;
extern GrB_Semiring clgb_PLUS_TIMES_SEMIRING_COMPLEX;

/* ---- Your own types and operators ---- */

/* Compiles a type or a function for the host, and keeps it as the string `text` too, so that the two cannot drift.
 * Macros are expanded first. At file scope:
 *
 *     CLGB_DEFINE(point_text, typedef struct { float x, y; } Point;)
 *     ... GxB_Type_new(&type, sizeof(Point), "Point", point_text); */
#define CLGB_DEFINE(text, ...) __VA_ARGS__ static const char text[] = CLGB_AS_TEXT(__VA_ARGS__);
#define CLGB_AS_TEXT(...) #__VA_ARGS__

/* Operators that can fail: int name(Z *z, const X *x[, const Y *y]) returns 0, or a negative code. They go wherever an
 * operator does. A failure makes the call return GrB_INVALID_VALUE, and leaves its output unchanged. */
GrB_Info clgb_UnaryOp_new(GrB_UnaryOp *op, GrB_Type ztype, GrB_Type xtype, const char *name, const char *definition);
/* The same with two operands. */
GrB_Info clgb_BinaryOp_new(GrB_BinaryOp *op, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, const char *name,
                           const char *definition);

/* ---- map2: an element-wise function that sees absence and decides presence ----
 *
 *     int name(Z *z, const X *x, const Y *y, const P *param)
 *
 * x or y is NULL where that input has no entry. Return 1 to store *z, 0 to store nothing, a negative code to fail.
 * param is a run-time value: changing it compiles nothing. With ptype NULL it is `const void *` and NULL.
 * The function may be called more than once for a position, and never for one that the mask shuts out. */

typedef struct clgb_Map2Op_opaque *clgb_Map2Op;
/* The positions at which the function is called. */
typedef enum { CLGB_WHERE_BOTH, CLGB_WHERE_EITHER, CLGB_EVERYWHERE } clgb_Reach;

/* Fails with the compiler's log in clgb_last_error() if the definition does not compile. */
GrB_Info clgb_Map2Op_new(clgb_Map2Op *op, GrB_Type ztype, GrB_Type xtype, GrB_Type ytype, GrB_Type ptype,
                         clgb_Reach reach, const char *name, const char *definition);
/* What a function is known to return: nothing negative, or always 1. */
typedef enum { CLGB_NEVER_FAILS, CLGB_ALWAYS_GIVES_ENTRY } clgb_Promise;
/* With a promise, calls on dense operands and scalars do not wait for the device, and can be fused. A return value that
 * breaks it counts as the nearest that does not. */
GrB_Info clgb_Map2Op_promise(clgb_Map2Op op, clgb_Promise promise);
/* Frees the operator, and sets the handle to NULL. */
GrB_Info clgb_Map2Op_free(clgb_Map2Op *op);

/* output<mask> = accum(output, op(left, right, param)). If op fails: GrB_INVALID_VALUE, and the output is unchanged. */
GrB_Info clgb_Vector_map2(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, clgb_Map2Op op, GrB_Vector u, GrB_Vector v,
                          GrB_Scalar param, GrB_Descriptor desc);
/* The same for matrices. */
GrB_Info clgb_Matrix_map2(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, clgb_Map2Op op, GrB_Matrix A, GrB_Matrix B,
                          GrB_Scalar param, GrB_Descriptor desc);

/* The same for scalars. The result stays on the device. */
GrB_Info clgb_Scalar_map2(GrB_Scalar s, GrB_BinaryOp accum, clgb_Map2Op op, GrB_Scalar a, GrB_Scalar b,
                          GrB_Scalar param);

/* C<mask> = accum(C, the first k entries of each row of A), in the order that op gives, as in GxB_Matrix_sort:
 * GrB_GT_FP64 keeps the largest. They stay at their positions, and of equal values the leftmost wins. */
GrB_Info clgb_Matrix_top_k(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                           GrB_Index k, GrB_Descriptor desc);

/* ---- Indices that are on the device. Their vectors have an integer type. ---- */

/* w<mask> = accum(w, u(index)): w(i) is u(index(i)), where both of those have an entry. */
GrB_Info clgb_Vector_gather(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector index,
                            GrB_Descriptor desc);

/* build, from vectors of one size. There is a tuple for each position at which all of them have an entry. */
GrB_Info clgb_Vector_build_from(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup);
/* The same for a matrix. */
GrB_Info clgb_Matrix_build_from(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup);

/* Creates full vectors of A's tuples, sorted by row, then column. Indices are GrB_UINT64. Any output may be NULL. */
GrB_Info clgb_Matrix_to_vectors(GrB_Vector *rows, GrB_Vector *cols, GrB_Vector *values, GrB_Matrix A);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
