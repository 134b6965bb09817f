/* What every GraphBLAS object begins with. */
#pragma once

#include "runtime/scope.h"

typedef struct {
    const char *name; /* GrB_NAME, or NULL. A user's object owns it */
    bool is_users;
    char *last_error;
} Object;

/* Frees a user's object, and says so. NULL and the predefined objects are left alone. */
bool object_free(void *handle);

GrB_Info check_wait_mode(GrB_WaitMode mode);

/* Closes the scope of a call that had `output` as its output, which remembers a failure for GrB_error. */
GrB_Info object_close(Scope *scope, void *output, GrB_Info info);

/* The body of a public function. `work` is an expression that may use `&scope`; `output` is an object or NULL. */
#define RETURN_SCOPED(output, work)                                                                                    \
    OPEN_SCOPE(__func__);                                                                                              \
    return object_close(&scope, output, work)
