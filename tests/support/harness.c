#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): nftw */
#include "harness.h"

#include <clgraphblas_opencl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static clgb_Context *narrow, *wide;
static clgb_Context *leading, *leading_wide;
static size_t narrow_count, wide_count;
static char scratch[256];

void assert_message_has(const char *const *phrases) {
    for (; *phrases; phrases++)
        if (!strstr(clgb_last_error(), *phrases))
            fail_msg("\"%s\" is not in the message: %s", *phrases, clgb_last_error());
}

void select_tests(void) {
    if (getenv("TEST_FILTER")) cmocka_set_test_filter(getenv("TEST_FILTER"));
}

int start_library(void **state) {
    (void)state;
    snprintf(scratch, sizeof scratch, "%s/clgb-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    assert_non_null(mkdtemp(scratch));
    const char *path =
        getenv("CLGB_CONTEXT") ? getenv("CLGB_CONTEXT") : scratch_file("Context.txt", ".*\nDefault\n64\n");
    setenv("CLGB_INDEX_BITS", "64", 1);
    OK(clgb_Context_read(&wide, &wide_count, path));
    unsetenv("CLGB_INDEX_BITS");
    OK(clgb_Context_read(&narrow, &narrow_count, path));
    setenv("CLGB_ALWAYS_LARGE", "1", 1);
    OK(clgb_Context_read(&leading, &narrow_count, path));
    setenv("CLGB_INDEX_BITS", "64", 1);
    OK(clgb_Context_read(&leading_wide, &wide_count, path));
    unsetenv("CLGB_INDEX_BITS");
    unsetenv("CLGB_ALWAYS_LARGE");
    OK(GrB_init(GrB_NONBLOCKING));
    for (size_t i = 0; i < narrow_count; i++) {
        clgb_DeviceInfo device;
        size_t work_group;
        OK(clgb_Context_describe(narrow[i], &device, &work_group, NULL));
        print_message("context %zu: %s, work-group size %zu\n", i, device.name, work_group);
    }
    print_message("replay with TEST_SEED=%" PRIu64 "\n", test_seed());
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    return remove(path);
}

int stop_library(void **state) {
    (void)state;
    OK(clgb_Context_free_all(&narrow, narrow_count));
    OK(clgb_Context_free_all(&wide, wide_count));
    OK(clgb_Context_free_all(&leading, narrow_count));
    OK(clgb_Context_free_all(&leading_wide, wide_count));
    OK(GrB_finalize());
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int use_first_context(void **state) {
    (void)state;
    use_context(0);
    OK(clgb_Context_trim(NULL)); /* Oclgrind's time for a launch follows the memory that is held */
    return 0;
}

size_t context_count(void) { return narrow_count + wide_count; }

size_t contexts_to_try(void) { return test_is_thorough() ? context_count() : narrow_count + test_can_afford_large(); }

void use_context(size_t number) {
    const clgb_Context *const lists[] = {narrow, wide, leading, leading_wide};
    OK(clgb_Context_use(lists[number / narrow_count][number % narrow_count]));
}

clgb_Context context_like_this(bool fuses) {
    cl_command_queue queue;
    size_t work_group;
    clgb_Context context;
    OK(clgb_Context_get_queue(&queue, NULL));
    OK(clgb_Context_describe(NULL, NULL, &work_group, NULL));
    setenv("CLGB_FUSE", fuses ? "1" : "0", 1);
    OK(clgb_Context_from_queue(&context, queue, work_group));
    unsetenv("CLGB_FUSE");
    return context;
}

GrB_Descriptor forcing(clgb_Method method) {
    GrB_Descriptor desc;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_set(desc, (int32_t)method, CLGB_METHOD));
    return desc;
}

clgb_Counters counters(void) {
    clgb_Counters totals;
    OK(clgb_Context_describe(NULL, NULL, NULL, &totals));
    return totals;
}

static uint64_t number_from(const char *variable, uint64_t usual) {
    const char *setting = getenv(variable);
    return setting ? strtoull(setting, NULL, 10) : usual;
}

uint64_t test_seed(void) { return number_from("TEST_SEED", 1); }
size_t test_trials(size_t thorough) {
    enum { SHARE = 40, FEWEST = 5 };
    const size_t usual = thorough / SHARE > FEWEST ? thorough / SHARE : FEWEST;
    return number_from("TEST_TRIALS", test_is_thorough() ? thorough : usual);
}
bool test_is_thorough(void) { return number_from("TEST_THOROUGH", 0) != 0; }
bool test_can_afford_large(void) { return test_is_thorough() || !getenv("TEST_LARGEST"); }
size_t test_largest(void) { return number_from("TEST_LARGEST", SIZE_MAX); }

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) abort();
    return memory;
}

const char *scratch_path(const char *name) {
    static char paths[8][512];
    static size_t next;
    char *path = paths[next++ % COUNT(paths)];
    snprintf(path, sizeof paths[0], "%s/%s", scratch, name);
    return path;
}

const char *scratch_file(const char *name, const char *content) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
    return path;
}
