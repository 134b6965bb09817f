/* The clgb program. It uses the public headers only. */
#pragma once

#include <clgraphblas.h>

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, MAX_OPERANDS = 3 };

typedef struct {
    const char *operands[MAX_OPERANDS];
    const char *output, *type, *semiring, *op, *mask, *vector;
    bool complement, structural, transpose;
} Arguments;

void run_devices(const Arguments *arguments);
void run_info(const Arguments *arguments);
void run_convert(const Arguments *arguments);
void run_generate(const Arguments *arguments);
void run_spmv(const Arguments *arguments);
void run_add(const Arguments *arguments);
void run_multiply(const Arguments *arguments);

/* ---- support.c: each of these ends the program when it fails ---- */

_Noreturn void quit(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The library's last message, without the name of the C function, which means nothing on a command line. */
const char *last_failure(void);
void check(GrB_Info info);
void *allocate(size_t count, size_t size);

/* Starts the library, and names the device on standard error. */
void start_library(void);
double seconds_now(void);
/* Prints "<what> in <time>" on standard error. */
void report(double started, const char *format, ...) __attribute__((format(printf, 2, 3)));

GrB_Matrix read_matrix(const char *path, GrB_Type type);
void write_matrix(GrB_Matrix A, const char *path);
/* Reads a matrix of one column, or one row, as a vector that must have this size. */
GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size);
GrB_Vector vector_of_ones(GrB_Type type, GrB_Index size);

typedef struct {
    GrB_Index nrows, ncols, nvals;
} Shape;

Shape shape_of(GrB_Matrix A);
GrB_Descriptor descriptor_for(const Arguments *arguments, GrB_Desc_Field transposed_input);

/* ---- names.c: what users may type ---- */

/* NULL for NULL. */
GrB_Type type_named(const char *name);
GrB_Type type_of(GrB_Matrix A);
/* Ends the program with the list of valid names if there is no such operator. */
GrB_BinaryOp operator_named(const char *name, GrB_Type type);
GrB_Semiring semiring_named(const char *name, GrB_Type type);
