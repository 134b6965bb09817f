/* Small configuration files, as their lines: trimmed, without blank ones and `!` comments. */
#pragma once

#include "runtime/scope.h"

typedef struct {
    char *text;
    size_t number; /* in the file, from 1 */
} Line;

GrB_Info config_file_read(Scope *scope, const char *path, Line **lines, size_t *count);
