/* Files that are replaced whole, or not at all. */
#pragma once

#include "runtime/text.h"

#include <errno.h>
#include <string.h>

/* Fails with the reason in errno. */
static inline GrB_Info cannot_write(const char *path) {
    return FAIL(errno == ENOMEM ? GrB_OUT_OF_MEMORY : GrB_INVALID_VALUE, "cannot write %s: %s", path, strerror(errno));
}

/* A file written under a temporary name. Unless committed, it vanishes with the scope and the old file stays. */
typedef struct {
    Shared shared;
    int descriptor;
    char *path;
    char *announced; /* a copy of the temporary name, for clgb_File_abandon_all */
    Text *temporary; /* empty when the target is a pipe, a device or a standard stream, which is written directly */
} Replacement;

GrB_Info replacement_open(Scope *scope, const char *path, Replacement **file);
/* For the library's own files: nobody else may read it, and it replaces whatever has the name, even a link. */
GrB_Info replacement_open_private(Scope *scope, const char *path, Replacement **file);
GrB_Info replacement_write(Replacement *file, const void *bytes, size_t length);
/* A `durable` file is on the disk before it takes the name, so that even a power cut leaves one version whole. */
GrB_Info replacement_commit(Replacement *file, bool durable);
