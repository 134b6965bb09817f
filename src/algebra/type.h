#pragma once

#include "algebra/object.h"
#include "algebra/user_text.h"
#include "runtime/context.h"

typedef enum { CLASS_BOOL, CLASS_SIGNED, CLASS_UNSIGNED, CLASS_FLOAT, CLASS_COMPLEX, CLASS_USER } TypeClass;

struct clgb_Type_opaque {
    Object object;
    size_t size;
    TypeClass class;
    const char *name;             /* in C, and in messages */
    const char *device_name;      /* in kernels */
    const Definition *definition; /* of a complex or a user's type; one that came without text is an array of bytes */
};

#define DECLARE_TYPE(unused, T, ctype) extern struct clgb_Type_opaque type_##T;
CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, DECLARE_TYPE)
#undef DECLARE_TYPE

extern struct clgb_Type_opaque type_COMPLEX;

/* The type of an operand that an operator does not look at. Anything can be cast to it. */
extern struct clgb_Type_opaque type_IGNORED;

/* The typed functions forward their suffix as GrB_##T. This one stands for whichever user type the object has. */
#define GrB_UDT ((GrB_Type)NULL)

/* Calls X(prefix, SUFFIX, argument type, what goes before an argument to give its address), for built-in values and
 * GrB_UDT. */
#define FOR_VALUE_ARGUMENTS(X)                                                                                         \
    CLGB_BUILTIN_TYPES(REAL_ARGUMENT, X) CLGB_COMPLEX_TYPES(COMPLEX_ARGUMENT, X) X(GrB, UDT, const void *, )
#define REAL_ARGUMENT(X, T, ctype) X(GrB, T, ctype, &)
#define COMPLEX_ARGUMENT(X, T, ctype) X(GxB, T, ctype, &)

/* Room for one value of any built-in type that is not complex. */
typedef union {
    uint64_t integer;
    double real;
} BuiltinValue;

static inline bool is_integer(GrB_Type type) { return type->class == CLASS_SIGNED || type->class == CLASS_UNSIGNED; }

static inline bool is_double(GrB_Type type) {
    return type == &type_FP64 || type == &type_FC64 || type == &type_COMPLEX;
}
/* The type of a complex number's two parts. */
static inline GrB_Type part_type(GrB_Type type) { return type == &type_FC32 ? &type_FP32 : &type_FP64; }

/* The type for real values that come with none. */
static inline GrB_Type widest_real(const Scope *scope) {
    return scope->context->info->has_fp64 ? &type_FP64 : &type_FP32;
}

static inline GrB_Type index_type(bool wide) { return wide ? &type_UINT64 : &type_UINT32; }
static inline size_t index_size(bool wide) { return index_type(wide)->size; }

static inline bool can_cast(GrB_Type to, GrB_Type from) {
    return to == from || to == &type_IGNORED || (to->class != CLASS_USER && from->class != CLASS_USER);
}

/* Fails with GrB_DOMAIN_MISMATCH unless `from` can be cast to `to`. `what` names the value in the message. */
GrB_Info check_cast(GrB_Type to, GrB_Type from, const char *what);
/* Resolves GrB_UDT against an object's type, and checks that values can pass between the two. C's complex numbers
 * also stand for a user's type of their size, such as clgb_COMPLEX. */
GrB_Info resolve_value_type(GrB_Type *given, GrB_Type stored);

GrB_Type_Code code_of_type(GrB_Type type);
/* NULL for GrB_UDT_CODE, and for a number that is no code. */
GrB_Type type_of_code(uint32_t code);

/* Once a user's type has its name and text, kernels use those, if they compile. */
GrB_Info type_take_text(Scope *scope, GrB_Type type);

/* Writes at most GxB_MAX_NAME_LEN bytes. A NULL type is that of a NULL object. */
GrB_Info copy_type_name(char *name, GrB_Type type);

/* Casts one value on the host, exactly as the kernels do. */
void cast_value(GrB_Type to, void *result, GrB_Type from, const void *value);

static inline BuiltinValue one_of(GrB_Type builtin) {
    BuiltinValue one;
    cast_value(builtin, &one, &type_BOOL, &(const bool){true});
    return one;
}
