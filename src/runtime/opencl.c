#include "runtime/opencl.h"

GrB_Info opencl_check(cl_int status, const char *action) {
    switch (status) {
    case CL_SUCCESS: return GrB_SUCCESS;
    case CL_OUT_OF_HOST_MEMORY: return FAIL(GrB_OUT_OF_MEMORY, "the host ran out of memory while %s", action);
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        return FAIL(GrB_OUT_OF_MEMORY, "the device ran out of memory while %s; free objects, or use a larger device",
                    action);
    case CL_OUT_OF_RESOURCES:
        return FAIL(
            GrB_OUT_OF_MEMORY,
            "the device ran out of resources while %s. Either its memory is full, so free objects; or a display's "
            "watchdog reset it during a long kernel, so use a GPU that drives no display, or raise the timeout",
            action);
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return FAIL(GrB_INVALID_VALUE,
                    "the device refused the work-group size while %s; put a smaller one in Context.txt", action);
    case CL_DEVICE_NOT_AVAILABLE:
        return FAIL(GrB_PANIC, "the device was not available while %s; another process may hold it", action);
    default:
        return FAIL(GrB_PANIC, "OpenCL error %d while %s; check the driver with `clgb devices`", (int)status, action);
    }
}
