#define _GNU_SOURCE      /* NOLINT(bugprone-reserved-identifier): sched_getaffinity */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): _SC_NPROCESSORS_ONLN */
#include "runtime/system.h"

#include <ctype.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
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

static void replacement_destroy(void *object) {
    Replacement *file = object;
    if (file->descriptor >= 0) close(file->descriptor);
    if (file->temporary->length) unlink(file->temporary->data);
    free(file->path);
    free(file);
}

/* The descriptor that this path names, or -1. Opening it afresh would not move the position that its other users share.
 */
static int stream_named(const char *path) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    return strncmp(path, "/dev/fd/", 8) == 0 && isdigit((unsigned char)path[8]) ? (int)strtol(path + 8, NULL, 10) : -1;
}

GrB_Info replacement_open(Scope *scope, const char *path, Replacement **result) {
    static atomic_uint serial;
    Text *temporary;
    TRY(text_new(scope, &temporary));
    Replacement *file = calloc(1, sizeof *file);
    if (!file) return OUT_OF_HOST_MEMORY();
    shared_init(&file->shared, replacement_destroy);
    file->descriptor = -1;
    file->temporary = temporary;
    TRY(scope_hold(scope, file));

    struct stat old;
    const int stream = stream_named(path);
    const bool exists = stream < 0 && stat(path, &old) == 0;
    const bool direct = exists && !S_ISREG(old.st_mode);
    file->path = exists && !direct ? realpath(path, NULL) : strdup(path); /* a link keeps pointing at its file */
    if (!file->path || (exists && access(path, W_OK) != 0)) return cannot_write(path);
    if (stream >= 0) {
        file->descriptor = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    } else if (direct) {
        file->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        text_printf(temporary, "%s.%ld-%u.part", file->path, (long)getpid(), atomic_fetch_add(&serial, 1));
        TRY(text_check(temporary));
        const mode_t permissions = exists ? old.st_mode & 0777 : 0666;
        file->descriptor = open(temporary->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    }
    if (file->descriptor < 0) {
        temporary->length = 0;
        return cannot_write(path);
    }
    *result = file;
    return GrB_SUCCESS;
}

GrB_Info replacement_write(Replacement *file, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(file->descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR) return cannot_write(file->path);
        if (written > 0) done += (size_t)written;
    }
    return GrB_SUCCESS;
}

GrB_Info replacement_commit(Replacement *file) {
    const int descriptor = file->descriptor;
    file->descriptor = -1;
    if (close(descriptor) != 0) return cannot_write(file->path);
    if (file->temporary->length && rename(file->temporary->data, file->path) != 0) return cannot_write(file->path);
    file->temporary->length = 0;
    return GrB_SUCCESS;
}

static GrB_Info write_file(Scope *scope, const char *path, const void *bytes, size_t length) {
    Replacement *file;
    REQUIRE(path, "the path");
    REQUIRE(bytes || !length, "the data");
    TRY(replacement_open(scope, path, &file));
    TRY(replacement_write(file, bytes, length));
    return replacement_commit(file);
}

GrB_Info clgb_File_write(const char *path, const void *bytes, size_t length) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, write_file(&scope, path, bytes, length));
}
