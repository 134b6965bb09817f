/* A driver's threads do not survive fork, so in a child every wait would hang. There the library refuses to work, and
 * frees nothing. */
#pragma once

#include "runtime/error.h"

extern bool is_forked; /* written only in a child that has one thread yet */

static inline GrB_Info check_not_forked(void) {
    return !is_forked
               ? GrB_SUCCESS
               : FAIL(GrB_PANIC, "this process was forked after OpenCL had started, which OpenCL does not allow; fork "
                                 "before the first call, or start a new program (in Python, use multiprocessing's "
                                 "\"spawn\" method)");
}

/* Comes before the first use of a driver. */
GrB_Info enter_opencl(void);
