/* From OpenCL C to a built cl_program, by way of the disk cache. */
#pragma once

#include "runtime/opencl.h"

/* A compile error gives GrB_INVALID_VALUE, with the compiler's log as the message. */
GrB_Info compile(Scope *scope, const Text *source, cl_program *program);
