#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void quit(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("clgb: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    GrB_finalize();
    exit(status);
}

const char *last_failure(void) {
    const char *message = clgb_last_error();
    for (const char *colon; (strncmp(message, "GrB_", 4) == 0 || strncmp(message, "clgb_", 5) == 0) &&
                            (colon = strchr(message, ' ')) && colon[-1] == ':';)
        message = colon + 1;
    return message;
}

void check(GrB_Info info) {
    if (info < GrB_SUCCESS) quit(EXIT_FAILED, "%s", last_failure());
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) quit(EXIT_FAILED, "out of memory for %zu items", count);
    return memory;
}

void start_library(void) {
    clgb_DeviceInfo device;
    check(GrB_init(GrB_BLOCKING));
    check(clgb_Context_describe(NULL, &device, NULL, NULL));
    fprintf(stderr, "on %s\n", device.name);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void report(double started, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, " in %.1f ms\n", 1e3 * (seconds_now() - started));
}

Shape shape_of(GrB_Matrix A) {
    Shape shape;
    check(GrB_Matrix_nrows(&shape.nrows, A));
    check(GrB_Matrix_ncols(&shape.ncols, A));
    check(GrB_Matrix_nvals(&shape.nvals, A));
    return shape;
}

GrB_Matrix read_matrix(const char *path, GrB_Type type) {
    const double started = seconds_now();
    GrB_Matrix A;
    check(clgb_Matrix_read(&A, type, path));
    report(started, "read %s (%" PRIu64 " entries)", path, shape_of(A).nvals);
    return A;
}

void write_matrix(GrB_Matrix A, const char *path) {
    const double started = seconds_now();
    check(clgb_Matrix_write(A, path));
    report(started, "wrote %s (%" PRIu64 " entries)", path, shape_of(A).nvals);
}

GrB_Vector read_vector(const char *path, GrB_Type type, GrB_Index size) {
    GrB_Matrix A = read_matrix(path, type);
    Shape shape = shape_of(A);
    const bool is_column = shape.ncols == 1 && shape.nrows == size;
    if (!is_column && !(shape.nrows == 1 && shape.ncols == size))
        quit(EXIT_FAILED, "%s is %" PRIu64 " x %" PRIu64 ", where a vector of %" PRIu64 " x 1 is needed", path,
             shape.nrows, shape.ncols, size);
    GrB_Vector vector;
    GrB_Vector one = vector_of_ones(GrB_BOOL, 1);
    GrB_Semiring copy = semiring_named("any-first", type_of(A));
    check(GrB_Vector_new(&vector, type_of(A), size));
    check(GrB_mxv(vector, NULL, NULL, copy, A, one, is_column ? NULL : GrB_DESC_T0));
    GrB_free(&copy);
    GrB_free(&one);
    GrB_free(&A);
    return vector;
}

/* One stored value serves every position, so the size costs nothing. */
GrB_Vector vector_of_ones(GrB_Type type, GrB_Index size) {
    static const char definition[] =
        "int one(bool *z, const bool *x, const bool *y, const void *p) { return *z = true; }";
    GrB_Vector ones;
    clgb_Map2Op one;
    check(GrB_Vector_new(&ones, type, size));
    check(clgb_Map2Op_new(&one, GrB_BOOL, GrB_BOOL, GrB_BOOL, NULL, CLGB_EVERYWHERE, "one", definition));
    check(clgb_Vector_map2(ones, NULL, NULL, one, ones, ones, NULL, NULL));
    clgb_Map2Op_free(&one);
    return ones;
}

GrB_Descriptor descriptor_for(const Arguments *arguments, GrB_Desc_Field transposed_input) {
    GrB_Descriptor desc;
    check(GrB_Descriptor_new(&desc));
    if (arguments->complement) check(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP));
    if (arguments->structural) check(GrB_Descriptor_set(desc, GrB_MASK, GrB_STRUCTURE));
    if (arguments->transpose) check(GrB_Descriptor_set(desc, transposed_input, GrB_TRAN));
    return desc;
}
