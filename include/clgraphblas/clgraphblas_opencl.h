/* For a program that uses OpenCL itself: its queue as a context, its buffers as objects, and results as buffers.
 * Define CL_TARGET_OPENCL_VERSION first, as for any OpenCL header. No other header of the library needs OpenCL's.
 *
 * The library's work goes into the context's queue, which is in order. So it sees whatever the program has queued
 * there, and whatever the program queues next sees its results, with no wait in between. */
#ifndef CLGRAPHBLAS_OPENCL_H
#define CLGRAPHBLAS_OPENCL_H

#include "clgraphblas.h"

#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Makes a context that works on an in-order queue, and retains the queue. A work-group size of 0 takes the tuned one.
 * It works before GrB_init. Pass the context to clgb_init or clgb_Context_use, and then to clgb_Context_free. */
GrB_Info clgb_Context_from_queue(clgb_Context *context, cl_command_queue queue, size_t work_group);
/* The queue of any context; NULL means the one in use. It is not retained for the caller. */
GrB_Info clgb_Context_get_queue(cl_command_queue *queue, clgb_Context context);

/* A matrix in compressed sparse rows. Indices count from 0, and the columns of a row rise. */
typedef struct {
    GrB_Type type;       /* of the values; a GrB_BOOL is one byte, 0 or 1 */
    GrB_Type index_type; /* of the offsets and the columns: GrB_INT32, GrB_UINT32, GrB_INT64 or GrB_UINT64 */
    GrB_Index nrows, ncols, nvals;
    cl_mem offsets;      /* nrows + 1 items */
    cl_mem cols, values; /* nvals items each; may be NULL if that is 0 */
} clgb_Csr;

/* Wrapping makes an object in the context in use that reads the program's buffers where they are. It retains them and
 * never writes them, and no other object comes to share them. The program must leave them unchanged until it has freed
 * the object. Both the device and the host must be allowed to read them, and one made with CL_MEM_USE_HOST_PTR must be
 * aligned to 128 bytes. */

/* Wraps a matrix, after a check of its indices on the device. 64-bit indices are copied if 32 bits hold them. */
GrB_Info clgb_Matrix_wrap(GrB_Matrix *A, const clgb_Csr *csr);
/* Wraps `size` values as a vector with an entry at every position. It neither launches nor waits. */
GrB_Info clgb_Vector_wrap(GrB_Vector *v, GrB_Type type, GrB_Index size, cl_mem values);

/* Taking moves an object's entries out, and leaves it empty. The buffers are the caller's, to write and to release, and
 * may be longer than their items. Only an array that another object shares is copied. After a failure the object is as
 * it was, and the buffers are NULL. */

/* Takes a matrix. Its indices are GrB_UINT32 or, where it needs them, GrB_UINT64. */
GrB_Info clgb_Matrix_take(clgb_Csr *csr, GrB_Matrix A);
/* Takes a vector, as a value for each position. `present` gets a byte for each, 0 where there is no entry and the value
 * is undefined; or NULL if every position has one. With `present` itself NULL, a gap gives GrB_INVALID_VALUE. */
GrB_Info clgb_Vector_take(cl_mem *values, cl_mem *present, GrB_Vector v);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
