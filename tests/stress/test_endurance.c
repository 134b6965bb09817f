/* Every operation, from many threads at once, and many times over. */
#include "../support/harness.h"
#include "injection.h"
#include "operations.h"

#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 8, MOST_OPERATIONS = 96 };

typedef struct {
    const Inputs *in;
    size_t number;
    char path[512];
    uint64_t results[MOST_OPERATIONS];
    char failure[1024];
} Worker;

/* Pairs of threads keep in step, so that they meet at the same caches. */
static void *run_all(void *argument) {
    Worker *worker = argument;
    for (size_t step = 0; step < operation_count && !*worker->failure; step++) {
        const size_t i = (step + worker->number / 2 * 11) % operation_count;
        if (result_of(&operations[i], worker->in, worker->path, &worker->results[i]) != GrB_SUCCESS)
            snprintf(worker->failure, sizeof worker->failure, "%s: %s", operations[i].name, clgb_last_error());
    }
    return NULL;
}

TEST(eight_threads_share_inputs) {
    Worker *workers = allocate(THREADS + 1, sizeof *workers);
    pthread_t threads[THREADS];
    assert_in_range(operation_count, 1, MOST_OPERATIONS);
    OK(clgb_Context_use(NULL)); /* that of new threads */
    Inputs in = inputs_new();
    for (size_t t = 0; t <= THREADS; t++) {
        workers[t] = (Worker){.in = &in, .number = t};
        snprintf(workers[t].path, sizeof workers[t].path, "%s%zu", scratch_path("written"), t);
    }
    for (size_t t = 0; t < THREADS; t++) assert_int_equal(pthread_create(&threads[t], NULL, run_all, &workers[t]), 0);
    for (size_t t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
    const Worker *alone = &workers[THREADS];
    run_all(&workers[THREADS]);
    for (size_t t = 0; t <= THREADS; t++) {
        assert_string_equal(workers[t].failure, "");
        assert_memory_equal(workers[t].results, alone->results, sizeof alone->results);
    }
    assert_int_equal(kernels_released_early(), 0);
    inputs_free(&in);
    free(workers);
}

/* No call here waits, so each program's launch is still queued when the next program wants its place. */
TEST(a_forgotten_program_outlasts_its_launches) {
    const GrB_UnaryOp ops[] = {GrB_AINV_INT32, GrB_ABS_INT32, GrB_BNOT_INT32};
    GrB_Vector v;
    int32_t value;
    stop_library(NULL);
    setenv("CLGB_PROGRAMS", "2", 1);
    setenv("CLGB_FUSE", "0", 1);
    start_library(NULL);
    OK(GrB_Vector_new(&v, GrB_INT32, 2));
    OK(GrB_Vector_build(v, ((GrB_Index[]){0, 1}), ((int32_t[]){5, 7}), 2, NULL));
    const clgb_Counters before = counters();
    for (size_t call = 0; call < 9; call++) OK(GrB_apply(v, NULL, NULL, ops[call % 3], v, NULL));
    const clgb_Counters after = counters();
    assert_int_equal(
        after.programs_compiled + after.programs_loaded - before.programs_compiled - before.programs_loaded, 9);
    OK(GrB_Vector_extractElement(&value, v, 1));
    assert_int_equal(value, -10);
    assert_int_equal(kernels_released_early(), 0);
    GrB_free(&v);
    stop_library(NULL);
    unsetenv("CLGB_PROGRAMS");
    unsetenv("CLGB_FUSE");
    start_library(NULL);
}

/* The driver's included. */
static int64_t host_kilobytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (int64_t)((heap.uordblks + heap.hblkhd) >> 10);
}

/* A round is over 25 public calls, so a thorough run makes a million. The first rounds fill the pool and the caches. */
TEST(memory_stays_flat) {
    const size_t rounds = test_is_thorough() ? 45000 : 5000;
    Random random = {test_seed()};
    Inputs in = inputs_new();
    int64_t blocks = 0;
    int64_t objects = 0;
    int64_t kilobytes = 0;
    clgb_Counters settled = {0};
    for (size_t round = 0; round < rounds; round++) {
        uint64_t hash;
        const size_t i =
            round < 20 * operation_count ? round % operation_count : random_below(&random, operation_count);
        OK(result_of(&operations[i], &in, scratch_path("written.mtx"), &hash));
        if (round != 30 * operation_count) continue;
        OK(clgb_Context_trim(NULL)); /* what is idle comes and goes */
        blocks = live_host_blocks();
        objects = live_opencl_objects();
        kilobytes = host_kilobytes();
        settled = counters();
    }
    OK(clgb_Context_trim(NULL));
    print_message("growth: %" PRId64 " host blocks, %" PRId64 " OpenCL objects, %" PRId64 " kB of heap\n",
                  live_host_blocks() - blocks, live_opencl_objects() - objects, host_kilobytes() - kilobytes);
    assert_true(live_host_blocks() <= blocks + 8);
    assert_true(live_opencl_objects() <= objects + 8);
    assert_true(host_kilobytes() <= kilobytes + 1024);
    assert_in_range(counters().bytes_in_use, 0, settled.bytes_in_use + 4096);
    inputs_free(&in);
}

RUN_TESTS(T(eight_threads_share_inputs), T(memory_stays_flat), T(a_forgotten_program_outlasts_its_launches))
