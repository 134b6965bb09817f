#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void quit(int status, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    remove_bar();
    leave(status, message);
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

GrB_Type start_library(GrB_Mode mode) {
    clgb_DeviceInfo device;
    open_library(mode);
    check(clgb_Context_describe(NULL, &device, NULL, NULL));
    fprintf(stderr, "on %s\n", device.name);
    return device.has_fp64 ? GrB_FP64 : GrB_FP32;
}

void note_single_precision(void) {
    static bool is_noted;
    remove_bar();
    if (!is_noted) fputs("the device has no double precision, so this uses FP32\n", stderr);
    is_noted = true;
}

Shape shape_of(GrB_Matrix A) {
    Shape shape;
    check(GrB_Matrix_nrows(&shape.nrows, A));
    check(GrB_Matrix_ncols(&shape.ncols, A));
    check(GrB_Matrix_nvals(&shape.nvals, A));
    return shape;
}

/* One stored value serves every position, so the size costs nothing. */
GrB_Vector vector_of_ones(GrB_Type type, GrB_Index size) {
    GrB_Vector ones;
    check(GrB_Vector_new(&ones, type, size));
    check(type == clgb_COMPLEX
              ? GrB_Vector_assign_UDT(ones, NULL, NULL, &(const clgb_Complex){1, 0}, GrB_ALL, size, NULL)
              : GrB_Vector_assign_BOOL(ones, NULL, NULL, true, GrB_ALL, size, NULL));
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
