/* A scalar's value is on the host, on a device, or on both. It belongs to no context, and moves only on demand. */
#pragma once

#include "algebra/operator.h"
#include "storage/store.h"

#include <pthread.h>

struct clgb_Scalar_opaque {
    Object object;
    GrB_Type type;
    pthread_mutex_t lock; /* guards the rest: even a reader may move the value */
    Store *store;         /* the value as a vector of size 1, or NULL */
    bool on_host;         /* the next two are current */
    bool has_value;
    _Alignas(max_align_t) char value[];
};

/* Brings the value to the host. */
GrB_Info scalar_fetch(GrB_Scalar scalar);
/* Stores a value of the scalar's own type; NULL empties it. */
void scalar_store(GrB_Scalar scalar, const void *value);

/* Makes the scope work where the scalar lives, unless it has a context already. NULL is allowed. */
GrB_Info scalar_use(Scope *scope, GrB_Scalar scalar);
/* The value as a vector of size 1 in the scope's context. */
GrB_Info scalar_read(Scope *scope, GrB_Scalar scalar, Store **store);
/* scalar = accum(scalar, result), for a vector of size 1. The value stays on the device. */
GrB_Info scalar_write(Scope *scope, GrB_Scalar scalar, const Operator *accum, const Entries *result);

/* A GrB_Scalar or a C value, as a function received it. */
typedef struct {
    GrB_Scalar scalar;
    GrB_Type type; /* NULL is GrB_UDT */
    const void *value;
} ScalarArgument;

/* The argument, named `what`, as `type`: a vector of size 1 that is counted. */
GrB_Info scalar_argument(Scope *scope, ScalarArgument argument, GrB_Type type, const char *what, Entries *value);
/* The same, but an empty scalar gives GrB_EMPTY_OBJECT. */
GrB_Info scalar_operand(Scope *scope, ScalarArgument argument, GrB_Type type, const char *what, Buffer **value);

/* A scalar that lasts as long as the scope. */
GrB_Info scalar_scratch(Scope *scope, GrB_Type type, const void *value, GrB_Scalar *scalar);
