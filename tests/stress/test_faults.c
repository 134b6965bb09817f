/* Fails each host allocation and each OpenCL call in turn. The usual run takes a sample of them for each operation. */
#include "../support/harness.h"
#include "injection.h"
#include "operations.h"

#include <clgraphblas_opencl.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const Operation *operation;
    const Inputs *in;
    const char *path;
    uint64_t before, after; /* the outputs' fingerprints */
} Case;

#define EXPECT(condition)                                                                                              \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            fail_msg("%s, with %s failing as call %" PRIu64 ": %s is false. The last error: %s", name, report.call,    \
                     position, #condition, clgb_last_error());                                                         \
    } while (0)

/* So that every buffer and every cache has to be made. */
static void empty_the_pool(void) {
    OK(clgb_Context_limit_memory(NULL, 1));
    OK(clgb_Context_limit_memory(NULL, 0));
}

static FaultReport attempt(const Case *c, FaultKind kind, uint64_t position) {
    const char *name = c->operation->name;
    Outputs out;
    uint64_t hash;
    OK(outputs_new(c->in, c->path, &out));
    empty_the_pool();
    fault_arm(kind, position);
    const GrB_Info info = c->operation->run(c->in, &out);
    const FaultReport report = fault_disarm();
    const bool is_unheard = kind == FAULT_LATE && report.call && !report.lost_work;
    EXPECT(info == GrB_SUCCESS || (info == GrB_OUT_OF_MEMORY && report.call && !report.is_retried));
    EXPECT(info == GrB_SUCCESS || strstr(clgb_last_error(), "memory") || strstr(clgb_last_error(), "are needed") ||
           strstr(clgb_last_error(), "lost"));
    if (is_unheard) EXPECT(GrB_wait(c->in->A, GrB_COMPLETE) == GrB_OUT_OF_MEMORY);
    if (info != GrB_SUCCESS) out.number = 0;

    /* Only work that was queued into an output before the failure showed can take it away. */
    const GrB_Info seen = fingerprint(&out, &hash);
    const bool may_lose = is_unheard || (report.lost_work && (strstr(name, "in_place") || strstr(name, "dense")));
    EXPECT(seen == GrB_SUCCESS || (seen == GrB_INVALID_OBJECT && may_lose));
    EXPECT(seen != GrB_SUCCESS || hash == (info == GrB_SUCCESS ? c->after : c->before));
    if (info != GrB_SUCCESS && seen == GrB_SUCCESS)
        EXPECT(c->operation->run(c->in, &out) == GrB_SUCCESS && fingerprint(&out, &hash) == GrB_SUCCESS);
    else
        EXPECT(result_of(c->operation, c->in, c->path, &hash) == GrB_SUCCESS);
    EXPECT(hash == c->after);
    outputs_free(&out);
    return report;
}

static uint64_t stride_for(uint64_t calls) { return test_is_thorough() ? 1 : calls / test_trials(60) + 1; }

static void assert_nothing_is_left(void) {
    assert_int_equal(stop_library(NULL), 0);
    assert_int_equal(live_host_blocks(), 0);
    assert_int_equal(live_opencl_objects(), 0);
}

/* The operations whose names begin so. */
static void fail_some_in_turn(FaultKind kind, const char *prefix) {
    Random random = {test_seed()};
    Inputs in = inputs_new();
    char path[512];
    uint64_t struck = 0;
    size_t tried = 0;
    snprintf(path, sizeof path, "%s", scratch_path("written.mtx"));
    for (const Operation *operation = operations; operation < operations + operation_count; operation++) {
        if (strncmp(operation->name, prefix, strlen(prefix)) != 0) continue;
        tried++;
        Case c = {operation, &in, path, 0, 0};
        Outputs out;
        OK(outputs_new(&in, path, &out));
        OK(fingerprint(&out, &c.before));
        outputs_free(&out);
        OK(result_of(operation, &in, path, &c.after));
        const uint64_t calls = attempt(&c, kind, UINT64_MAX).calls;
        const uint64_t stride = stride_for(calls);
        for (uint64_t first = 0; first < calls; first += stride)
            struck += attempt(&c, kind, first + random_below(&random, stride)).call != NULL;
    }
    print_message("%" PRIu64 " faults in %zu operations\n", struck, tried);
    assert_true(struck > tried);
    inputs_free(&in);
    assert_nothing_is_left();
    start_library(NULL);
}

static void fail_in_turn(FaultKind kind) {
    if (kind != FAULT_LASTING) use_context(context_count()); /* where small objects keep a delta too */
    fail_some_in_turn(kind, "");
}

TEST(one_call_fails) { fail_in_turn(FAULT_ONCE); }
TEST(every_later_call_fails_too) { fail_in_turn(FAULT_LASTING); }
TEST(a_launch_fails_only_at_the_wait) { fail_in_turn(FAULT_LATE); }

/* The first context may be serial, and make none. */
TEST(calls_fail_while_a_form_is_made) {
    for (FaultKind kind = FAULT_ONCE; kind <= FAULT_LATE; kind++) {
        use_context(context_count() + context_count() / 2 - 1);
        fail_some_in_turn(kind, "form_");
    }
}

TEST(calls_fail_while_the_host_watches_for_answers) {
    assert_nothing_is_left();
    imitate_host_memory(true);
    start_library(NULL);
    fail_in_turn(FAULT_LASTING);
    fail_in_turn(FAULT_LATE);
    imitate_host_memory(false);
}

/* Finds the device, loads programs, and makes the kinds of object that no operation does. */
static GrB_Info start_and_count(GrB_Index *count) {
    GrB_Type type = NULL;
    GrB_BinaryOp op = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    GrB_Vector v = NULL;
    cl_command_queue queue;
    clgb_Context context = NULL;
    const int32_t zero = 0;
    GrB_Info info = GrB_init(GrB_BLOCKING);
    if (!info) info = clgb_Context_get_queue(&queue, NULL);
    if (!info) info = clgb_Context_from_queue(&context, queue, 0);
    if (!info) info = GxB_Type_new(&type, sizeof zero, "T", "typedef int T;");
    if (!info)
        info = GxB_BinaryOp_new(&op, NULL, type, type, type, "f",
                                "void f(T *z, const T *x, const T *y) { *z = *x + *y; }");
    if (!info) info = GrB_Monoid_new_UDT(&monoid, op, &zero);
    if (!info) info = GrB_Semiring_new(&semiring, monoid, op);
    if (!info) info = GrB_Vector_new(&v, type, 3);
    if (!info) info = GrB_Vector_set_String(v, "v", GrB_NAME);
    if (!info) info = GrB_Vector_assign_UDT(v, NULL, NULL, &zero, GrB_ALL, 3, NULL);
    if (!info) info = GrB_Vector_nvals(count, v);
    GrB_free(&v);
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&op);
    GrB_free(&type);
    clgb_Context_free(&context);
    const GrB_Info finalized = GrB_finalize();
    return info ? info : finalized;
}

TEST(a_call_fails_while_starting) {
    const char *name = "starting";
    assert_nothing_is_left();
    for (FaultKind kind = FAULT_ONCE; kind <= FAULT_LASTING; kind++) {
        GrB_Index count;
        OK(start_and_count(&count));
        fault_arm(kind, UINT64_MAX);
        OK(start_and_count(&count));
        const uint64_t calls = fault_disarm().calls;
        for (uint64_t position = 0; position < calls; position += stride_for(calls / 3)) {
            count = 0;
            fault_arm(kind, position);
            const GrB_Info info = start_and_count(&count);
            const FaultReport report = fault_disarm();
            EXPECT(info == GrB_SUCCESS ? count == 3 : info == GrB_OUT_OF_MEMORY);
            EXPECT(live_host_blocks() == 0 && live_opencl_objects() == 0);
        }
    }
    start_library(NULL);
}

RUN_TESTS(T(one_call_fails), T(every_later_call_fails_too), T(a_launch_fails_only_at_the_wait),
          T(calls_fail_while_a_form_is_made), T(calls_fail_while_the_host_watches_for_answers),
          T(a_call_fails_while_starting))
