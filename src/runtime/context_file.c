/* Context.txt: a platform pattern, a device type and work-group sizes, a line each. */
#include "runtime/config_file.h"
#include "runtime/opencl.h"
#include "runtime/text.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_PATTERN = 200, MOST_OPERATORS = 8 };

typedef struct {
    const char *path;
    Line platform, type, sizes;
    regex_t *pattern;
    cl_device_type device_type;
    size_t *work_groups, work_group_count;
} Request;

#define BAD_LINE(request, line, format, ...)                                                                           \
    FAIL(GrB_INVALID_VALUE, "%s, line %zu: " format, (request)->path, (request)->line.number, __VA_ARGS__)

static void free_pattern(void *pattern) { regfree(pattern); }

/* regcomp takes time and memory that grow exponentially with some patterns, none of which a platform's name needs. */
static bool is_simple(const char *pattern) {
    size_t operators = 0;
    for (const char *c = pattern; *c; c++) {
        if (*c == '{' || (*c == '\\' && isalnum((unsigned char)c[1]))) return false;
        operators += strchr("*+?^$\\", *c) != NULL;
    }
    return operators <= MOST_OPERATORS && strlen(pattern) <= LONGEST_PATTERN;
}

static GrB_Info parse_platform(Scope *scope, Request *request) {
    if (!is_simple(request->platform.text))
        return BAD_LINE(
            request, platform,
            "the pattern may have %d characters, %d of them from *+?^$\\, and no braces or escaped letters or digits",
            LONGEST_PATTERN, MOST_OPERATORS);
    request->pattern = scope_array(scope, 1, sizeof *request->pattern);
    if (!request->pattern) return GrB_OUT_OF_MEMORY;
    const int status = regcomp(request->pattern, request->platform.text, REG_EXTENDED | REG_NOSUB | REG_ICASE);
    if (status == 0) return scope_defer(scope, free_pattern, request->pattern);
    char reason[128];
    regerror(status, request->pattern, reason, sizeof reason);
    return BAD_LINE(request, platform, "\"%s\" is not a regular expression (%s); .* matches every platform",
                    request->platform.text, reason);
}

static GrB_Info parse_type(Request *request) {
    const char *word = request->type.text;
    request->device_type = strcasecmp(word, "Cpu") == 0       ? CL_DEVICE_TYPE_CPU
                           : strcasecmp(word, "Gpu") == 0     ? CL_DEVICE_TYPE_GPU
                           : strcasecmp(word, "Default") == 0 ? CL_DEVICE_TYPE_DEFAULT
                                                              : 0;
    if (request->device_type) return GrB_SUCCESS;
    return BAD_LINE(request, type, "the device type is \"%s\"; write Cpu, Gpu or Default", word);
}

static GrB_Info parse_sizes(Scope *scope, Request *request) {
    request->work_groups = scope_array(scope, strlen(request->sizes.text), sizeof *request->work_groups);
    if (!request->work_groups) return GrB_OUT_OF_MEMORY;
    for (const char *word = request->sizes.text; *word; word += strspn(word, " \t")) {
        const size_t length = strcspn(word, " \t");
        const size_t has_sign = *word == '+';
        const size_t size = strspn(word + has_sign, "0123456789") + has_sign == length ? strtoull(word, NULL, 10) : 0;
        if (size == 0)
            return BAD_LINE(request, sizes, "\"%.*s\" is not a work-group size; list positive integers between spaces",
                            (int)length, word);
        request->work_groups[request->work_group_count++] = size;
        word += length;
    }
    return GrB_SUCCESS;
}

static GrB_Info parse_request(Scope *scope, const char *path, Request *request) {
    Line *lines;
    size_t count;
    TRY(config_file_read(scope, path, &lines, &count));
    if (count != 3)
        return FAIL(GrB_INVALID_VALUE,
                    "%s has %zu line%s, and needs three: a pattern for the platform name; Cpu, Gpu or Default; "
                    "and the work-group sizes",
                    path, count, count == 1 ? "" : "s");
    *request = (Request){.path = path, .platform = lines[0], .type = lines[1], .sizes = lines[2]};
    TRY(parse_platform(scope, request));
    TRY(parse_type(request));
    return parse_sizes(scope, request);
}

static bool platform_matches(const Request *request, const Candidate *candidate) {
    return regexec(request->pattern, candidate->info.platform, 0, NULL, 0) == 0;
}

static bool matches(const Request *request, const Candidate *candidate) {
    const bool by_default = request->device_type == CL_DEVICE_TYPE_DEFAULT;
    return platform_matches(request, candidate) &&
           (by_default ? candidate->is_platform_default : (candidate->type & request->device_type) != 0);
}

static GrB_Info explain_no_match(Scope *scope, const Request *request, const Candidate *candidates, size_t count) {
    Text *list;
    TRY(text_new(scope, &list));
    bool platform_found = false;
    for (size_t i = 0; i < count; i++) {
        const clgb_DeviceInfo *info = &candidates[i].info;
        text_printf(list, "\n  %s: %s (%s)", info->platform, info->name, info->is_gpu ? "Gpu" : "Cpu");
        platform_found |= platform_matches(request, &candidates[i]);
    }
    TRY(text_check(list));
    if (platform_found)
        return BAD_LINE(request, type, "no platform that matches \"%s\" has a %s device. These exist:%s",
                        request->platform.text, request->type.text, list->data);
    return BAD_LINE(request, platform, "no platform name matches \"%s\". These exist:%s", request->platform.text,
                    list->data);
}

static GrB_Info open_contexts(const Request *request, const Candidate *candidates, size_t candidate_count,
                              clgb_Context *contexts, size_t *count) {
    for (const Candidate *candidate = candidates; candidate < candidates + candidate_count; candidate++) {
        bool wanted = matches(request, candidate);
        for (size_t i = 0; i < *count; i++) wanted &= strcmp(contexts[i]->info->name, candidate->info.name) != 0;
        for (size_t i = 0; wanted && i < request->work_group_count; i++) {
            const GrB_Info info = context_new(candidate, request->work_groups[i], &contexts[*count]);
            if (info == GrB_INVALID_VALUE) error_prefix("%s, line %zu", request->path, request->sizes.number);
            TRY(info);
            ++*count;
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info context_read(Scope *scope, clgb_Context **result, size_t *result_count, const char *path) {
    REQUIRE(result && result_count, "an output");
    *result = NULL;
    *result_count = 0;
    REQUIRE(path, "the path");
    Request request;
    Candidate *candidates;
    size_t candidate_count;
    TRY(parse_request(scope, path, &request));
    TRY(discover_devices(scope, &candidates, &candidate_count));
    clgb_Context *contexts = calloc(candidate_count * request.work_group_count + 1, sizeof(clgb_Context));
    if (!contexts) return OUT_OF_HOST_MEMORY();
    size_t count = 0;
    GrB_Info info = open_contexts(&request, candidates, candidate_count, contexts, &count);
    if (info == GrB_SUCCESS && count == 0) info = explain_no_match(scope, &request, candidates, candidate_count);
    if (info != GrB_SUCCESS) {
        clgb_Context_free_all(&contexts, count);
        return info;
    }
    *result = contexts;
    *result_count = count;
    return GrB_SUCCESS;
}

GrB_Info clgb_Context_read(clgb_Context **contexts, size_t *count, const char *path) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, context_read(&scope, contexts, count, path));
}

GrB_Info clgb_Context_free_all(clgb_Context **contexts, size_t count) {
    if (!contexts || !*contexts) return GrB_SUCCESS;
    for (size_t i = 0; i < count; i++) release((*contexts)[i]);
    free(*contexts);
    *contexts = NULL;
    return GrB_SUCCESS;
}
