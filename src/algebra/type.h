#pragma once

#include "runtime/error.h"

typedef enum { CLASS_BOOL, CLASS_SIGNED, CLASS_UNSIGNED, CLASS_FLOAT, CLASS_USER } TypeClass;

struct clgb_Type_opaque {
    size_t size;
    TypeClass class;
    const char *name;        /* in C, and in messages */
    const char *device_name; /* in kernels */
    const char *code;        /* a user type's OpenCL C, which may be included any number of times */
    bool has_definition;     /* a user type that is more than opaque bytes */
};

#define DECLARE_TYPE(unused, T, ctype) extern struct clgb_Type_opaque type_##T;
CLGB_BUILTIN_TYPES(DECLARE_TYPE, )
#undef DECLARE_TYPE

/* The typed functions forward their suffix as GrB_##T. This one stands for whichever user type the object has. */
#define GrB_UDT ((GrB_Type)NULL)

/* Room for one value of any built-in type. */
typedef union {
    uint64_t integer;
    double real;
} BuiltinValue;

static inline GrB_Type index_type(bool wide) { return wide ? &type_UINT64 : &type_UINT32; }
static inline size_t index_size(bool wide) { return index_type(wide)->size; }

/* Fails with GrB_DOMAIN_MISMATCH unless `from` can be cast to `to`. `what` names the value in the message. */
GrB_Info check_cast(GrB_Type to, GrB_Type from, const char *what);
/* Resolves GrB_UDT against an object's type, and checks that values can pass between the two. */
GrB_Info resolve_value_type(GrB_Type *given, GrB_Type stored);

/* Casts one value on the host, exactly as the kernels do. */
void cast_value(GrB_Type to, void *result, GrB_Type from, const void *value);
