/* Small configuration files, as their lines: trimmed, without blank ones and `!` comments. */
#pragma once

#include "runtime/scope.h"

typedef struct {
    char *text;
    size_t number; /* in the file, from 1 */
} Line;

GrB_Info lines_read(Scope *scope, const char *path, Line **lines, size_t *count);

/* The length of a UTF-8 byte-order mark at the start of a string: 3 or 0. */
size_t byte_order_mark(const char *text);
