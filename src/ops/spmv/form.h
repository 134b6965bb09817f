/* A form of a reused matrix has a layout, which is cached with the pattern, and the values in that layout's order. */
#pragma once

#include "storage/store.h"

typedef struct {
    Shared shared;
    void *layout;   /* a counted object */
    Buffer *values; /* the matrix's own, if it is iso */
} Form;

/* Takes its own references. The scope holds it. */
GrB_Info form_new(Scope *scope, void *layout, Buffer *values, void **form);
