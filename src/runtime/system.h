/* What the library asks of the operating system: cores, threads, folders and files that are replaced whole. */
#pragma once

#include "runtime/text.h"

#include <errno.h>
#include <string.h>

/* CLGB_THREADS if set, otherwise the cores that this process may run on. */
size_t system_threads(void);

/* Runs `work` on up to `threads` threads, this one included, each in the "C" locale, and waits for all. The workers
 * take their tasks from `job`, so that any number of them finishes it. */
GrB_Info run_on_threads(size_t threads, void (*work)(void *job), void *job);

/* Creates a folder and its parents, private to the user. */
bool make_folders(const char *path);

/* Fails with the reason in errno. */
static inline GrB_Info cannot_write(const char *path) {
    return FAIL(GrB_INVALID_VALUE, "cannot write %s: %s", path, strerror(errno));
}

/* A file written under a temporary name. Unless committed, it vanishes with the scope and the old file stays. */
typedef struct {
    Shared shared;
    int descriptor;
    char *path;
    Text *temporary; /* empty when the target is a pipe, a device or a standard stream, which is written directly */
} Replacement;

GrB_Info replacement_open(Scope *scope, const char *path, Replacement **file);
GrB_Info replacement_write(Replacement *file, const void *bytes, size_t length);
GrB_Info replacement_commit(Replacement *file);
