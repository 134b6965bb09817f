/* The programs of a device, in memory. */
#include "runtime/build_log.h"
#include "runtime/built_program.h"
#include "runtime/compiler.h"

#include "kernel_sources.h"

#include <stdlib.h>
#include <string.h>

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

/* OpenCL lets a kernel be released while its launch is queued, but NVIDIA's driver then corrupts its heap. */
static bool is_idle(const Device *device, const Program *program) {
    return references_to(program) == 1 && program->last_launch <= device->completed;
}

/* False if every program is in use. */
static bool forget_least_recent(Device *device) {
    Program **oldest = NULL;
    for (size_t bucket = 0; bucket < PROGRAM_BUCKETS; bucket++)
        for (Program **link = &device->programs[bucket]; *link; link = &(*link)->next)
            if (is_idle(device, *link) && (!oldest || (*link)->last_use < (*oldest)->last_use)) oldest = link;
    if (!oldest) return false;
    Program *program = *oldest;
    *oldest = program->next;
    device->program_count--;
    for (size_t i = 0; i < PROGRAM_SHORTCUTS; i++)
        if (device->shortcuts[i].program == program) device->shortcuts[i].program = NULL;
    release(program);
    return true;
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
    const bool needs_room = !*result && device->program_count >= device->most_programs;
    pthread_mutex_unlock(&device->program_lock);
    if (needs_room) TRY(device_finish(device));
    /* Threads compile side by side. If two make the same program, both use the first. */
    TRY(*result ? scope_hold(scope, *result) : program_create(scope, key, result));

    pthread_mutex_lock(&device->program_lock);
    Program *kept = find_program(device, *bucket, key);
    if (!kept) {
        while (device->program_count >= device->most_programs && forget_least_recent(device)) continue;
        device->program_count++;
        (*result)->next = *bucket;
        (*result)->last_use = ++device->program_uses;
        kept = *bucket = retain(*result);
    }
    device->shortcuts[fingerprint % PROGRAM_SHORTCUTS] = (struct Shortcut){fingerprint, kept};
    *result = retain(kept);
    pthread_mutex_unlock(&device->program_lock);
    return scope_hold(scope, kept);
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
    const ProgramKey *key = &program->key;
    return (ProgramText){program->serial, key->source, key->user_code, key->settings, key->wide};
}

void programs_free(Device *device) {
    for (size_t bucket = 0; bucket < PROGRAM_BUCKETS; bucket++)
        while (device->programs[bucket]) {
            Program *program = device->programs[bucket];
            device->programs[bucket] = program->next;
            release(program);
        }
}
