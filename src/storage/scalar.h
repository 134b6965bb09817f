#pragma once

#include "algebra/type.h"
#include "runtime/buffer.h"

#include <pthread.h>

struct clgb_Scalar_opaque {
    GrB_Type type;
    bool has_value;
    /* The last copy sent to a device, so that a loop with one parameter uploads it once. */
    pthread_mutex_t lock;
    clgb_Context copy_context;
    GrB_Type copy_type;
    Buffer *copy;
    _Alignas(max_align_t) char value[];
};

/* Stores a value of the scalar's own type; NULL empties it. */
void scalar_store(GrB_Scalar scalar, const void *value);

/* The value as `type` on the scope's device. An empty scalar gives GrB_EMPTY_OBJECT; `what` names it. */
GrB_Info scalar_on_device(Scope *scope, GrB_Scalar scalar, GrB_Type type, const char *what, const Buffer **buffer);
