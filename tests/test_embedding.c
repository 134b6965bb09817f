/* The library on a queue and buffers that the test owns. Each buffer is exactly as long as its items, so that Oclgrind
 * sees any read past the end. */
#include "support/bridge.h"
#include "support/harness.h"

#include <clgraphblas_opencl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context owner;
static cl_command_queue queue;

static cl_context new_owner(void) {
    cl_context made = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    assert_non_null(made);
    return made;
}

/* The device and the work-group size are those of the last narrow context. */
static int use_own_queue(void **state) {
    (void)state;
    cl_command_queue theirs;
    clgb_Context context;
    size_t work_group;
    use_context(context_count() / 2 - 1);
    OK(clgb_Context_describe(NULL, NULL, &work_group, NULL));
    OK(clgb_Context_get_queue(&theirs, NULL));
    assert_int_equal(clGetCommandQueueInfo(theirs, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL), CL_SUCCESS);
    owner = new_owner();
    queue = clCreateCommandQueue(owner, device, 0, NULL);
    OK(clgb_Context_from_queue(&context, queue, work_group));
    OK(clgb_Context_use(context));
    OK(clgb_Context_free(&context));
    OK(clgb_Context_get_queue(&theirs, NULL));
    assert_ptr_equal(theirs, queue);
    clReleaseCommandQueue(queue); /* the library keeps both alive */
    clReleaseContext(owner);
    return 0;
}

static cl_mem buffer_of(const void *items, size_t bytes) {
    cl_mem memory = clCreateBuffer(owner, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, (void *)items, NULL);
    assert_non_null(memory);
    return memory;
}
#define BUFFER(Type, ...) buffer_of((const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

static void assert_buffer_is(cl_mem memory, const void *expected, size_t bytes) {
    void *got = allocate(bytes, 1);
    assert_int_equal(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, got, 0, NULL, NULL), CL_SUCCESS);
    assert_memory_equal(got, expected, bytes);
    free(got);
}
#define ASSERT_BUFFER(memory, Type, ...)                                                                               \
    assert_buffer_is(memory, (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

static void scribble_on(cl_mem memory) {
    size_t bytes;
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    assert_int_equal(clEnqueueFillBuffer(queue, memory, &(const char){0x55}, 1, 0, bytes, 0, NULL, NULL), CL_SUCCESS);
}

static void release_csr(const clgb_Csr *csr) {
    const cl_mem buffers[] = {csr->offsets, csr->cols, csr->values};
    for (size_t i = 0; i < COUNT(buffers); i++)
        if (buffers[i]) assert_int_equal(clReleaseMemObject(buffers[i]), CL_SUCCESS);
}

static const double sample[] = {1, NAN, 2, NAN, NAN, NAN, 3, 4, NAN};

static clgb_Csr sample_csr(bool wide) {
    return (clgb_Csr){GrB_INT32,
                      wide ? GrB_INT64 : GrB_INT32,
                      3,
                      3,
                      4,
                      wide ? BUFFER(int64_t, 0, 2, 2, 4) : BUFFER(int32_t, 0, 2, 2, 4),
                      wide ? BUFFER(int64_t, 0, 2, 0, 1) : BUFFER(int32_t, 0, 2, 0, 1),
                      BUFFER(int32_t, 1, 2, 3, 4)};
}

TEST(wrapped_buffers_are_read_where_they_are) {
    for (int wide = 0; wide < 2; wide++) {
        const clgb_Csr csr = sample_csr(wide);
        cl_mem values = BUFFER(int32_t, 1, 10, 100);
        cl_mem present;
        GrB_Matrix A;
        GrB_Vector x;
        OK(clgb_Matrix_wrap(&A, &csr));
        const clgb_Counters before = counters();
        OK(clgb_Vector_wrap(&x, GrB_INT32, 3, values));
        assert_int_equal(counters().launches + counters().reads, before.launches + before.reads);
        if (!wide) assert_in_range(counters().bytes_in_use, 0, 256); /* a status */
        clReleaseMemObject(values);
        OK(GrB_mxv(x, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, x, NULL));
        FAILS(clgb_Vector_take(&values, NULL, x), GrB_INVALID_VALUE, "only 2 of the 3");
        assert_vector_is(x, VALUES(201, NAN, 43));
        OK(clgb_Vector_take(&values, &present, x));
        assert_vector_is(x, VALUES(NAN, NAN, NAN));
        ASSERT_BUFFER(values, int32_t, 201);
        ASSERT_BUFFER(present, char, 1, 0, 1);
        clReleaseMemObject(values);
        clReleaseMemObject(present);

        clgb_Csr back;
        OK(clgb_Matrix_take(&back, A));
        assert_ptr_equal(back.values, csr.values);
        assert_int_equal(back.cols == csr.cols, !wide);
        release_csr(&back);
        release_csr(&csr);
        GrB_free(&x);
        GrB_free(&A);
    }
}

/* Long enough for whole runs and tiles, and no multiple of either. */
TEST(wrapped_buffers_are_not_read_past_their_ends) {
    enum { N = 301, LENGTH = 7, ENTRIES = N * LENGTH };
    int32_t offsets[N + 1];
    int32_t cols[ENTRIES];
    int32_t ones[ENTRIES];
    for (int32_t i = 0; i <= N; i++) offsets[i] = i * LENGTH;
    for (int32_t k = 0; k < ENTRIES; k++) cols[k] = k % LENGTH * (N / LENGTH) + k / LENGTH % (N / LENGTH), ones[k] = 1;
    const clgb_Csr csr = {GrB_INT32,
                          GrB_UINT32,
                          N,
                          N,
                          ENTRIES,
                          buffer_of(offsets, sizeof offsets),
                          buffer_of(cols, sizeof cols),
                          buffer_of(ones, sizeof ones)};
    cl_mem values = buffer_of(ones, N * sizeof *ones);
    GrB_Matrix A;
    GrB_Matrix C;
    GrB_Vector x;
    GrB_Vector y;
    int32_t sum;
    OK(clgb_Matrix_wrap(&A, &csr));
    OK(clgb_Vector_wrap(&x, GrB_INT32, N, values));
    OK(GrB_Matrix_new(&C, GrB_INT32, N, N));
    OK(GrB_Vector_new(&y, GrB_INT32, N));
    OK(GrB_mxv(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, x, NULL));
    OK(GrB_reduce(y, x, GrB_PLUS_INT32, GrB_PLUS_MONOID_INT32, A, NULL));
    OK(GrB_eWiseAdd(y, NULL, NULL, GrB_PLUS_INT32, y, x, NULL));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, y, NULL));
    assert_int_equal(sum, 2 * ENTRIES + N);
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    OK(GrB_eWiseAdd(C, NULL, GrB_PLUS_INT32, GrB_PLUS_INT32, A, A, GrB_DESC_T1));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, C, NULL));
    assert_int_equal(sum, ENTRIES * (LENGTH + 2));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    assert_int_equal(sum, ENTRIES);
    GrB_free(&y);
    GrB_free(&x);
    GrB_free(&C);
    GrB_free(&A);
    clReleaseMemObject(values);
    release_csr(&csr);
}

TEST(wrapped_buffers_reach_no_other_object) {
    const clgb_Csr csr = sample_csr(false);
    GrB_Matrix A;
    GrB_Matrix others[3];
    GrB_Vector values;
    OK(clgb_Matrix_wrap(&A, &csr));
    OK(GrB_Matrix_dup(&others[0], A));
    for (size_t i = 1; i < COUNT(others); i++) OK(GrB_Matrix_new(&others[i], GrB_INT32, 3, 3));
    OK(GrB_apply(others[1], NULL, NULL, GrB_IDENTITY_INT32, A, NULL));
    OK(GrB_assign(others[2], NULL, NULL, A, GrB_ALL, 3, GrB_ALL, 3, NULL));
    OK(clgb_Matrix_to_vectors(NULL, NULL, &values, A));
    GrB_free(&A);
    scribble_on(csr.offsets);
    scribble_on(csr.cols);
    scribble_on(csr.values);
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_matrix_is(others[i], 3, 3, sample);
        GrB_free(&others[i]);
    }
    assert_vector_is(values, VALUES(1, 2, 3, 4));
    GrB_free(&values);
    release_csr(&csr);
}

/* Any other dense vector would take this change in place. */
TEST(wrapped_buffers_are_never_written) {
    cl_mem values = BUFFER(int32_t, 1, 2, 3);
    GrB_Vector change = vector_of(INT32, VALUES(NAN, 10, NAN));
    GrB_Vector v;
    OK(clgb_Vector_set_format(change, CLGB_SPARSE));
    OK(clgb_Vector_wrap(&v, GrB_INT32, 3, values));
    OK(GrB_assign(v, NULL, GrB_PLUS_INT32, change, GrB_ALL, 3, NULL));
    assert_vector_is(v, VALUES(1, 12, 3));
    ASSERT_BUFFER(values, int32_t, 1, 2, 3);
    GrB_free(&v);
    GrB_free(&change);
    clReleaseMemObject(values);
}

TEST(taking_copies_only_what_is_shared) {
    GrB_Vector v = vector_of(INT32, VALUES(5, 6, 7));
    GrB_Vector copy;
    cl_mem copied;
    cl_mem moved;
    cl_mem present;
    OK(GrB_Vector_dup(&copy, v));
    OK(clgb_Vector_take(&copied, &present, copy));
    assert_null(present);
    ASSERT_BUFFER(copied, int32_t, 5, 6, 7);
    scribble_on(copied);

    OK(clgb_Context_reset_peak(NULL));
    const clgb_Counters before = counters();
    OK(clgb_Vector_take(&moved, NULL, v));
    assert_int_equal(counters().peak_bytes, before.bytes_in_use);
    assert_true(counters().bytes_in_use < before.bytes_in_use);
    GrB_free(&v);
    v = vector_of(INT32, VALUES(8, 9, 10)); /* would reuse the buffer, were it back in the pool */
    ASSERT_BUFFER(moved, int32_t, 5, 6, 7);
    GrB_free(&v);
    GrB_free(&copy);
    clReleaseMemObject(copied);
    clReleaseMemObject(moved);
}

TEST(taking_gives_csr_from_any_form) {
    GrB_Matrix A;
    GrB_Matrix again;
    clgb_Csr csr;
    OK(GrB_Matrix_new(&A, GrB_INT32, 2, 2));
    OK(clgb_Matrix_set_format(A, CLGB_COO));
    OK(GrB_assign(A, NULL, NULL, 9, GrB_ALL, 2, ((GrB_Index[]){1}), 1, NULL));
    OK(clgb_Matrix_take(&csr, A));
    assert_true(csr.type == GrB_INT32 && csr.index_type == GrB_UINT32 && csr.nvals == 2);
    ASSERT_BUFFER(csr.offsets, uint32_t, 0, 1, 2);
    ASSERT_BUFFER(csr.cols, uint32_t, 1, 1);
    ASSERT_BUFFER(csr.values, int32_t, 9, 9);
    release_csr(&csr);

    OK(clgb_Matrix_take(&csr, A));
    ASSERT_BUFFER(csr.offsets, uint32_t, 0, 0, 0);
    OK(clgb_Matrix_wrap(&again, &csr));
    assert_matrix_is(again, 2, 2, (const double[]){NAN, NAN, NAN, NAN});
    release_csr(&csr);
    GrB_free(&again);
    GrB_free(&A);
}

/* Takes over the buffer. */
static void assert_refused(cl_mem offsets, cl_mem cols, GrB_Info code, const char *phrase) {
    clgb_Csr csr = sample_csr(false);
    cl_mem *replaced = offsets ? &csr.offsets : &csr.cols;
    GrB_Matrix A;
    clReleaseMemObject(*replaced);
    *replaced = offsets ? offsets : cols;
    FAILS(clgb_Matrix_wrap(&A, &csr), code, phrase);
    assert_null(A);
    release_csr(&csr);
}

TEST(bad_indices_are_refused) {
    assert_refused(BUFFER(int32_t, 1, 2, 2, 4), NULL, GrB_INVALID_VALUE, "start at 0");
    assert_refused(BUFFER(int32_t, 0, 2, 1, 4), NULL, GrB_INVALID_VALUE, "never fall");
    assert_refused(BUFFER(int32_t, 0, -2, 2, 4), NULL, GrB_INVALID_VALUE, "never fall");
    assert_refused(BUFFER(int32_t, 0, 2, 2, 5), NULL, GrB_INVALID_VALUE, "nvals, which is 4");
    assert_refused(NULL, BUFFER(int32_t, 0, 3, 0, 1), GrB_INDEX_OUT_OF_BOUNDS, "3 columns");
    assert_refused(NULL, BUFFER(int32_t, 0, 2, -1, 1), GrB_INDEX_OUT_OF_BOUNDS, "3 columns");
    assert_refused(NULL, BUFFER(int32_t, 2, 0, 0, 1), GrB_INVALID_VALUE, "must rise");
    assert_refused(NULL, BUFFER(int32_t, 0, 2, 1, 1), GrB_INVALID_VALUE, "no repeats");
}

TEST(bad_buffers_and_queues_are_refused) {
    static _Alignas(128) char on_host[256];
    cl_context stranger = new_owner();
    assert_refused(NULL, BUFFER(int32_t, 0, 2, 0), GrB_INVALID_VALUE, "columns has 12 bytes, too few for 4 items");
    assert_refused(NULL, clCreateBuffer(stranger, 0, 16, NULL, NULL), GrB_INVALID_VALUE, "another cl_context");
    assert_refused(NULL, clCreateBuffer(owner, CL_MEM_WRITE_ONLY, 16, NULL, NULL), GrB_INVALID_VALUE, "forbid");
    assert_refused(NULL, clCreateBuffer(owner, CL_MEM_USE_HOST_PTR, 16, on_host + 16, NULL), GrB_INVALID_VALUE,
                   "aligned");
    GrB_Matrix A;
    clgb_Context context;
    FAILS(clgb_Matrix_wrap(&A, &(clgb_Csr){.type = GrB_BOOL, GrB_INT16}), GrB_DOMAIN_MISMATCH, "int16_t");
    FAILS(clgb_Matrix_wrap(&A, &(clgb_Csr){.type = GrB_BOOL, GrB_UINT32, 1, 1U << 31}), GrB_INVALID_VALUE, "64-bit");
    FAILS(clgb_Matrix_wrap(&A, &(clgb_Csr){.type = GrB_BOOL, GrB_INT32}), GrB_NULL_POINTER, "offsets");
    FAILS(clgb_Context_from_queue(&context, queue, 1 << 30), GrB_INVALID_VALUE, "over the limit");
    cl_command_queue unordered = clCreateCommandQueue(stranger, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    if (unordered) {
        FAILS(clgb_Context_from_queue(&context, unordered, 0), GrB_INVALID_VALUE, "out of order");
        clReleaseCommandQueue(unordered);
    }
    clReleaseContext(stranger);
}

#define E(name) cmocka_unit_test_setup(name, use_own_queue)
RUN_TESTS(E(wrapped_buffers_are_read_where_they_are), E(wrapped_buffers_are_not_read_past_their_ends),
          E(wrapped_buffers_reach_no_other_object), E(wrapped_buffers_are_never_written),
          E(taking_copies_only_what_is_shared), E(taking_gives_csr_from_any_form), E(bad_indices_are_refused),
          E(bad_buffers_and_queues_are_refused))
