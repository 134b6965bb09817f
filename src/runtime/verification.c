#include "runtime/verification.h"

#include "runtime/disk_cache.h"

#include <stdlib.h>
#include <string.h>

static bool is_known(const clgb_DeviceInfo *info) {
    return strcmp(info->platform, "NVIDIA CUDA") == 0 || strcmp(info->platform, "Oclgrind") == 0 ||
           (strcmp(info->platform, "Portable Computing Language") == 0 && !info->is_gpu &&
            strncmp(info->driver, "3.1", 3) == 0);
}

static GrB_Info check_in(clgb_Context context, bool thorough, CheckReport *report, const char **wrong) {
    clgb_Context chosen = retain(thread_context());
    GrB_Info info = set_thread_context(context);
    if (info == GrB_SUCCESS) info = run_self_check(thorough, report, wrong);
    const GrB_Info restored = set_thread_context(chosen);
    release(chosen);
    return info == GrB_SUCCESS ? restored : info;
}

static GrB_Info refuse(const clgb_DeviceInfo *info, const char *operation) {
    return FAIL(GrB_PANIC,
                "%s (%s, driver %s) gives wrong results for %s, so it is refused; update the driver, or choose another "
                "device with CLGB_CONTEXT. `clgb check` makes a report to send",
                info->name, info->platform, info->driver, operation);
}

GrB_Info verify_context(Scope *scope, clgb_Context context) {
    const clgb_DeviceInfo *info = context->info;
    const char *wanted = getenv("CLGB_SELF_CHECK");
    if (context->is_verified || is_known(info) || (wanted && strcmp(wanted, "0") == 0)) return GrB_SUCCESS;
    Text *key;
    size_t length;
    scope->context = context;
    TRY(text_new(scope, &key));
    text_printf(key, "self-check %d.%d.%d\n%s\n%s\n%s\n%s\n%zu %d %d", CLGB_VERSION_MAJOR, CLGB_VERSION_MINOR,
                CLGB_VERSION_PATCH, info->platform, info->name, info->version, info->driver, context->work_group,
                context->is_portable, context->always_wide);
    TRY(text_check(key));
    const char *wrong = (const char *)disk_cache_load(scope, key, &length); /* empty for none */
    if (!wrong || length == 0 || wrong[length - 1]) {
        const GrB_Info checked = check_in(context, false, NULL, &wrong);
        if (checked != GrB_SUCCESS) error_prefix("checking %s", info->name);
        TRY(checked);
        if (!wrong) wrong = "";
        disk_cache_store(scope, key, (const unsigned char *)wrong, strlen(wrong) + 1);
    }
    context->is_verified = !*wrong;
    return *wrong ? refuse(info, wrong) : GrB_SUCCESS;
}

static GrB_Info check_thoroughly(Scope *scope, clgb_Context context, CheckReport *report) {
    const char *wrong;
    TRY(scope_use_given(scope, context));
    TRY(check_in(scope->context, true, report, &wrong));
    return wrong ? FAIL(GrB_PANIC, "%s gives wrong results, first for %s", scope->context->info->name, wrong)
                 : GrB_SUCCESS;
}

GrB_Info clgb_Context_check(clgb_Context context, void (*report)(const char *operation, const char *problem)) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, check_thoroughly(&scope, context, report));
}
