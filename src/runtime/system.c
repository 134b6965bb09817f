#define _GNU_SOURCE      /* NOLINT(bugprone-reserved-identifier): sched_getaffinity */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): _SC_NPROCESSORS_ONLN */
#include "runtime/system.h"

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

enum { MAX_THREADS = 256 };

size_t system_threads(void) {
    const char *setting = getenv("CLGB_THREADS");
    long threads = setting ? strtol(setting, NULL, 10) : 0;
#ifdef __linux__
    cpu_set_t allowed;
    if (threads < 1 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) threads = CPU_COUNT(&allowed);
#endif
    if (threads < 1) threads = sysconf(_SC_NPROCESSORS_ONLN);
    return threads < 1 ? 1 : threads > MAX_THREADS ? MAX_THREADS : (size_t)threads;
}

typedef struct {
    void (*work)(void *job);
    void *job;
    locale_t locale;
} Crew;

static void *run_worker(void *argument) {
    const Crew *crew = argument;
    const locale_t previous = uselocale(crew->locale);
    crew->work(crew->job);
    uselocale(previous);
    return NULL;
}

GrB_Info run_on_threads(size_t threads, void (*work)(void *job), void *job) {
    Crew crew = {work, job, newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (!crew.locale) return OUT_OF_HOST_MEMORY();
    pthread_t helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && pthread_create(&helpers[started], NULL, run_worker, &crew) == 0) started++;
    run_worker(&crew);
    while (started > 0) pthread_join(helpers[--started], NULL);
    freelocale(crew.locale);
    return GrB_SUCCESS;
}

static void restore_locale(void *previous) { freelocale(uselocale(previous)); }

GrB_Info scope_use_c_locale(Scope *scope) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? scope_defer(scope, restore_locale, uselocale(plain)) : OUT_OF_HOST_MEMORY();
}

GrB_Info number_from(const char *variable, const char *units, uint64_t scale, uint64_t *scaled) {
    const char *text = getenv(variable);
    if (!text || !*text) return GrB_SUCCESS;
    const uint64_t number = text[strspn(text, "0123456789")] ? 0 : strtoull(text, NULL, 10);
    if (number == 0 || number > UINT64_MAX / scale)
        return FAIL(GrB_INVALID_VALUE, "%s is \"%s\"; write a whole number of %s from 1, such as 512", variable, text,
                    units);
    *scaled = number * scale;
    return GrB_SUCCESS;
}

bool make_folders(const char *path) {
    char *parent = strdup(path);
    if (!parent) return false;
    for (char *slash = parent; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(parent, S_IRWXU);
        *slash = '/';
    }
    free(parent);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}
