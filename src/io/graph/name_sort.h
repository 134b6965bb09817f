#pragma once

#include "runtime/scope.h"

typedef struct {
    const char *text;
    uint64_t code;
} CodedName;

/* Replaces the list by one in the order of strcmp, which the scope holds. It uses all cores. */
GrB_Info sort_names(Scope *scope, CodedName **list, size_t count);
