#include "runtime/replacement.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The names of temporary files, where a signal handler can reach them. One that it takes is never freed. */
enum { MOST_UNDER_WAY = 64 };
static _Atomic(char *) under_way[MOST_UNDER_WAY];

void clgb_File_abandon_all(void) {
    for (size_t i = 0; i < MOST_UNDER_WAY; i++) {
        const char *name = atomic_exchange(&under_way[i], NULL);
        if (name) unlink(name);
    }
}

static GrB_Info announce(Replacement *file) {
    file->announced = strdup(file->temporary->data);
    if (!file->announced) return OUT_OF_HOST_MEMORY();
    for (size_t i = 0; i < MOST_UNDER_WAY; i++)
        if (atomic_compare_exchange_strong(&under_way[i], &(char *){NULL}, file->announced)) return GrB_SUCCESS;
    free(file->announced);
    file->announced = NULL;
    return GrB_SUCCESS;
}

static void replacement_destroy(void *object) {
    Replacement *file = object;
    if (file->descriptor >= 0) close(file->descriptor);
    if (file->temporary->length) unlink(file->temporary->data);
    for (size_t i = 0; i < MOST_UNDER_WAY && file->announced; i++)
        if (atomic_compare_exchange_strong(&under_way[i], &(char *){file->announced}, NULL)) {
            free(file->announced);
            break;
        }
    free(file->path);
    free(file);
}

/* The descriptor that this path names, or -1. Opening it afresh would not move the position that its other users share.
 */
static int stream_named(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++) {
        const size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) == 0 && isdigit((unsigned char)path[length]))
            return (int)strtol(path + length, NULL, 10);
    }
    return -1;
}

bool clgb_File_is_stream(const char *path) {
    struct stat status;
    return path && (stream_named(path) >= 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)));
}

static GrB_Info replacement_new(Scope *scope, Replacement **result) {
    Text *temporary;
    TRY(text_new(scope, &temporary));
    Replacement *file = calloc(1, sizeof *file);
    if (!file) return OUT_OF_HOST_MEMORY();
    shared_init(&file->shared, replacement_destroy);
    file->descriptor = -1;
    file->temporary = temporary;
    *result = file;
    return scope_hold(scope, file);
}

static GrB_Info open_temporary(Replacement *file, mode_t permissions) {
    static atomic_uint serial;
    Text *name = file->temporary;
    text_printf(name, "%s.%ld-%u.part", file->path, (long)getpid(), atomic_fetch_add(&serial, 1));
    if (!name->failed && announce(file) == GrB_SUCCESS)
        file->descriptor = open(name->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    if (file->descriptor >= 0) return GrB_SUCCESS;
    name->length = 0;
    return cannot_write(file->path);
}

static GrB_Info open_stream(Replacement *file, const char *path) {
    const int stream = stream_named(path);
    if (!(file->path = strdup(path))) return cannot_write(path);
    file->descriptor = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file->descriptor >= 0 ? GrB_SUCCESS : cannot_write(path);
}

GrB_Info replacement_open(Scope *scope, const char *path, Replacement **result) {
    TRY(replacement_new(scope, result));
    Replacement *file = *result;
    if (clgb_File_is_stream(path)) return open_stream(file, path);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    file->path = exists ? realpath(path, NULL) : strdup(path); /* a link keeps pointing at its file */
    if (!file->path || (exists && access(path, W_OK) != 0)) return cannot_write(path);
    TRY(open_temporary(file, exists ? old.st_mode & 0777 : 0666));
    if (exists) fchmod(file->descriptor, old.st_mode & 0777); /* past the umask */
    return GrB_SUCCESS;
}

GrB_Info replacement_open_private(Scope *scope, const char *path, Replacement **file) {
    TRY(replacement_new(scope, file));
    (*file)->path = strdup(path);
    return (*file)->path ? open_temporary(*file, S_IRUSR | S_IWUSR) : OUT_OF_HOST_MEMORY();
}

GrB_Info replacement_write(Replacement *file, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(file->descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR) return cannot_write(file->path);
        if (written > 0) done += (size_t)written;
    }
    return GrB_SUCCESS;
}

GrB_Info replacement_commit(Replacement *file, bool durable) {
    if (durable && file->temporary->length && fsync(file->descriptor) != 0 && errno != EINVAL)
        return cannot_write(file->path);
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
    return replacement_commit(file, true);
}

GrB_Info clgb_File_write(const char *path, const void *bytes, size_t length) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, write_file(&scope, path, bytes, length));
}
