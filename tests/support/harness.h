/* What every test program starts with. The environment steers a run:
 *   CLGB_CONTEXT   the contexts to test; each is used with 32-bit and with 64-bit indices
 *   TEST_SEED      the seed of the generated cases (default 1)
 *   TEST_TRIALS    cases for each property, in place of its own number
 *   TEST_THOROUGH  1 for forty times the cases, and every mix of types, operators, contexts and index widths
 *   TEST_LARGEST   the most positions that a generated operand may have
 *   TEST_FILTER    a pattern for the names of the tests to run */
#pragma once

#include "random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <clgraphblas.h>
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define OK(call)                                                                                                       \
    do {                                                                                                               \
        const GrB_Info ok_info = (call);                                                                               \
        if (ok_info != GrB_SUCCESS) fail_msg("%s returned %d: %s", #call, ok_info, clgb_last_error());                 \
    } while (0)

/* The call must fail with this code, and with each of the given phrases in its message. */
#define FAILS(call, code, ...)                                                                                         \
    do {                                                                                                               \
        assert_int_equal((call), (code));                                                                              \
        assert_message_has((const char *[]){__VA_ARGS__, NULL});                                                       \
    } while (0)
void assert_message_has(const char *const *phrases);

#define RUN_TESTS(...)                                                                                                 \
    int main(void) {                                                                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        select_tests();                                                                                                \
        return cmocka_run_group_tests(tests, start_library, stop_library);                                             \
    }
#define T(name) cmocka_unit_test_setup(name, use_first_context)

void select_tests(void);
int start_library(void **state);
int stop_library(void **state);
int use_first_context(void **state);

/* Contexts with narrow indices come first, then the same ones with wide indices. Past the count they all
 * come again, and there take every object for a large one: it keeps a delta, and the smaller operand leads. */
size_t context_count(void);
/* The same in a thorough run. Otherwise it counts at most one of those with wide indices. */
size_t contexts_to_try(void);
void use_context(size_t number);
/* A new one on the queue of the one in use. */
clgb_Context context_like_this(bool fuses);
clgb_Counters counters(void);
/* A new descriptor that asks for a method. */
GrB_Descriptor forcing(clgb_Method method);

uint64_t test_seed(void);
size_t test_trials(size_t thorough);
size_t test_largest(void);
bool test_is_thorough(void);
/* It cannot in a short run on a simulated device. */
bool test_can_afford_large(void);

/* Zeroed memory; running out ends the program. */
void *allocate(size_t count, size_t size);
/* A path in a folder that is removed at the end. The string lasts for the next few calls. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *content);
