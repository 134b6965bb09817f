/* Starting and ending the library, and which context each thread works in. */
#include "runtime/opencl.h"

#include "runtime/allocator.h"
#include "runtime/verification.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static clgb_Context default_context; /* set from GrB_init to GrB_finalize */
static atomic_bool blocking;
bool passes_as_suitesparse;
Allocator program_allocator = {malloc, calloc, realloc, free};

static pthread_once_t thread_key_once = PTHREAD_ONCE_INIT;
static pthread_key_t thread_key; /* a key, so that a thread's choice is released when the thread ends */

static bool has_thread_key;

static void create_thread_key(void) { has_thread_key = pthread_key_create(&thread_key, release) == 0; }

/* A thread that ends after dlclose must not call back into the library. */
__attribute__((destructor)) static void delete_thread_key(void) {
    if (has_thread_key) pthread_key_delete(thread_key);
}

clgb_Context thread_context(void) {
    pthread_once(&thread_key_once, create_thread_key);
    return pthread_getspecific(thread_key);
}

static GrB_Info open_default(Scope *scope, clgb_Context *context) {
    const char *path = getenv("CLGB_CONTEXT");
    size_t count;
    if (path && *path) {
        clgb_Context *contexts;
        TRY(clgb_Context_read(&contexts, &count, path));
        *context = retain(contexts[0]);
        return clgb_Context_free_all(&contexts, count);
    }
    Candidate *candidate;
    TRY(discover_devices(scope, &candidate, &count));
    while (!candidate->info.is_default) candidate++;
    return context_new(candidate, 0, context);
}

static bool is_like(const clgb_DeviceInfo *one, const clgb_DeviceInfo *other) {
    return one->is_gpu == other->is_gpu && strcmp(one->platform, other->platform) == 0;
}

static GrB_Info open_nth(Scope *scope, clgb_Context *context, size_t n) {
    const char *path = getenv("CLGB_CONTEXT");
    clgb_Context named = NULL;
    Candidate *candidates;
    size_t count;
    size_t place = 0;
    size_t alike = 0;
    REQUIRE(context, "the output");
    *context = NULL;
    if (path && *path) TRY(open_default(scope, &named));
    if (named) TRY(scope_hold(scope, named));
    TRY(discover_devices(scope, &candidates, &count));
    while (place + 1 < count &&
           (named ? strcmp(candidates[place].info.name, named->info->name) != 0 : !candidates[place].info.is_default))
        place++;
    const clgb_DeviceInfo *first = &candidates[place].info;
    for (size_t i = 0; i < count; i++) alike += is_like(&candidates[i].info, first);
    for (n %= larger(alike, 1); n > 0; n -= is_like(&candidates[place].info, first)) place = (place + 1) % count;
    return context_new(&candidates[place], named ? named->work_group : 0, context);
}

GrB_Info clgb_Context_nth(clgb_Context *context, size_t n) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, open_nth(&scope, context, n));
}

static GrB_Info initialise(Scope *scope, GrB_Mode mode, clgb_Context context, const Allocator *allocator) {
    if (mode == GxB_BLOCKING_GPU || mode == GxB_NONBLOCKING_GPU)
        mode = mode == GxB_BLOCKING_GPU ? GrB_BLOCKING : GrB_NONBLOCKING;
    if (mode != GrB_BLOCKING && mode != GrB_NONBLOCKING)
        return FAIL(GrB_INVALID_VALUE, "mode %d is neither GrB_BLOCKING nor GrB_NONBLOCKING", (int)mode);
    if (default_context) return FAIL(GrB_INVALID_VALUE, "the library is already initialised");
    atomic_store(&blocking, mode == GrB_BLOCKING);
    program_allocator = allocator ? *allocator : (Allocator){malloc, calloc, realloc, free};
    default_context = retain(context);
    return context ? GrB_SUCCESS : open_default(scope, &default_context);
}

static clgb_Context take_default_context(void) {
    pthread_mutex_lock(&library_lock);
    clgb_Context context = default_context;
    default_context = NULL;
    pthread_mutex_unlock(&library_lock);
    return context;
}

GrB_Info library_start(const char *call, GrB_Mode mode, clgb_Context context, const Allocator *allocator) {
    TRY(error_in(call, check_not_forked()));
    OPEN_SCOPE(call);
    pthread_mutex_lock(&library_lock);
    GrB_Info info = initialise(&scope, mode, context, allocator);
    clgb_Context opened = info == GrB_SUCCESS ? default_context : NULL;
    pthread_mutex_unlock(&library_lock);
    if (opened) info = verify_context(&scope, opened);
    if (opened && info == GrB_SUCCESS && thread_context()) info = verify_context(&scope, thread_context());
    if (opened && info != GrB_SUCCESS) release(take_default_context());
    return scope_close(&scope, info);
}

GrB_Info GrB_init(GrB_Mode mode) { return library_start(__func__, mode, NULL, NULL); }
GrB_Info clgb_init(GrB_Mode mode, clgb_Context context) { return library_start(__func__, mode, context, NULL); }

GrB_Info GrB_finalize(void) {
    if (is_forked) return GrB_SUCCESS;
    clgb_Context context = take_default_context();
    const GrB_Info info = context ? context_finish(context) : GrB_SUCCESS;
    release(context);
    set_thread_context(NULL);
    const GrB_Info traced = trace_close();
    return error_in(__func__, info != GrB_SUCCESS ? info : traced);
}

bool library_is_running(void) {
    pthread_mutex_lock(&library_lock);
    const bool is_running = default_context;
    pthread_mutex_unlock(&library_lock);
    return is_running;
}

GrB_Mode library_mode(void) { return atomic_load(&blocking) ? GrB_BLOCKING : GrB_NONBLOCKING; }

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion) {
    if (!version || !subversion) return FAIL(GrB_NULL_POINTER, "%s: an output is NULL", __func__);
    *version = GRB_VERSION;
    *subversion = GRB_SUBVERSION;
    return GrB_SUCCESS;
}

GrB_Info set_thread_context(clgb_Context context) {
    clgb_Context previous = thread_context();
    if (pthread_setspecific(thread_key, context) != 0) return OUT_OF_HOST_MEMORY();
    retain(context);
    release(previous);
    return GrB_SUCCESS;
}

/* Before GrB_init, it is that call which verifies the context. */
static GrB_Info context_use(Scope *scope, clgb_Context context) {
    if (!context) return set_thread_context(NULL);
    TRY(check_not_forked());
    if (library_is_running()) TRY(verify_context(scope, context));
    return set_thread_context(context);
}

GrB_Info clgb_Context_use(clgb_Context context) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, context_use(&scope, context));
}

GrB_Info scope_use_current(Scope *scope) {
    TRY(check_not_forked());
    clgb_Context chosen = thread_context();
    pthread_mutex_lock(&library_lock);
    clgb_Context context = default_context ? retain(chosen ? chosen : default_context) : NULL;
    pthread_mutex_unlock(&library_lock);
    if (!context) return FAIL(GrB_PANIC, "the library is not initialised; call GrB_init first");
    scope->context = context;
    return scope_hold(scope, context);
}
