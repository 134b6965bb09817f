/* The fields of GrB_GLOBAL, and those of a GxB_Context. */
#include "io/fields/field.h"
#include "runtime/allocator.h"
#include "runtime/system.h"
#include "storage/hints.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <suitesparse/GraphBLAS.h>

enum { DEFAULT_CHUNK = 65536, POOL_SIZES = 64 };

GrB_Global GrB_GLOBAL = (GrB_Global) & (Object){.name = "clGraphBLAS"};
GxB_Context GxB_CONTEXT_WORLD = &(struct clgb_Hints_opaque){{.name = "GxB_CONTEXT_WORLD"}, 0, -1, DEFAULT_CHUNK};

GrB_Info context_field_read(GxB_Context context, int field, Field *value) {
    switch (field) {
    case GxB_NTHREADS: *value = integer_field(context->threads ? context->threads : (int64_t)system_threads()); break;
    case GxB_CHUNK: *value = real_field(context->chunk); break;
    case GxB_GPU_ID: *value = integer_field(context->gpu); break;
    default: return no_such_field(field);
    }
    return GrB_SUCCESS;
}

GrB_Info context_field_write(GxB_Context context, int field, Field value) {
    if (field == GxB_NTHREADS) context->threads = value.number < 1 ? 1 : (int32_t)value.number;
    if (field == GxB_CHUNK) context->chunk = value.real < 1 ? DEFAULT_CHUNK : value.real;
    if (field == GxB_GPU_ID) context->gpu = value.number < 0 ? -1 : (int32_t)value.number;
    return GrB_SUCCESS;
}

typedef struct {
    int field;
    bool is_hint; /* it can be set */
    Field value;
    char *owned;
} Setting;

/* clang-format off */
#define TEXT(field, text) {field, false, {AS_STRING, .pointer = (text)}, NULL}
#define NUMBER(field, n) {field, false, {AS_INT32, .number = (n)}, NULL}
#define VERSION(field, ...) {field, false, {AS_ARRAY, 3, .pointer = (const int32_t[]){__VA_ARGS__}, .type = &type_INT32}, NULL}
#define HINT(field, ...) {field, true, {__VA_ARGS__}, NULL}
#define TEXT_HINT(field) HINT(field, AS_STRING, .pointer = "")

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t pool_sizes[POOL_SIZES];
static Setting settings[] = {
    NUMBER(GrB_LIBRARY_VER_MAJOR, CLGB_VERSION_MAJOR), NUMBER(GrB_LIBRARY_VER_MINOR, CLGB_VERSION_MINOR),
    NUMBER(GrB_LIBRARY_VER_PATCH, CLGB_VERSION_PATCH),
    NUMBER(GrB_API_VER_MAJOR, GxB_SPEC_MAJOR), NUMBER(GrB_API_VER_MINOR, GxB_SPEC_MINOR), NUMBER(GrB_API_VER_PATCH, GxB_SPEC_SUB),
    VERSION(GxB_LIBRARY_VERSION, GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB),
    VERSION(GxB_API_VERSION, GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB),
    VERSION(GxB_COMPILER_VERSION, __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__), TEXT(GxB_COMPILER_NAME, __VERSION__),
    TEXT(GxB_LIBRARY_DATE, GxB_IMPLEMENTATION_DATE),
    TEXT(GxB_LIBRARY_ABOUT, GxB_IMPLEMENTATION_ABOUT), TEXT(GxB_LIBRARY_LICENSE, GxB_IMPLEMENTATION_LICENSE),
    TEXT(GxB_LIBRARY_URL, ""), TEXT(GxB_LIBRARY_COMPILE_DATE, ""), TEXT(GxB_LIBRARY_COMPILE_TIME, ""),
    TEXT(GxB_API_DATE, GxB_SPEC_DATE), TEXT(GxB_API_ABOUT, GxB_SPEC_ABOUT), TEXT(GxB_API_URL, "https://graphblas.org"),
    {GxB_LIBRARY_OPENMP, false, {.form = AS_FLAG}, NULL},
    HINT(GxB_BURBLE, .form = AS_FLAG), HINT(GxB_PRINT_1BASED, .form = AS_FLAG), HINT(GxB_JIT_USE_CMAKE, .form = AS_FLAG),
    HINT(GxB_PRINTF, .form = AS_POINTER), HINT(GxB_FLUSH, .form = AS_POINTER),
    HINT(GxB_JIT_C_CONTROL, AS_INT32, .number = GxB_JIT_ON), HINT(GxB_HYPER_HASH, AS_SIZE, .number = 1024),
    HINT(GxB_MEMORY_POOL, AS_ARRAY, POOL_SIZES, .pointer = pool_sizes, .type = &type_INT64),
    TEXT_HINT(GxB_JIT_C_COMPILER_NAME), TEXT_HINT(GxB_JIT_C_COMPILER_FLAGS), TEXT_HINT(GxB_JIT_C_LINKER_FLAGS),
    TEXT_HINT(GxB_JIT_C_LIBRARIES), TEXT_HINT(GxB_JIT_C_PREFACE), TEXT_HINT(GxB_JIT_CACHE_PATH),
    TEXT_HINT(GxB_JIT_C_CMAKE_LIBS), TEXT_HINT(GxB_JIT_ERROR_LOG), TEXT_HINT(GxB_JIT_CUDA_PREFACE),
};
/* clang-format on */

static Setting *setting_for(int field) {
    for (size_t i = 0; i < sizeof settings / sizeof settings[0]; i++)
        if (settings[i].field == field) return &settings[i];
    return NULL;
}

static GrB_Info read_setting(int field, Field *value) {
    const Setting *setting = setting_for(field);
    if (!setting) return no_such_field(field);
    pthread_mutex_lock(&lock);
    *value = setting->value;
    pthread_mutex_unlock(&lock);
    return GrB_SUCCESS;
}

GrB_Index first_printed_index(void) {
    Field value = {0};
    (void)read_setting(GxB_PRINT_1BASED, &value);
    return (GrB_Index)value.number;
}

static GrB_Info write_setting(int field, Field value) {
    Setting *setting = setting_for(field);
    if (!setting || !setting->is_hint) return read_only(field);
    char *copy = value.form == AS_STRING ? strdup(value.pointer) : NULL;
    if (value.form == AS_STRING && !copy) return OUT_OF_HOST_MEMORY();
    pthread_mutex_lock(&lock);
    if (field == GxB_MEMORY_POOL) {
        for (size_t k = 0; k < POOL_SIZES; k++) pool_sizes[k] = value.pointer ? ((const int64_t *)value.pointer)[k] : 0;
    } else {
        free(setting->owned);
        setting->owned = copy;
        setting->value.pointer = copy ? copy : value.pointer;
        setting->value.number = setting->value.form == AS_FLAG ? value.number != 0 : value.number;
    }
    pthread_mutex_unlock(&lock);
    return GrB_SUCCESS;
}

static bool is_context_field(int field) { return field == GxB_NTHREADS || field == GxB_CHUNK || field == GxB_GPU_ID; }

GrB_Info global_field_read(Scope *scope, int field, Field *value) {
    if (is_context_field(field)) return context_field_read(GxB_CONTEXT_WORLD, field, value);
    DefaultHints *hints = scope_array(scope, 1, sizeof *hints);
    if (!hints) return GrB_OUT_OF_MEMORY;
    *hints = default_hints();
    /* Programs ask for this to learn whether they must call GrB_init. */
    if (field == GxB_MODE && !library_is_running()) return FAIL(GrB_PANIC, "the library is not initialised");
    switch (field) {
    case GxB_LIBRARY_NAME:
        *value = string_field(passes_as_suitesparse ? GxB_IMPLEMENTATION_NAME : "clGraphBLAS");
        break;
    case GrB_BLOCKING_MODE:
    case GxB_MODE: *value = integer_field(library_mode()); break;
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: *value = integer_field(hints->by_col); break;
    case GxB_HYPER_SWITCH: *value = real_field(hints->hyper_switch); break;
    case GxB_BITMAP_SWITCH: *value = array_field(&type_FP64, GxB_NBITMAP_SWITCH, hints->bitmap_switches); break;
    case GxB_MALLOC_FUNCTION: *value = pointer_field((const void *)program_allocator.allocate); break;
    case GxB_CALLOC_FUNCTION: *value = pointer_field((const void *)program_allocator.allocate_zeroed); break;
    case GxB_REALLOC_FUNCTION: *value = pointer_field((const void *)program_allocator.reallocate); break;
    case GxB_FREE_FUNCTION: *value = pointer_field((const void *)program_allocator.free); break;
    default: return read_setting(field, value);
    }
    return GrB_SUCCESS;
}

GrB_Info global_field_write(int field, Field value) {
    if (is_context_field(field)) return context_field_write(GxB_CONTEXT_WORLD, field, value);
    DefaultHints hints = default_hints();
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: TRY(choose_orientation(field, value.number, &hints.by_col)); break;
    case GxB_HYPER_SWITCH: hints.hyper_switch = value.real; break;
    case GxB_BITMAP_SWITCH:
        memcpy(hints.bitmap_switches, value.pointer ? value.pointer : initial_hints.bitmap_switches,
               sizeof hints.bitmap_switches);
        break;
    default: return write_setting(field, value);
    }
    set_default_hints(&hints);
    return GrB_SUCCESS;
}
