/* The allocator of the arrays that change hands between the program and the library. */
#pragma once

#include <clgraphblas.h>

typedef struct {
    void *(*allocate)(size_t size);
    void *(*allocate_zeroed)(size_t count, size_t size);
    void *(*reallocate)(void *array, size_t size);
    void (*free)(void *array);
} Allocator;

/* The C library's, unless GxB_init gave another. */
extern Allocator program_allocator;

/* GrB_init and its relatives. The context and the allocator may be NULL. */
GrB_Info library_start(const char *call, GrB_Mode mode, clgb_Context context, const Allocator *allocator);
