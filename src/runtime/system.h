/* What the library asks of the operating system: cores, threads, settings and folders. */
#pragma once

#include "runtime/text.h"

/* CLGB_THREADS if set, otherwise the cores that this process may run on. */
size_t system_threads(void);

/* Runs `work` on up to `threads` threads, this one included, each in the "C" locale, and waits for all. The workers
 * take their tasks from `job`, so that any number of them finishes it. */
GrB_Info run_on_threads(size_t threads, void (*work)(void *job), void *job);

/* Puts this thread in the "C" locale while the scope lasts. In some others, even I is not the capital of i. */
GrB_Info scope_use_c_locale(Scope *scope);

/* An environment variable's number times `scale`. If it is not set, `scaled` stays as it is. */
GrB_Info number_from(const char *variable, const char *units, uint64_t scale, uint64_t *scaled);
static inline GrB_Info mebibytes_from(const char *variable, uint64_t *bytes) {
    return number_from(variable, "MiB", 1 << 20, bytes);
}

/* Creates a folder and its parents, private to the user. */
bool make_folders(const char *path);
