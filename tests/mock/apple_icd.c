/* An OpenCL driver that looks like a Mac's: a platform "Apple" with an Intel GPU and two AMD GPUs of one name. The
 * Intel one has no double precision, work-groups end at 256, and the compiler refuses stray spaces in its options. PoCL
 * does the work behind it. MOCK_FAULT names what else is wrong with it:
 *   silent    every build fails, and leaves no log
 *   old       the Intel GPU has OpenCL 1.1, and the others have no compiler
 *   narrow    kernels allow smaller groups than the device does
 *   wrong     the compiler takes a multiplication for an addition
 *   watchdog  every launch is cut off */
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORK_GROUP = 256, NARROW_WORK_GROUP = 100 };

static bool has_fault(const char *name) {
    const char *fault = getenv("MOCK_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static size_t kernel_limit(void) { return has_fault("narrow") ? NARROW_WORK_GROUP : MAX_WORK_GROUP; }

/* Every OpenCL object begins with its table of functions. */
struct _cl_platform_id { /* NOLINT(bugprone-reserved-identifier) */
    const cl_icd_dispatch *table;
};

struct _cl_device_id { /* NOLINT(bugprone-reserved-identifier) */
    const cl_icd_dispatch *table;
    const char *name;
    bool is_integrated;
};

static cl_icd_dispatch mock, pocl;
static cl_device_id pocl_device;
static struct _cl_platform_id platform = {&mock};
static struct _cl_device_id devices[] = {{&mock, "Intel(R) UHD Graphics 630", true},
                                         {&mock, "AMD Radeon Pro 5500M Compute Engine", false},
                                         {&mock, "AMD Radeon Pro 5500M Compute Engine", false}};
enum { DEVICES = sizeof devices / sizeof devices[0] };

/* Sends the calls on one of PoCL's objects here first. */
static void *adopt(void *object) {
    if (object) *(const cl_icd_dispatch **)object = &mock;
    return object;
}

static cl_int answer(const void *value, size_t size, size_t room, void *result, size_t *result_size) {
    if (result && room < size) return CL_INVALID_VALUE;
    if (result) memcpy(result, value, size);
    if (result_size) *result_size = size;
    return CL_SUCCESS;
}

#define ANSWER(Type, ...) answer(&(Type){__VA_ARGS__}, sizeof(Type), room, result, result_size)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, result, result_size)

static cl_int platform_info(cl_platform_id id, cl_platform_info name, size_t room, void *result, size_t *result_size) {
    (void)id;
    const char *text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION  ? "OpenCL 1.2 "
                                                      : "Apple";
    return ANSWER_TEXT(text);
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *result, cl_uint *count) {
    (void)id;
    const cl_uint found = type & CL_DEVICE_TYPE_GPU ? DEVICES : type & CL_DEVICE_TYPE_DEFAULT ? 1 : 0;
    for (cl_uint i = 0; result && i < found && i < room; i++) result[i] = &devices[i];
    if (count) *count = found;
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *result, size_t *result_size) {
    typedef size_t Sizes[3];
    switch (name) {
    case CL_DEVICE_NAME: return ANSWER_TEXT(device->name);
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT(has_fault("old") && device->is_integrated ? "OpenCL 1.1 " : "OpenCL 1.2 ");
    case CL_DEVICE_COMPILER_AVAILABLE: return ANSWER(cl_bool, !has_fault("old") || device->is_integrated);
    case CL_DEVICE_EXTENSIONS: return ANSWER_TEXT(device->is_integrated ? "" : "cl_khr_fp64");
    case CL_DEVICE_TYPE: return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return ANSWER(cl_bool, device->is_integrated);
    case CL_DEVICE_DOUBLE_FP_CONFIG: return ANSWER(cl_device_fp_config, device->is_integrated ? 0 : CL_FP_FMA);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, device->is_integrated ? CL_FP_FMA : CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_LOCAL_MEM_SIZE: return ANSWER(cl_ulong, 32 << 10);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return ANSWER(size_t, MAX_WORK_GROUP);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return ANSWER(Sizes, MAX_WORK_GROUP, MAX_WORK_GROUP, MAX_WORK_GROUP);
    default: return pocl.clGetDeviceInfo(pocl_device, name, room, result, result_size);
    }
}

static cl_context without_fp64;

static cl_context create_context(const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
                                 void (*notify)(const char *, const void *, size_t, void *), void *data,
                                 cl_int *status) {
    cl_context context = adopt(pocl.clCreateContext(properties, count, &pocl_device, notify, data, status));
    if (ids[0]->is_integrated || context == without_fp64) without_fp64 = ids[0]->is_integrated ? context : NULL;
    return context;
}

static cl_command_queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                     cl_int *status) {
    (void)device;
    return adopt(pocl.clCreateCommandQueue(context, pocl_device, properties, status));
}

static cl_program from_source(cl_context context, cl_uint count, const char **texts, const size_t *lengths,
                              cl_int *status) {
    (void)count;
    char *text = strndup(texts[0], lengths[0]);
    char *product = strstr(text, "x * y");
    if (product && has_fault("wrong")) product[2] = '+';
    const char *both[] = {
        context == without_fp64 ? "#undef cl_khr_fp64\n#define double this_device_has_no_double\n#line 1\n" : " ",
        text};
    cl_program program = adopt(pocl.clCreateProgramWithSource(context, 2, both, NULL, status));
    free(text);
    return program;
}

static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id *ids, const size_t *lengths,
                              const unsigned char **binaries, cl_int *statuses, cl_int *status) {
    (void)ids;
    return adopt(pocl.clCreateProgramWithBinary(context, count, &pocl_device, lengths, binaries, statuses, status));
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    (void)ids;
    if (*options && (options[0] == ' ' || strstr(options, "  ") || options[strlen(options) - 1] == ' '))
        return CL_INVALID_BUILD_OPTIONS;
    return has_fault("silent") ? CL_BUILD_PROGRAM_FAILURE
                               : pocl.clBuildProgram(program, count, &pocl_device, options, notify, data);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t room, void *result,
                         size_t *result_size) {
    (void)device;
    return has_fault("silent") ? ANSWER_TEXT("")
                               : pocl.clGetProgramBuildInfo(program, pocl_device, name, room, result, result_size);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    return adopt(pocl.clCreateKernel(program, name, status));
}

static cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t room,
                          void *result, size_t *result_size) {
    (void)device;
    return name == CL_KERNEL_WORK_GROUP_SIZE
               ? ANSWER(size_t, kernel_limit())
               : pocl.clGetKernelWorkGroupInfo(kernel, pocl_device, name, room, result, result_size);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *items, const size_t *group, cl_uint waits, const cl_event *events, cl_event *event) {
    if (has_fault("watchdog")) return CL_OUT_OF_RESOURCES;
    if (group[0] > kernel_limit()) return CL_INVALID_WORK_GROUP_SIZE;
    return pocl.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, events, event);
}

static bool open_pocl(void) {
    void *library = dlopen("libpocl.so.2", RTLD_NOW | RTLD_LOCAL);
    void *(*find)(const char *name);
    cl_int (*list)(cl_uint room, cl_platform_id * result, cl_uint * count);
    cl_platform_id real;
    if (!library) return false;
    *(void **)&find = dlsym(library, "clGetExtensionFunctionAddress");
    *(void **)&list = find("clIcdGetPlatformIDsKHR");
    if (list(1, &real, NULL) != CL_SUCCESS) return false;
    mock = pocl = *real->table;
    mock.clGetPlatformInfo = platform_info;
    mock.clGetDeviceIDs = device_ids;
    mock.clGetDeviceInfo = device_info;
    mock.clCreateContext = create_context;
    mock.clCreateCommandQueue = create_queue;
    mock.clCreateProgramWithSource = from_source;
    mock.clCreateProgramWithBinary = from_binary;
    mock.clBuildProgram = build;
    mock.clGetProgramBuildInfo = build_info;
    mock.clCreateKernel = create_kernel;
    mock.clGetKernelWorkGroupInfo = kernel_info;
    mock.clEnqueueNDRangeKernel = launch;
    return pocl.clGetDeviceIDs(real, CL_DEVICE_TYPE_ALL, 1, &pocl_device, NULL) == CL_SUCCESS;
}

static cl_int platform_ids(cl_uint room, cl_platform_id *result, cl_uint *count) {
    if (!pocl_device && !open_pocl()) return CL_PLATFORM_NOT_FOUND_KHR;
    if (result && room > 0) *result = &platform;
    if (count) *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)platform_ids
           : strcmp(name, "clGetPlatformInfo") == 0    ? (void *)platform_info
                                                       : NULL;
}
