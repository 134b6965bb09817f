/* Queues a program's kernels. */
#include "runtime/built_program.h"
#include "runtime/deferred.h"

#include <string.h>

static cl_int kernel_create(cl_program built, const char *name, Kernel *kernel) {
    cl_int status;
    *kernel = (Kernel){.name = name, .handle = clCreateKernel(built, name, &status)};
    if (status != CL_SUCCESS) return status;
    kernel->knows_pointers = clGetKernelInfo(kernel->handle, CL_KERNEL_NUM_ARGS, sizeof kernel->parameters,
                                             &kernel->parameters, NULL) == CL_SUCCESS;
    for (cl_uint i = 0; i < kernel->parameters && kernel->knows_pointers; i++) {
        cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
        kernel->knows_pointers = clGetKernelArgInfo(kernel->handle, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                                    &space, NULL) == CL_SUCCESS;
        kernel->pointers |= (uint64_t)(space != CL_KERNEL_ARG_ADDRESS_PRIVATE) << i;
    }
    return CL_SUCCESS;
}

static cl_int find_kernel(Program *program, const char *name, Kernel **found) {
    for (Kernel *kernel = program->kernels; kernel < program->kernels + MAX_KERNELS; kernel++) {
        *found = kernel;
        if (!kernel->handle) return kernel_create(program->built, name, kernel);
        if (strcmp(kernel->name, name) == 0) return CL_SUCCESS;
    }
    return CL_INVALID_KERNEL_NAME;
}

/* A driver checks an argument's size alone, so it would take a 64-bit number for a buffer. All ones stand for "none" or
 * "no limit" at either width. */
static bool arguments_suit(const Kernel *kernel, const Arg *args, size_t count, bool wide) {
    uint64_t buffers = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_narrow = args[i].kind == ARG_UINT || (args[i].kind == ARG_INDEX && !wide);
        if (is_narrow && args[i].number > UINT32_MAX && args[i].number != UINT64_MAX) return false;
        buffers |= (uint64_t)(args[i].kind == ARG_BUFFER) << i;
    }
    return !kernel->knows_pointers || (count == kernel->parameters && buffers == kernel->pointers);
}

static cl_int set_argument(cl_kernel kernel, cl_uint position, const Arg *arg, bool wide) {
    if (arg->kind == ARG_BUFFER) {
        cl_mem memory = arg->buffer ? arg->buffer->memory : NULL;
        return clSetKernelArg(kernel, position, sizeof(cl_mem), &memory);
    }
    if (arg->kind == ARG_ULONG || (arg->kind == ARG_INDEX && wide))
        return clSetKernelArg(kernel, position, sizeof arg->number, &arg->number);
    const cl_uint narrow = (cl_uint)arg->number;
    return clSetKernelArg(kernel, position, sizeof narrow, &narrow);
}

/* Many arguments are the same as last time. A buffer is known by its serial, since a new one may have the handle of an
 * old; one with no serial is always set. */
static cl_int update_argument(Kernel *kernel, cl_uint position, const Arg *arg, bool wide) {
    if (position >= MOST_ARGS) return set_argument(kernel->handle, position, arg, wide);
    const uint64_t bit = (uint64_t)1 << position;
    const uint64_t number = arg->buffer ? arg->buffer->serial : arg->kind == ARG_BUFFER ? 0 : arg->number;
    const bool is_known = !arg->buffer || number;
    if (is_known && kernel->settled & bit && kernel->numbers[position] == number) return CL_SUCCESS;
    const cl_int status = set_argument(kernel->handle, position, arg, wide);
    kernel->numbers[position] = number;
    kernel->settled = status == CL_SUCCESS && is_known ? kernel->settled | bit : kernel->settled & ~bit;
    return status;
}

static cl_int enqueue(Device *device, Program *program, const char *name, uint64_t groups, size_t group_size,
                      const Arg *args, size_t count, cl_event *event) {
    const size_t items = groups * group_size;
    Kernel *kernel = NULL;
    pthread_mutex_lock(&program->lock);
    cl_int status = find_kernel(program, name, &kernel);
    if (status == CL_SUCCESS && !arguments_suit(kernel, args, count, program->key.wide))
        status = CL_INVALID_KERNEL_ARGS;
    for (cl_uint i = 0; i < count && status == CL_SUCCESS; i++)
        status = update_argument(kernel, i, &args[i], program->key.wide);
    if (status == CL_SUCCESS)
        status = clEnqueueNDRangeKernel(device->queue, kernel->handle, 1, NULL, &items, &group_size, 0, NULL, event);
    program->last_launch = ++device->queued;
    pthread_mutex_unlock(&program->lock);
    return status;
}

size_t group_size_of(const Scope *scope, const Program *program) {
    return program->work_group ? program->work_group : scope->context->work_group;
}

uint64_t groups_for_items(const Scope *scope, const Program *program, uint64_t items) {
    return divide_up(items, group_size_of(scope, program));
}

uint64_t groups_to_spread(const Scope *scope, const Program *program, uint64_t items) {
    const bool spreads = items <= scope->context->tuning->most_spread_items && !is_serial(scope->context);
    return spreads ? groups_for_items(scope, program, items) : tiles_of(items);
}

GrB_Info launch(Scope *scope, Program *program, const char *name, uint64_t groups, const Arg *args, size_t count) {
    if (groups == 0) return GrB_SUCCESS;
    for (size_t i = 0; i < count; i++) TRY(buffer_force(args[i].buffer));
    Device *device = scope->context->device;
    const size_t group_size = group_size_of(scope, program);
    const uint64_t queued = trace_start();
    cl_event event = NULL;
    cl_int status = enqueue(device, program, name, groups, group_size, args, count, queued ? &event : NULL);
    if (!scope->optional && made_room(device, status))
        status = enqueue(device, program, name, groups, group_size, args, count, queued ? &event : NULL);
    trace_command("kernel", name, queued, groups, event);
    device->launches++;
    device->work_groups += groups;
    const GrB_Info info = device_check(device, status, "launching it");
    if (info != GrB_SUCCESS) error_prefix("kernel %s at work-group size %zu", name, group_size);
    return info;
}
