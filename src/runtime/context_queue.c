/* Contexts on the program's own queues. */
#include "runtime/opencl.h"

#include <clgraphblas_opencl.h>

#define QUERY(name, Type, field)                                                                                       \
    TRY(opencl_check(clGetCommandQueueInfo(queue, name, sizeof(Type), &(field), NULL), "examining the queue"))

static GrB_Info context_from_queue(clgb_Context *context, cl_command_queue queue, size_t work_group) {
    REQUIRE(context, "the output");
    *context = NULL;
    REQUIRE(queue, "the queue");
    cl_device_id id;
    cl_context owner;
    cl_command_queue_properties properties;
    Candidate candidate;
    QUERY(CL_QUEUE_DEVICE, cl_device_id, id);
    QUERY(CL_QUEUE_CONTEXT, cl_context, owner);
    QUERY(CL_QUEUE_PROPERTIES, cl_command_queue_properties, properties);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return FAIL(GrB_INVALID_VALUE, "the queue runs commands out of order; give one that keeps their order");
    TRY(describe_device(id, &candidate));
    candidate.given_context = owner;
    candidate.given_queue = queue;
    return context_new(&candidate, work_group, context);
}

GrB_Info clgb_Context_from_queue(clgb_Context *context, cl_command_queue queue, size_t work_group) {
    return error_in(__func__, context_from_queue(context, queue, work_group));
}

static GrB_Info get_queue(Scope *scope, cl_command_queue *queue, clgb_Context context) {
    REQUIRE(queue, "the output");
    TRY(scope_use_given(scope, context));
    *queue = scope->context->device->queue;
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_get_queue(cl_command_queue *queue, clgb_Context context) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, get_queue(&scope, queue, context));
}
