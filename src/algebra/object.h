/* What every GraphBLAS object begins with. */
#pragma once

#include "runtime/scope.h"

typedef enum { RANK_NONE, RANK_SCALAR, RANK_VECTOR, RANK_MATRIX } Rank;

typedef struct {
    const char *name; /* GrB_NAME, or NULL. A user's object owns it */
    bool is_users;
    Rank rank;
    char *last_error;
    char *c_name, *c_text; /* of a user's type or operator, as they were given; or NULL */
} Object;

/* Frees a user's object, and says so. NULL and the predefined objects are left alone. */
bool object_free(void *handle);

/* Keeps copies of those that are not NULL. */
GrB_Info object_keep_text(Object *object, const char *c_name, const char *c_text);

GrB_Info check_wait_mode(GrB_WaitMode mode);

/* Closes the scope of a call that had `output` as its output, which remembers a failure for GrB_error. */
GrB_Info object_close(Scope *scope, void *output, GrB_Info info);

/* The body of a public function. `work` is an expression that may use `&scope`; `output` is an object or NULL. */
#define RETURN_SCOPED(output, work)                                                                                    \
    OPEN_SCOPE(__func__);                                                                                              \
    return object_close(&scope, output, work)
