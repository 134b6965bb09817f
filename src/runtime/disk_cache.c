/* An entry is a header, the whole key and the binary. The key rules out a clash of file names, and the checksum
 * keeps a damaged binary from the driver, which may crash on one. */
#include "runtime/disk_cache.h"

#include "runtime/opencl.h"
#include "runtime/replacement.h"
#include "runtime/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#define EXTENSION ".program"
enum { MAX_BINARY_BYTES = 256 << 20 };

typedef struct {
    uint64_t key_length, binary_length, checksum;
} Header;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* NULL if there is no place for one. */
static Text *cache_folder(Scope *scope) {
    Text *path;
    if (text_new(scope, &path) != GrB_SUCCESS) return NULL;
    if (setting("CLGB_CACHE"))
        text_join(path, setting("CLGB_CACHE"), NULL);
    else if (setting("XDG_CACHE_HOME"))
        text_join(path, setting("XDG_CACHE_HOME"), "/clgraphblas", NULL);
    else if (setting("HOME"))
        text_join(path, setting("HOME"), "/.cache/clgraphblas", NULL);
    return path->length && !path->failed ? path : NULL;
}

static const char *entry_path(Scope *scope, const Text *key, const char *suffix) {
    Text *path = cache_folder(scope);
    if (path) text_printf(path, "/%016" PRIx64 EXTENSION "%s", hash_bytes(0, key->data, key->length), suffix);
    return path && !path->failed ? path->data : NULL;
}

/* An entry is code that will run, so one that anybody else could have written is not trusted. */
static bool is_private(const struct stat *status) {
    return S_ISREG(status->st_mode) && status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

static const unsigned char *read_entry(Scope *scope, FILE *file, const Text *key, size_t *length) {
    Header header;
    if (fread(&header, sizeof header, 1, file) != 1) return NULL;
    if (header.key_length != key->length || header.binary_length > MAX_BINARY_BYTES) return NULL;
    const size_t total = key->length + header.binary_length;
    unsigned char *content = scope_array(scope, total, 1);
    if (!content || fread(content, 1, total, file) != total || memcmp(content, key->data, key->length) != 0)
        return NULL;
    *length = header.binary_length;
    return crc32_z(0, content + key->length, *length) == header.checksum ? content + key->length : NULL;
}

const unsigned char *disk_cache_load(Scope *scope, const Text *key, size_t *length) {
    const char *path = entry_path(scope, key, "");
    FILE *file = path ? fopen(path, "rb") : NULL;
    struct stat status;
    if (!file) return NULL;
    const unsigned char *binary =
        fstat(fileno(file), &status) == 0 && is_private(&status) ? read_entry(scope, file, key, length) : NULL;
    if (binary) futimens(fileno(file), NULL); /* the time of last use decides what is evicted */
    fclose(file);
    return binary;
}

static GrB_Info write_entry(Scope *scope, const char *path, const Text *key, const unsigned char *bytes,
                            size_t length) {
    const Header header = {key->length, length, crc32_z(0, bytes, length)};
    Replacement *file;
    TRY(replacement_open_private(scope, path, &file));
    TRY(replacement_write(file, &header, sizeof header));
    TRY(replacement_write(file, key->data, key->length));
    TRY(replacement_write(file, bytes, length));
    return replacement_commit(file, false);
}

typedef struct {
    const char *name;
    struct stat status;
} Listed;

/* Also what a killed process left half written. The folder may hold the user's own files. */
static int is_entry(const struct dirent *file) {
    const size_t digits = strspn(file->d_name, "0123456789abcdef");
    return digits == 16 && strncmp(file->d_name + digits, EXTENSION, strlen(EXTENSION)) == 0;
}

static int newest_first(const void *left, const void *right) {
    const time_t a = ((const Listed *)left)->status.st_mtime;
    const time_t b = ((const Listed *)right)->status.st_mtime;
    return (a < b) - (a > b);
}

static void trim(Scope *scope, const char *path, uint64_t bytes_to_keep) {
    struct dirent **files;
    const int found = scandir(path, &files, is_entry, NULL);
    if (found < 0) return;
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    Listed *entries = scope_array(scope, (size_t)found, sizeof *entries);
    size_t count = 0;
    for (int i = 0; entries && i < found; i++) {
        entries[count].name = files[i]->d_name;
        count += fstatat(folder, files[i]->d_name, &entries[count].status, AT_SYMLINK_NOFOLLOW) == 0;
    }
    if (entries) qsort(entries, count, sizeof *entries, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        if ((total += (uint64_t)entries[i].status.st_size) > bytes_to_keep) unlinkat(folder, entries[i].name, 0);
    for (int i = 0; i < found; i++) free(files[i]);
    free(files);
    if (folder >= 0) close(folder);
}

/* Listing the folder is slow, so a process does it at its first entry, and leaves itself a quarter of the room. */
static void store(Scope *scope, const Text *key, const unsigned char *bytes, size_t length) {
    static atomic_int_least64_t room;
    const uint64_t limit = scope->context->device->disk_cache_bytes;
    const int64_t size = (int64_t)(sizeof(Header) + key->length + length);
    const Text *folder = cache_folder(scope);
    const char *path = entry_path(scope, key, "");
    if (!folder || !path || !make_folders(folder->data) || write_entry(scope, path, key, bytes, length) != GrB_SUCCESS)
        return;
    if (atomic_fetch_sub(&room, size) >= size) return;
    room = (int64_t)(limit / 4);
    trim(scope, folder->data, limit - limit / 4);
}

void disk_cache_store(Scope *scope, const Text *key, const unsigned char *bytes, size_t length) {
    char last_error[ERROR_CAPACITY]; /* a cache that cannot be written is not the user's last failure */
    snprintf(last_error, sizeof last_error, "%s", clgb_last_error());
    store(scope, key, bytes, length);
    error_set("%s", last_error);
}

bool disk_cache_lock(Scope *scope, const Text *key, EntryLock *lock) {
    enum { PAUSE_NS = 10000000, PAUSES = 1000 };
    const Text *folder = cache_folder(scope);
    const char *path = entry_path(scope, key, ".lock");
    const bool has_place = folder && path && make_folders(folder->data);
    *lock =
        (EntryLock){NULL, has_place ? open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1};
    if (lock->descriptor < 0) return true;
    for (int pauses = 0; flock(lock->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; pauses++) {
        if (pauses == PAUSES) return false;
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
    }
    lock->path = path;
    return true;
}

void disk_cache_unlock(const EntryLock *lock) {
    if (lock->path) {
        unlink(lock->path);
        flock(lock->descriptor, LOCK_UN); /* a child that was forked meanwhile would keep it */
    }
    if (lock->descriptor >= 0) close(lock->descriptor);
}
