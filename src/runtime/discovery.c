/* Which OpenCL devices exist, and which one is the default. */
#include "runtime/opencl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLATFORMS = 32,
    MAX_DEVICES = 64,
    NVIDIA_VENDOR_ID = 0x10de,
};
/* The cache hints need a card of compute capability 7, and PTX 7.4, which came with driver 470. */
enum { FIRST_NVIDIA_GENERATION = 7, FIRST_NVIDIA_DRIVER = 470 };
enum { DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000 };

static cl_int noting(bool *starved, cl_int status) {
    *starved |= status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES;
    return status;
}

/* A query that fails leaves its field zero, which reads as "not offered", unless the cause is a lack of memory. */
#define QUERY(id, name, field) noting(starved, clGetDeviceInfo(id, name, sizeof(field), &(field), NULL))

/* As 12 for "OpenCL 1.2 ...". */
static long version_in(const char *text) {
    char *point;
    const long major = strtol(text + strcspn(text, "0123456789"), &point, 10);
    return 10 * major + (*point == '.' ? strtol(point + 1, NULL, 10) : 0);
}

/* What it may use beyond OpenCL 1.2. */
static void find_extras(cl_platform_id platform, const char *extensions, cl_uint generation, Candidate *candidate) {
    const char *portable = getenv("CLGB_PORTABLE");
    const long version = version_in(candidate->info.version);
    candidate->is_portable = portable && *portable && strcmp(portable, "0") != 0;
    if (candidate->is_portable) return;
    candidate->is_nvidia =
        generation >= FIRST_NVIDIA_GENERATION && strtol(candidate->info.driver, NULL, 10) >= FIRST_NVIDIA_DRIVER;
    if (strstr(extensions, "cl_nv_create_buffer"))
        *(void **)&candidate->create_buffer_nv = clGetExtensionFunctionAddressForPlatform(platform, "clCreateBufferNV");
    if (version >= 20 && strstr(extensions, "cl_khr_subgroups")) candidate->subgroup_standard = version >= 30 ? 3 : 2;
}

static void describe(cl_platform_id platform, cl_device_id id, Candidate *candidate, bool *starved) {
    *candidate = (Candidate){.id = id};
    clgb_DeviceInfo *info = &candidate->info;
    cl_bool available = CL_FALSE;
    cl_bool compiles = CL_FALSE;
    cl_device_fp_config doubles = 0;
    cl_device_fp_config singles = 0;
    cl_uint vendor = 0;
    cl_uint generation = 0;
    size_t item_limits[16] = {0};
    char extensions[16384] = "";
    noting(starved, clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform, info->platform, NULL));
    QUERY(id, CL_DEVICE_NAME, info->name);
    QUERY(id, CL_DEVICE_VERSION, info->version);
    QUERY(id, CL_DRIVER_VERSION, info->driver);
    QUERY(id, CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units);
    QUERY(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, info->max_work_group);
    QUERY(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, item_limits);
    QUERY(id, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes);
    QUERY(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer_bytes);
    QUERY(id, CL_DEVICE_LOCAL_MEM_SIZE, info->local_memory_bytes);
    QUERY(id, CL_DEVICE_TYPE, candidate->type);
    QUERY(id, CL_DEVICE_AVAILABLE, available);
    QUERY(id, CL_DEVICE_COMPILER_AVAILABLE, compiles);
    QUERY(id, CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
    QUERY(id, CL_DEVICE_SINGLE_FP_CONFIG, singles);
    QUERY(id, CL_DEVICE_HOST_UNIFIED_MEMORY, candidate->shares_host_memory);
    QUERY(id, CL_DEVICE_VENDOR_ID, vendor);
    QUERY(id, CL_DEVICE_EXTENSIONS, extensions);
    if (vendor == NVIDIA_VENDOR_ID && strstr(info->platform, "NVIDIA"))
        QUERY(id, DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, generation);
    if (item_limits[0] < info->max_work_group) info->max_work_group = item_limits[0];
    info->is_gpu = (candidate->type & CL_DEVICE_TYPE_GPU) != 0;
    info->has_fp64 = doubles != 0;
    info->has_int64_atomics = strstr(extensions, "cl_khr_int64_base_atomics") != NULL;
    find_extras(platform, extensions, generation, candidate);
    candidate->has_exact_division = (singles & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    candidate->why_unusable = !available || info->max_work_group == 0 ? "its driver says that it is not available"
                              : version_in(info->version) < 12        ? "it is older than OpenCL 1.2"
                              : !compiles                             ? "it has no compiler"
                                                                      : NULL;
}

GrB_Info describe_device(cl_device_id id, Candidate *candidate) {
    cl_platform_id platform;
    bool starved = false;
    TRY(enter_opencl());
    const cl_int status = clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    TRY(opencl_check(status, "describing the device"));
    describe(platform, id, candidate, &starved);
    if (starved) return opencl_check(CL_OUT_OF_HOST_MEMORY, "describing the device");
    if (!candidate->why_unusable) return GrB_SUCCESS;
    return FAIL(GrB_PANIC, "%s cannot be used: %s", candidate->info.name, candidate->why_unusable);
}

/* A GPU beats a CPU, and a card with memory of its own beats an integrated one; then size decides. */
static uint64_t merit(const Candidate *candidate) {
    return (uint64_t)candidate->info.is_gpu << 63 | (uint64_t)!candidate->shares_host_memory << 62 |
           (uint64_t)candidate->info.compute_units << 24 | candidate->info.memory_bytes >> 24;
}

/* A platform that cannot list its devices is passed over, so that one broken driver does not hide the others. */
static size_t list_devices(Candidate *candidates, cl_uint *platform_count, bool *starved) {
    bool platform_starved = false;
    cl_platform_id platforms[MAX_PLATFORMS];
    if (noting(starved, clGetPlatformIDs(MAX_PLATFORMS, platforms, platform_count)) != CL_SUCCESS) *platform_count = 0;
    size_t count = 0;
    for (cl_uint p = 0; p < *platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint found = 0;
        if (noting(&platform_starved, clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &found)) !=
            CL_SUCCESS)
            continue;
        cl_device_id preferred;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_DEFAULT, 1, &preferred, NULL) != CL_SUCCESS) preferred = ids[0];
        for (cl_uint d = 0; d < found && d < MAX_DEVICES && count < MAX_DEVICES; d++) {
            describe(platforms[p], ids[d], &candidates[count], starved);
            candidates[count++].is_platform_default = ids[d] == preferred;
        }
    }
    *starved |= platform_starved && count == 0;
    return count;
}

static GrB_Info list_all(Scope *scope, Candidate **candidates, size_t *count, cl_uint *platforms) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* drivers initialise on first use, not all safely */
    bool starved = false;
    TRY(enter_opencl());
    *candidates = scope_array(scope, MAX_DEVICES, sizeof **candidates);
    if (!*candidates) return GrB_OUT_OF_MEMORY;
    pthread_mutex_lock(&lock);
    *count = list_devices(*candidates, platforms, &starved);
    pthread_mutex_unlock(&lock);
    return starved ? opencl_check(CL_OUT_OF_HOST_MEMORY, "listing the devices") : GrB_SUCCESS;
}

GrB_Info discover_devices(Scope *scope, Candidate **result, size_t *count) {
    Candidate *candidates;
    size_t found;
    cl_uint platforms = 0;
    TRY(list_all(scope, &candidates, &found, &platforms));
    char problem[512];
    snprintf(problem, sizeof problem, "%s",
             platforms ? "no OpenCL platform has an available device" : "no OpenCL platform is installed");
    if (found && candidates->why_unusable)
        snprintf(problem, sizeof problem, "%s cannot be used: %s", candidates->info.name, candidates->why_unusable);
    *count = 0;
    for (size_t i = 0; i < found; i++)
        if (!candidates[i].why_unusable) candidates[(*count)++] = candidates[i];
    if (*count == 0)
        return FAIL(GrB_PANIC,
                    "%s; install your GPU vendor's OpenCL driver, or the package pocl-opencl-icd to run on the CPU",
                    problem);
    Candidate *best = candidates;
    for (size_t i = 1; i < *count; i++)
        if (merit(&candidates[i]) > merit(best)) best = &candidates[i];
    best->info.is_default = true;
    *result = candidates;
    return GrB_SUCCESS;
}

static GrB_Info device_list(Scope *scope, clgb_DeviceInfo *devices, size_t capacity, size_t *count) {
    REQUIRE(count, "count");
    REQUIRE(devices || capacity == 0, "the device array");
    Candidate *candidates;
    TRY(discover_devices(scope, &candidates, count));
    for (size_t i = 0; i < *count && i < capacity; i++) devices[i] = candidates[i].info;
    return GrB_SUCCESS;
}

GrB_Info clgb_Device_list(clgb_DeviceInfo *devices, size_t capacity, size_t *count) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, device_list(&scope, devices, capacity, count));
}

static GrB_Info list_skipped(Scope *scope, clgb_SkippedDevice *devices, size_t capacity, size_t *count) {
    REQUIRE(count, "count");
    REQUIRE(devices || capacity == 0, "the device array");
    Candidate *candidates;
    size_t found;
    cl_uint platforms = 0;
    TRY(list_all(scope, &candidates, &found, &platforms));
    *count = 0;
    for (const Candidate *candidate = candidates; candidate < candidates + found; candidate++)
        if (candidate->why_unusable && (*count)++ < capacity)
            devices[*count - 1] = (clgb_SkippedDevice){candidate->info, candidate->why_unusable};
    return GrB_SUCCESS;
}

GrB_Info clgb_Device_list_skipped(clgb_SkippedDevice *devices, size_t capacity, size_t *count) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, list_skipped(&scope, devices, capacity, count));
}
