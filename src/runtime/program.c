/* The programs of a device, in memory, and the launching of their kernels. */
#include "runtime/build_log.h"
#include "runtime/compiler.h"
#include "runtime/deferred.h"

#include "kernel_sources.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KERNELS = 10, MOST_PROGRAMS = 1024 };

/* What tells one program of a device from another. */
typedef struct {
    const char *source, *user_code, *settings;
    size_t work_group; /* 0 where one program serves every size */
    bool wide;
} ProgramKey;

typedef struct {
    const char *name;
    cl_kernel handle;
    cl_uint parameters;
    bool knows_pointers; /* which not every driver tells */
    uint64_t pointers;   /* a bit for each parameter */
} Kernel;

struct Program {
    Shared shared;
    Program *next;
    uint64_t serial, last_use; /* the second is guarded by the device's lock */
    ProgramKey key;
    cl_program built;
    size_t work_group;    /* the key's, or as much of that as its kernels allow */
    pthread_mutex_t lock; /* a kernel's arguments are shared state until it is queued */
    Kernel kernels[MAX_KERNELS];
    char strings[]; /* the key's user code and settings */
};

static bool same_key(const ProgramKey *a, const ProgramKey *b) {
    return a->source == b->source && a->work_group == b->work_group && a->wide == b->wide &&
           strcmp(a->settings, b->settings) == 0 && strcmp(a->user_code, b->user_code) == 0;
}

static GrB_Info build_source(Scope *scope, const ProgramKey *key, cl_program *built) {
    const clgb_Context context = scope->context;
    Text *text;
    TRY(text_new(scope, &text));
    text_join(text, kernel_runtime_diagnostics, NULL);
    if (context->info->has_fp64) text_join(text, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", NULL);
    if (*key->user_code) text_join(text, kernel_runtime_standard_c, key->user_code, SECTION_MARK "library\n", NULL);
    if (key->work_group) text_printf(text, "#define FIXED_GROUP_SIZE %zu\n", key->work_group);
    text_printf(text, "#define HAS_WARPS %d\n#define BATCH %u\ntypedef %s Index;\n",
                has_warps(context, key->work_group), context->tuning->batch, key->wide ? "ulong" : "uint");
    text_printf(text, "#define HAS_SUBGROUPS %d\n", context->device->found.subgroup_standard > 0);
    text_join(text, kernel_runtime_group, key->settings, key->source, NULL);
    TRY(text_check(text));
    const GrB_Info info = compile(scope, text, built);
    return info == GrB_INVALID_VALUE && !*key->user_code ? GrB_PANIC : info;
}

static GrB_Info find_group_limit(Scope *scope, cl_program built, size_t *limit) {
    char names[1024] = "";
    char *rest;
    TRY(opencl_check(clGetProgramInfo(built, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL),
                     "examining a program"));
    for (const char *name = strtok_r(names, ";", &rest); name; name = strtok_r(NULL, ";", &rest)) {
        cl_int status;
        size_t own = 0;
        cl_kernel kernel = clCreateKernel(built, name, &status);
        TRY(opencl_check(status, "examining a program"));
        clGetKernelWorkGroupInfo(kernel, scope->context->device->found.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof own, &own,
                                 NULL);
        clReleaseKernel(kernel);
        if (own) *limit = smaller(*limit, own);
    }
    return GrB_SUCCESS;
}

/* A kernel that needs many registers may allow only a smaller group than the device does. NVIDIA's driver answers 256
 * even for kernels that it runs at 1024, and fits any kernel to the size that it requires. */
static GrB_Info build_to_fit(Scope *scope, Program *program) {
    const clgb_DeviceInfo *info = scope->context->info;
    ProgramKey key = program->key;
    for (;;) {
        size_t limit = program->work_group = key.work_group;
        TRY(build_source(scope, &key, &program->built));
        if (limit > WARP && strcmp(info->platform, "NVIDIA CUDA") != 0)
            TRY(find_group_limit(scope, program->built, &limit));
        if (limit == key.work_group) return GrB_SUCCESS;
        clReleaseProgram(program->built);
        program->built = NULL;
        for (key.work_group = WARP; 2 * key.work_group <= limit;) key.work_group *= 2;
    }
}

static void program_destroy(void *object) {
    Program *program = object;
    for (size_t i = 0; i < MAX_KERNELS && program->kernels[i].handle; i++) clReleaseKernel(program->kernels[i].handle);
    if (program->built) clReleaseProgram(program->built);
    pthread_mutex_destroy(&program->lock);
    free(program);
}

static GrB_Info program_create(Scope *scope, const ProgramKey *key, Program **result) {
    static atomic_uint_least64_t serials;
    const size_t user_size = strlen(key->user_code) + 1;
    const size_t settings_size = strlen(key->settings) + 1;
    Program *program = scope_new(scope, sizeof *program + user_size + settings_size, program_destroy);
    if (!program) return GrB_OUT_OF_MEMORY;
    pthread_mutex_init(&program->lock, NULL);
    program->serial = ++serials;
    program->key = *key;
    program->key.user_code = memcpy(program->strings, key->user_code, user_size);
    program->key.settings = memcpy(program->strings + user_size, key->settings, settings_size);
    *result = program;
    Scope scratch = scope_nested(scope);
    return scope_close(&scratch, build_to_fit(&scratch, program));
}

/* The caller holds the device's lock, for this and the next. */
static Program *find_program(Device *device, Program *bucket, const ProgramKey *key) {
    while (bucket && !same_key(&bucket->key, key)) bucket = bucket->next;
    if (bucket) bucket->last_use = ++device->program_uses;
    return bucket;
}

static void forget_least_recent(Device *device) {
    Program **oldest = NULL;
    for (size_t bucket = 0; bucket < PROGRAM_BUCKETS; bucket++)
        for (Program **link = &device->programs[bucket]; *link; link = &(*link)->next)
            if (!oldest || (*link)->last_use < (*oldest)->last_use) oldest = link;
    if (!oldest) return;
    Program *program = *oldest;
    *oldest = program->next;
    device->program_count--;
    for (size_t i = 0; i < PROGRAM_SHORTCUTS; i++)
        if (device->shortcuts[i].program == program) device->shortcuts[i].program = NULL;
    release(program);
}

static GrB_Info write_prelude(Scope *scope, const Prelude *prelude, ProgramKey *key) {
    const clgb_DeviceInfo *info = scope->context->info;
    PreludeText text = {0};
    if (prelude->count > MOST_CLAUSES) return FAIL(GrB_PANIC, "a kernel's prelude has too many clauses");
    TRY(text_new(scope, &text.user_code));
    TRY(text_new(scope, &text.settings));
    for (const Clause *clause = prelude->clauses; clause < prelude->clauses + prelude->count; clause++)
        clause->write(&text, clause);
    TRY(text_check(text.user_code));
    TRY(text_check(text.settings));
    if (text.needs_fp64 && !info->has_fp64)
        return FAIL(GrB_NOT_IMPLEMENTED, "%s has no double precision; use GrB_FP32, or another device", info->name);
    key->user_code = text.user_code->data;
    key->settings = text.settings->data;
    return GrB_SUCCESS;
}

/* Several fingerprints may have one text. */
static GrB_Info find_by_text(Scope *scope, const ProgramKey *key, uint64_t fingerprint, Program **result) {
    Device *device = scope->context->device;
    const uint64_t hash = hash_bytes((uintptr_t)key->source, key->settings, strlen(key->settings));
    Program **bucket = &device->programs[hash % PROGRAM_BUCKETS];
    pthread_mutex_lock(&device->program_lock);
    *result = retain(find_program(device, *bucket, key));
    pthread_mutex_unlock(&device->program_lock);
    /* Threads compile side by side. If two make the same program, the first is kept. */
    TRY(*result ? scope_hold(scope, *result) : program_create(scope, key, result));

    pthread_mutex_lock(&device->program_lock);
    Program *kept = find_program(device, *bucket, key);
    if (!kept) {
        if (device->program_count++ == MOST_PROGRAMS) forget_least_recent(device);
        (*result)->next = *bucket;
        (*result)->last_use = ++device->program_uses;
        kept = *bucket = retain(*result);
    }
    device->shortcuts[fingerprint % PROGRAM_SHORTCUTS] = (struct Shortcut){fingerprint, kept};
    pthread_mutex_unlock(&device->program_lock);
    return GrB_SUCCESS;
}

/* GPUs gain from a group size known at compile time. CPU compilers are slow, and specialise at launch anyway; but a
 * group of one leaves out all the code for sharing, which is most of what they would compile. */
static size_t fixed_group_size(clgb_Context context) {
    return context->info->is_gpu || is_serial(context) ? context->work_group : 0;
}

GrB_Info program_get(Scope *scope, const char *source, const Prelude *prelude, Program **result) {
    Device *device = scope->context->device;
    ProgramKey key = {source,
                      .work_group = prelude->work_group ? prelude->work_group : fixed_group_size(scope->context),
                      .wide = prelude->wide};
    const uint64_t fingerprint =
        mix_bits(mix_bits(prelude->fingerprint + (uintptr_t)source) + 2 * key.work_group + key.wide);
    const struct Shortcut *shortcut = &device->shortcuts[fingerprint % PROGRAM_SHORTCUTS];
    pthread_mutex_lock(&device->program_lock);
    *result = shortcut->fingerprint == fingerprint ? retain(shortcut->program) : NULL;
    if (*result) (*result)->last_use = ++device->program_uses;
    pthread_mutex_unlock(&device->program_lock);
    if (*result) return scope_hold(scope, *result);
    TRY(write_prelude(scope, prelude, &key));
    return find_by_text(scope, &key, fingerprint, result);
}

ProgramText program_text(const Program *program) {
    return (ProgramText){program->serial, program->key.user_code, program->key.settings, program->key.wide};
}

void programs_free(Device *device) {
    for (size_t bucket = 0; bucket < PROGRAM_BUCKETS; bucket++)
        while (device->programs[bucket]) {
            Program *program = device->programs[bucket];
            device->programs[bucket] = program->next;
            release(program);
        }
}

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

static cl_int find_kernel(Program *program, const char *name, const Kernel **found) {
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

static cl_int enqueue(const Device *device, Program *program, const char *name, uint64_t groups, size_t group_size,
                      const Arg *args, size_t count, cl_event *event) {
    const size_t items = groups * group_size;
    const Kernel *kernel = NULL;
    pthread_mutex_lock(&program->lock);
    cl_int status = find_kernel(program, name, &kernel);
    if (status == CL_SUCCESS && !arguments_suit(kernel, args, count, program->key.wide))
        status = CL_INVALID_KERNEL_ARGS;
    for (cl_uint i = 0; i < count && status == CL_SUCCESS; i++)
        status = set_argument(kernel->handle, i, &args[i], program->key.wide);
    if (status == CL_SUCCESS)
        status = clEnqueueNDRangeKernel(device->queue, kernel->handle, 1, NULL, &items, &group_size, 0, NULL, event);
    pthread_mutex_unlock(&program->lock);
    return status;
}

size_t group_size_of(const Scope *scope, const Program *program) {
    return program->work_group ? program->work_group : scope->context->work_group;
}

uint64_t groups_for_items(const Scope *scope, const Program *program, uint64_t items) {
    return divide_up(items, group_size_of(scope, program));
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
    device->queued++;
    const GrB_Info info = device_check(device, status, "launching it");
    if (info != GrB_SUCCESS) error_prefix("kernel %s at work-group size %zu", name, group_size);
    return info;
}
