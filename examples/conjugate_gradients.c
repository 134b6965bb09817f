/* Solves A x = b by conjugate gradients, in a program that has an OpenCL queue of its own. A is a symmetric, positive
 * definite Matrix Market file, and b is all ones. b starts and x ends as a buffer of the program's, and no vector
 * leaves the device in between. */
#define CL_TARGET_OPENCL_VERSION 120
#include "check.h"

#include <clgraphblas_opencl.h>

enum { SHOWN = 5 };
static const double tolerance = 1e-10;

static void check_cl(cl_int status) {
    if (status != CL_SUCCESS) check(clgb_fail(GrB_PANIC, "OpenCL error %d", (int)status));
}

/* On the first GPU, else on the first device of any kind. */
static cl_command_queue open_queue(cl_context *context) {
    enum { MOST = 16 };
    cl_platform_id platforms[MOST];
    cl_uint count;
    cl_device_id device = NULL;
    cl_int status;
    check_cl(clGetPlatformIDs(MOST, platforms, &count));
    for (int any = 0; any < 2; any++)
        for (cl_uint i = 0; i < count && i < MOST && !device; i++)
            clGetDeviceIDs(platforms[i], any ? CL_DEVICE_TYPE_ALL : CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    *context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check_cl(status);
    cl_command_queue queue = clCreateCommandQueue(*context, device, 0, &status);
    check_cl(status);
    return queue;
}

/* The scalar stays on the device. */
static void dot(GrB_Scalar result, GrB_Vector u, GrB_Vector v, GrB_Vector scratch) {
    check(GrB_eWiseMult(scratch, NULL, NULL, GrB_TIMES_FP64, u, v, NULL));
    check(GrB_reduce(result, NULL, GrB_PLUS_MONOID_FP64, scratch, NULL));
}

/* Returns the number of iterations. Of all that they compute, only the residual's square comes to the host. */
static GrB_Index solve(GrB_Vector x, GrB_Matrix A, GrB_Vector b, GrB_Index n) {
    clgb_Map2Op divide;
    GrB_Vector r, p, q, scratch;
    GrB_Scalar rr, next_rr, step;
    check(clgb_Map2Op_new(&divide, GrB_FP64, GrB_FP64, GrB_FP64, NULL, CLGB_EVERYWHERE, "divide",
                          "int divide(double *z, const double *x, const double *y, const void *p) {"
                          "    return x && y && *y > 0 ? (*z = *x / *y, 1) : -1; }"));
    check(GrB_Vector_dup(&r, b));
    check(GrB_Vector_dup(&p, r));
    check(GrB_Vector_new(&q, GrB_FP64, n));
    check(GrB_Vector_new(&scratch, GrB_FP64, n));
    check(GrB_Scalar_new(&rr, GrB_FP64));
    check(GrB_Scalar_new(&next_rr, GrB_FP64));
    check(GrB_Scalar_new(&step, GrB_FP64));
    check(GrB_assign(x, NULL, NULL, 0.0, GrB_ALL, n, NULL));
    dot(rr, r, r, scratch);

    GrB_Index iterations = 0;
    for (double square = (double)n; square > tolerance * tolerance * (double)n; iterations++) {
        if (iterations > 10 * n) check(clgb_fail(GrB_INVALID_VALUE, "it does not converge; is the matrix symmetric?"));
        /* q = A p; step = r'r / p'q; x += step p; r -= step q */
        check(GrB_mxv(q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, p, NULL));
        dot(step, p, q, scratch);
        const GrB_Info divided = clgb_Scalar_map2(step, NULL, divide, rr, step, NULL);
        check(divided == GrB_INVALID_VALUE ? clgb_fail(divided, "the matrix is not positive definite") : divided);
        check(GrB_apply(x, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, step, p, NULL));
        check(GrB_apply(r, NULL, GrB_MINUS_FP64, GrB_TIMES_FP64, step, q, NULL));

        /* p = r + (the new r'r / the old) p */
        dot(next_rr, r, r, scratch);
        check(clgb_Scalar_map2(step, NULL, divide, next_rr, rr, NULL));
        check(GrB_apply(p, NULL, NULL, GrB_TIMES_FP64, step, p, NULL));
        check(GrB_eWiseAdd(p, NULL, NULL, GrB_PLUS_FP64, p, r, NULL));
        GrB_free(&rr);
        check(GrB_Scalar_dup(&rr, next_rr));
        check(GrB_Scalar_extractElement(&square, rr));
    }
    GrB_free(&step);
    GrB_free(&next_rr);
    GrB_free(&rr);
    GrB_free(&scratch);
    GrB_free(&q);
    GrB_free(&p);
    GrB_free(&r);
    clgb_Map2Op_free(&divide);
    return iterations;
}

int main(int argc, char **argv) {
    cl_context owner;
    clgb_Context context;
    GrB_Matrix A;
    GrB_Index n;
    cl_command_queue queue = open_queue(&owner);
    check(clgb_Context_from_queue(&context, queue, 0));
    check(clgb_init(GrB_NONBLOCKING, context));
    check(clgb_Matrix_read(&A, GrB_FP64, argc > 1 ? argv[1] : "datasets/samples/spring.mtx"));
    check(GrB_Matrix_nrows(&n, A));

    cl_int status;
    cl_mem ones = clCreateBuffer(owner, CL_MEM_READ_WRITE, n * sizeof(double), NULL, &status);
    check_cl(status);
    check_cl(
        clEnqueueFillBuffer(queue, ones, &(const double){1}, sizeof(double), 0, n * sizeof(double), 0, NULL, NULL));

    GrB_Vector b, x;
    cl_mem solution;
    check(clgb_Vector_wrap(&b, GrB_FP64, n, ones));
    check(GrB_Vector_new(&x, GrB_FP64, n));
    printf("%" PRIu64 " iterations\n", solve(x, A, b, n));
    check(clgb_Vector_take(&solution, NULL, x));

    double first[SHOWN];
    const size_t shown = n < SHOWN ? n : SHOWN;
    check_cl(clEnqueueReadBuffer(queue, solution, CL_TRUE, 0, shown * sizeof *first, first, 0, NULL, NULL));
    for (size_t i = 0; i < shown; i++) printf("x(%zu) = %.6f\n", i + 1, first[i]);

    GrB_free(&x);
    GrB_free(&b);
    GrB_free(&A);
    check(GrB_finalize());
    clgb_Context_free(&context);
    clReleaseMemObject(solution);
    clReleaseMemObject(ones);
    clReleaseCommandQueue(queue);
    clReleaseContext(owner);
    return 0;
}
