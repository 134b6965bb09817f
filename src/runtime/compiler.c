#include "runtime/compiler.h"

#include "runtime/build_log.h"
#include "runtime/disk_cache.h"

#include <string.h>

/* Apple's compiler rejects stray spaces. kernels/runtime/diagnostics.cl silences the warnings. */
static const char *build_options(const Device *device) {
#define OPTIONS(standard)                                                                                              \
    { "-cl-std=" standard, "-cl-std=" standard " -cl-fp32-correctly-rounded-divide-sqrt" }
    static const char *const options[][2] = {[0] = OPTIONS("CL1.2"), [2] = OPTIONS("CL2.0"), [3] = OPTIONS("CL3.0")};
    return options[device->found.subgroup_standard][device->found.has_exact_division];
}

static cl_int build(const Device *device, cl_program program) {
    return clBuildProgram(program, 1, &device->found.id, build_options(device), NULL, NULL);
}

static cl_program from_binary(const Device *device, const unsigned char *binary, size_t length) {
    cl_int status;
    cl_program program =
        clCreateProgramWithBinary(device->context, 1, &device->found.id, &length, &binary, NULL, &status);
    if (status != CL_SUCCESS) return NULL;
    if (build(device, program) == CL_SUCCESS) return program;
    clReleaseProgram(program);
    return NULL;
}

static GrB_Info report_log(Scope *scope, cl_program program, const Text *source) {
    cl_device_id id = scope->context->device->found.id;
    size_t length = 0;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    char *log = scope_array(scope, length + 1, 1);
    if (!log) return GrB_OUT_OF_MEMORY;
    clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
    Text *translated;
    TRY(text_new(scope, &translated));
    TRY(translate_log(translated, log[strspn(log, " \t\r\n")] ? log : "(it failed and left no log)", source->data));
    return FAIL(GrB_INVALID_VALUE, "the compiler of %s says:\n%s", scope->context->info->name, translated->data);
}

static GrB_Info from_source(Scope *scope, const Text *source, cl_program *program) {
    const Device *device = scope->context->device;
    const char *text = source->data;
    cl_int status;
    *program = clCreateProgramWithSource(device->context, 1, &text, &source->length, &status);
    TRY(opencl_check(status, "creating a program"));
    status = build(device, *program);
    if (status == CL_SUCCESS) return GrB_SUCCESS;
    const GrB_Info info = status == CL_BUILD_PROGRAM_FAILURE ? report_log(scope, *program, source)
                                                             : opencl_check(status, "building a program");
    clReleaseProgram(*program);
    *program = NULL;
    return info;
}

static void save_binary(Scope *scope, const Text *key, cl_program program) {
    size_t length = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL) != CL_SUCCESS) return;
    unsigned char *binary = length ? scope_array(scope, length, 1) : NULL;
    if (binary && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        disk_cache_store(scope, key, binary, length);
}

static bool load(Scope *scope, const Text *key, cl_program *program) {
    Device *device = scope->context->device;
    const uint64_t start = trace_start();
    size_t length;
    const unsigned char *binary = disk_cache_load(scope, key, &length);
    *program = binary ? from_binary(device, binary, length) : NULL;
    if (!*program) return false;
    device->programs_loaded++;
    trace_span("program", "load", start, length);
    return true;
}

static GrB_Info make(Scope *scope, const Text *source, const Text *key, bool saves, cl_program *program) {
    const uint64_t start = trace_start();
    TRY(from_source(scope, source, program));
    scope->context->device->programs_compiled++;
    if (saves) save_binary(scope, key, *program);
    trace_span("program", "compile", start, source->length);
    return GrB_SUCCESS;
}

GrB_Info compile(Scope *scope, const Text *source, cl_program *program) {
    const Device *device = scope->context->device;
    const clgb_DeviceInfo *info = &device->found.info;
    Text *key;
    TRY(text_new(scope, &key));
    text_printf(key, "%s\n%s\n%s\n%s\n%s\n%s", info->platform, info->name, info->version, info->driver,
                build_options(device), source->data);
    TRY(text_check(key));

    if (load(scope, key, program)) return GrB_SUCCESS;
    /* While two build one source, PoCL 3 can give a binary that lacks a part, and aborts whoever loads it. */
    EntryLock lock;
    const bool is_alone = disk_cache_lock(scope, key, &lock);
    const GrB_Info made = load(scope, key, program) ? GrB_SUCCESS : make(scope, source, key, is_alone, program);
    disk_cache_unlock(&lock);
    return made;
}
