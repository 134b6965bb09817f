/* Contexts, the pool, and threads. The Python tests cover what needs a process of its own. */
#include "support/bridge.h"
#include "support/harness.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static clgb_DeviceInfo current_device(void) {
    clgb_DeviceInfo device;
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    return device;
}

static GrB_Info read_contexts(const char *text, clgb_Context **contexts, size_t *count) {
    return clgb_Context_read(contexts, count, scratch_file("Context.txt", text));
}

TEST(a_context_file_gives_each_device_at_each_size) {
    const clgb_DeviceInfo device = current_device();
    char text[512];
    snprintf(text, sizeof text, "\xEF\xBB\xBF%.4s.*\r\n\r\n %s \r\n1\t+16  48", device.platform,
             device.is_gpu ? "GPU" : "cpu");
    clgb_Context *contexts;
    size_t count;
    OK(read_contexts(text, &contexts, &count));
    assert_true(count > 0 && count % 3 == 0);
    for (size_t i = 0; i < count; i++) {
        size_t work_group;
        OK(clgb_Context_describe(contexts[i], NULL, &work_group, NULL));
        assert_int_equal(work_group, ((const size_t[]){1, 16, 48}[i % 3]));
    }
    /* An object keeps its context alive. */
    OK(clgb_Context_use(contexts[1]));
    GrB_Vector v = vector_of(INT32, VALUES(1, NAN, 3));
    OK(clgb_Context_use(NULL));
    OK(clgb_Context_free_all(&contexts, count));
    assert_null(contexts);
    OK(GrB_eWiseAdd(v, NULL, NULL, GrB_PLUS_INT32, v, v, NULL));
    assert_vector_is(v, VALUES(2, NAN, 6));

    GrB_Vector stranger = vector_of(INT32, VALUES(1, 2, 3));
    FAILS(GrB_eWiseAdd(v, NULL, NULL, GrB_PLUS_INT32, v, stranger, NULL), GrB_INVALID_VALUE, "two contexts", "size 16");
    GrB_free(&stranger);
    GrB_free(&v);
}

TEST(a_bad_context_file_says_what_to_change) {
    const clgb_DeviceInfo device = current_device();
    clgb_Context *contexts;
    size_t count;
    char limit[64];
    snprintf(limit, sizeof limit, "limit of %zu", device.max_work_group);
#define REFUSED(text, ...) FAILS(read_contexts(text, &contexts, &count), GrB_INVALID_VALUE, "Context.txt", __VA_ARGS__)
    REFUSED("No Such Vendor\nGpu\n64\n", "line 1", "No Such Vendor", device.platform, device.name);
    REFUSED("(\nGpu\n64\n", "line 1", "regular expression");
    REFUSED(".++++++++++++++++++++++++++++++\nGpu\n64\n", "line 1", "8 of them");
    REFUSED("(a{9999}){9999}\nGpu\n64\n", "line 1", "braces");
    REFUSED(".*\nFpga\n64\n", "line 2", "Cpu, Gpu or Default");
    REFUSED(".*\nDefault\n\n64 1000000\n", "line 4", "1000000", limit);
    REFUSED(".*\nDefault\n64 0\n", "line 3", "\"0\"");
    REFUSED(".*\nDefault\n32,64\n", "line 3", "\"32,64\"");
    REFUSED(".*\nDefault\n", "2 lines", "three");
    assert_null(contexts);
    FAILS(clgb_Context_read(&contexts, &count, scratch_path("absent.txt")), GrB_INVALID_VALUE, "absent.txt",
          "No such file");
}

TEST(exactly_one_device_is_the_default) {
    clgb_DeviceInfo devices[64];
    size_t count;
    size_t defaults = 0;
    OK(clgb_Device_list(devices, COUNT(devices), &count));
    for (size_t i = 0; i < count; i++) defaults += devices[i].is_default;
    assert_int_equal(defaults, 1);
    FAILS(GrB_init(GrB_BLOCKING), GrB_INVALID_VALUE, "already");
}

TEST(a_warm_call_allocates_nothing_and_reads_at_most_once) {
    GrB_Matrix A;
    GrB_Matrix C;
    GrB_Vector x;
    GrB_Vector y;
    OK(clgb_Matrix_generate(&A, GrB_FP32, "stencil7-20"));
    OK(GrB_Matrix_dup(&C, A));
    OK(GrB_Vector_new(&x, GrB_FP32, 8000));
    OK(GrB_Vector_dup(&y, x));
    for (GrB_Index i = 0; i < 8000; i++) OK(GrB_Vector_setElement(x, 1, i));
    clgb_Counters before = {0};
    for (int round = 0; round < 4; round++) {
        before = counters();
        OK(GrB_mxv(y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, x, NULL));
        OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP32, A, A, GrB_DESC_T1));
    }
    const clgb_Counters after = counters();
    assert_int_equal(after.buffers_created, before.buffers_created);
    assert_int_equal(after.programs_compiled + after.programs_loaded,
                     before.programs_compiled + before.programs_loaded);
    assert_in_range(after.reads - before.reads, 0, 1);
    GrB_free(&A);
    GrB_free(&C);
    GrB_free(&x);
    GrB_free(&y);
}

enum { THREADS = 4, SIDE = 300 };

typedef struct {
    GrB_Matrix A;
    GrB_Vector x;
    atomic_size_t arrived;
} SharedInputs;

typedef struct {
    SharedInputs *shared;
    GrB_Vector output;
    GrB_Info info;
} Worker;

static void *accumulate_products(void *argument) {
    Worker *worker = argument;
    for (worker->shared->arrived++; worker->shared->arrived < THREADS;) sched_yield();
    for (int round = 0; round < 20 && worker->info == GrB_SUCCESS; round++)
        worker->info = GrB_vxm(worker->output, NULL, GrB_PLUS_INT64, GrB_PLUS_TIMES_SEMIRING_INT64, worker->shared->x,
                               worker->shared->A, NULL);
    return NULL;
}

/* The inputs still have pending changes, and no transpose or plan, so the threads race to make all three. */
TEST(threads_share_inputs) {
    SharedInputs shared = {0};
    Worker workers[THREADS];
    pthread_t threads[THREADS];
    double expected[SIDE] = {0};
    OK(GrB_Matrix_new(&shared.A, GrB_INT64, SIDE, SIDE));
    OK(GrB_Vector_new(&shared.x, GrB_INT64, SIDE));
    for (GrB_Index i = 0; i < SIDE; i++) {
        OK(GrB_Vector_setElement(shared.x, i, i));
        for (GrB_Index j = i % 7; j < SIDE; j += 7) {
            OK(GrB_Matrix_setElement(shared.A, i + j, i, j));
            expected[j] += (double)(20 * i * (i + j));
        }
    }
    for (size_t t = 0; t < THREADS; t++) {
        workers[t] = (Worker){.shared = &shared};
        OK(GrB_Vector_new(&workers[t].output, GrB_INT64, SIDE));
        assert_int_equal(pthread_create(&threads[t], NULL, accumulate_products, &workers[t]), 0);
    }
    for (size_t t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
    for (size_t t = 0; t < THREADS; t++) {
        assert_int_equal(workers[t].info, GrB_SUCCESS);
        assert_vector_is(workers[t].output, SIDE, expected);
        GrB_free(&workers[t].output);
    }
    GrB_free(&shared.A);
    GrB_free(&shared.x);
}

/* Needs a device small enough to fill: ctest gives PoCL one gigabyte. */
TEST(a_full_device_drops_its_caches_and_then_says_so) {
    enum { MOST = 64 };
    const clgb_DeviceInfo device = current_device();
    if (device.memory_bytes > 1ULL << 30) skip();
    GrB_Matrix A;
    GrB_Matrix T;
    GrB_Vector ballast[MOST] = {0};
    OK(clgb_Matrix_generate(&A, GrB_FP32, "road-30"));
    OK(GrB_Matrix_dup(&T, A));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    uint64_t launches = counters().launches;
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    assert_int_equal(counters().launches, launches);

    GrB_Info info = GrB_SUCCESS;
    for (size_t i = 0; i < MOST && info == GrB_SUCCESS; i++) {
        OK(GrB_Vector_new(&ballast[i], GrB_FP64, device.max_buffer_bytes / 16));
        info = clgb_Vector_set_format(ballast[i], CLGB_DENSE);
    }
    FAILS(info, GrB_OUT_OF_MEMORY, "more bytes are needed", device.name);
    for (size_t i = 0; i < MOST; i++) GrB_free(&ballast[i]);
    launches = counters().launches;
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    assert_true(counters().launches > launches);
    GrB_free(&A);
    GrB_free(&T);
}

TEST(a_cap_on_memory_holds_until_it_is_lifted) {
    enum { ROOM = 1 << 20 };
    GrB_Vector v;
    OK(GrB_Vector_new(&v, GrB_FP64, ROOM));
    const uint64_t cap = counters().bytes_in_use + ROOM;
    OK(clgb_Context_limit_memory(NULL, cap));
    OK(clgb_Context_reset_peak(NULL));
    FAILS(clgb_Vector_set_format(v, CLGB_DENSE), GrB_OUT_OF_MEMORY, "more bytes are needed", "memory cap");
    assert_in_range(counters().peak_bytes, 0, cap);
    OK(clgb_Context_limit_memory(NULL, 0));
    OK(clgb_Vector_set_format(v, CLGB_DENSE));
    assert_true(counters().peak_bytes > cap);
    GrB_free(&v);
}

/* In 32 bits, the count would wrap to a size that fits. */
TEST(a_result_of_over_four_billion_entries_is_counted_in_full) {
    enum { N = 65537 };
    GrB_Matrix row;
    GrB_Matrix column;
    GrB_Matrix C;
    GrB_Index *zeros = allocate(N, sizeof *zeros);
    OK(GrB_Matrix_new(&row, GrB_FP32, 1, N));
    OK(GrB_Matrix_new(&column, GrB_FP32, N, 1));
    OK(GrB_Matrix_new(&C, GrB_FP32, N, N));
    GrB_Index count;
    OK(GrB_assign(C, NULL, NULL, 1, GrB_ALL, N, GrB_ALL, N, NULL)); /* dense, with one value for all */
    OK(GrB_Matrix_nvals(&count, C));
    assert_int_equal(count, (GrB_Index)N * N);
    OK(GrB_Matrix_clear(C));
    OK(clgb_Matrix_set_format(C, CLGB_CSR));
    OK(clgb_Matrix_set_format(row, CLGB_CSR));
    OK(clgb_Matrix_set_format(column, CLGB_CSR));
    OK(GrB_assign(row, NULL, NULL, 1, GrB_ALL, 1, GrB_ALL, N, NULL));
    OK(GrB_transpose(column, NULL, NULL, row, NULL));
    OK(clgb_Context_limit_memory(NULL, counters().bytes_in_use + (200 << 20)));
    FAILS(GrB_kronecker(C, NULL, NULL, GrB_TIMES_FP32, column, row, NULL), GrB_OUT_OF_MEMORY, "bytes");
    FAILS(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, column, row, NULL), GrB_OUT_OF_MEMORY, "bytes");
    FAILS(GrB_extract(C, NULL, NULL, row, zeros, N, GrB_ALL, N, NULL), GrB_OUT_OF_MEMORY, "bytes");
    FAILS(GrB_extract(C, NULL, NULL, column, GrB_ALL, N, zeros, N, NULL), GrB_OUT_OF_MEMORY, "bytes");
    FAILS(GrB_assign(C, NULL, NULL, 1, GrB_ALL, N, GrB_ALL, N, NULL), GrB_OUT_OF_MEMORY, "bytes");
    OK(clgb_Context_limit_memory(NULL, 0));
    GrB_free(&C);
    GrB_free(&column);
    GrB_free(&row);
    free(zeros);
}

RUN_TESTS(T(a_result_of_over_four_billion_entries_is_counted_in_full), T(a_cap_on_memory_holds_until_it_is_lifted),
          T(a_context_file_gives_each_device_at_each_size), T(a_bad_context_file_says_what_to_change),
          T(exactly_one_device_is_the_default), T(a_warm_call_allocates_nothing_and_reads_at_most_once),
          T(threads_share_inputs), T(a_full_device_drops_its_caches_and_then_says_so))
