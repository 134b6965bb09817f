/* Failures travel as a GrB_Info, with their words in a message that belongs to the thread. */
#pragma once

#include <clgraphblas.h>

enum { ERROR_CAPACITY = 8192 };

void error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Puts "<text>: " before the message. */
void error_prefix(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Names the public function in the message of a failure, and passes any result through. */
GrB_Info error_in(const char *call, GrB_Info info);

#define FAIL(info, ...) (error_set(__VA_ARGS__), (info))
#define OUT_OF_HOST_MEMORY() FAIL(GrB_OUT_OF_MEMORY, "the host is out of memory")

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const GrB_Info tried = (call);                                                                                 \
        if (tried != GrB_SUCCESS) return tried;                                                                        \
    } while (0)

#define REQUIRE(pointer, what)                                                                                         \
    do {                                                                                                               \
        if (!(pointer)) return FAIL(GrB_NULL_POINTER, "%s is NULL", what);                                             \
    } while (0)
