/* The built-in types and the casts between them. */
#include "algebra/type.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DEFINE_TYPE(T, ctype, class, device_name)                                                                      \
    struct clgb_Type_opaque type_##T = {{.name = "GrB_" #T}, sizeof(ctype), class, #ctype, device_name, NULL};         \
    GrB_Type GrB_##T = &type_##T;

DEFINE_TYPE(BOOL, bool, CLASS_BOOL, "uchar") /* OpenCL leaves the size of bool open */
DEFINE_TYPE(INT8, int8_t, CLASS_SIGNED, "char")
DEFINE_TYPE(INT16, int16_t, CLASS_SIGNED, "short")
DEFINE_TYPE(INT32, int32_t, CLASS_SIGNED, "int")
DEFINE_TYPE(INT64, int64_t, CLASS_SIGNED, "long")
DEFINE_TYPE(UINT8, uint8_t, CLASS_UNSIGNED, "uchar")
DEFINE_TYPE(UINT16, uint16_t, CLASS_UNSIGNED, "ushort")
DEFINE_TYPE(UINT32, uint32_t, CLASS_UNSIGNED, "uint")
DEFINE_TYPE(UINT64, uint64_t, CLASS_UNSIGNED, "ulong")
DEFINE_TYPE(FP32, float, CLASS_FLOAT, "float")
DEFINE_TYPE(FP64, double, CLASS_FLOAT, "double")

/* kernels/runtime/standard_c.cl has the complex types, and comes with any text at all. */
static const Definition standard = {"", "", (char[]){" "}, (char[]){" "}, (char[]){"\n"}};

#define DEFINE_COMPLEX(unused, T, ctype)                                                                               \
    struct clgb_Type_opaque type_##T = {{.name = "GxB_" #T}, sizeof(ctype), CLASS_COMPLEX, #ctype, #ctype, &standard}; \
    GrB_Type GxB_##T = &type_##T;
CLGB_COMPLEX_TYPES(DEFINE_COMPLEX, )

struct clgb_Type_opaque type_IGNORED = {.size = 1, CLASS_BOOL, "any type", "uchar", NULL};

GrB_Info check_cast(GrB_Type to, GrB_Type from, const char *what) {
    if (can_cast(to, from)) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "%s has type %s, which cannot be cast to %s", what, from->name, to->name);
}

GrB_Info resolve_value_type(GrB_Type *given, GrB_Type stored) {
    const bool stands_for_users =
        *given && (*given)->class == CLASS_COMPLEX && stored->class == CLASS_USER && (*given)->size == stored->size;
    if (*given && !stands_for_users) return check_cast(stored, *given, "the value");
    *given = stored;
    if (stored->class == CLASS_USER) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "the value has a user-defined type, but the object holds %s", stored->name);
}

GrB_Type type_of_code(uint32_t code) {
#define BY_CODE(unused, T, ctype) [GrB_##T##_CODE] = &type_##T,
    static const GrB_Type types[] = {CLGB_BUILTIN_TYPES(BY_CODE, )};
    if (code == GxB_FC32_CODE || code == GxB_FC64_CODE) return code == GxB_FC32_CODE ? &type_FC32 : &type_FC64;
    return code < sizeof types / sizeof types[0] ? types[code] : NULL;
}

GrB_Type_Code code_of_type(GrB_Type type) {
    if (type->class == CLASS_COMPLEX) return type == &type_FC32 ? GxB_FC32_CODE : GxB_FC64_CODE;
    GrB_Type_Code code = GrB_FP64_CODE;
    while (code != GrB_UDT_CODE && type_of_code(code) != type) code--;
    return code;
}

GrB_Info copy_type_name(char *name, GrB_Type type) {
    REQUIRE(name, "the output");
    REQUIRE(type, "the object");
    snprintf(name, GxB_MAX_NAME_LEN, "%s", type->name);
    return GrB_SUCCESS;
}

/* Drops the fraction, saturates, and takes NaN to 0. The result is the low bits of what is returned. */
static uint64_t saturate(GrB_Type to, double value) {
    const unsigned bits = 8 * (unsigned)to->size - (to->class == CLASS_SIGNED);
    const uint64_t highest = UINT64_MAX >> (64 - bits);
    const double limit = ldexp(1, (int)bits);
    if (isnan(value)) return 0;
    if (value >= limit) return highest;
    if (to->class == CLASS_UNSIGNED) return value <= 0 ? 0 : (uint64_t)value;
    return value <= -limit ? ~highest : (uint64_t)(int64_t)value;
}

#define STORE_IF(value, T, ctype)                                                                                      \
    if (to == &type_##T) *(ctype *)result = (ctype)(value);

static void store_signed(GrB_Type to, void *result, int64_t value) { CLGB_BUILTIN_TYPES(STORE_IF, value) }
static void store_unsigned(GrB_Type to, void *result, uint64_t value) { CLGB_BUILTIN_TYPES(STORE_IF, value) }

static void store_real(GrB_Type to, void *result, double value) {
    if (is_integer(to)) store_unsigned(to, result, saturate(to, value));
    STORE_IF(value != 0, BOOL, bool)
    STORE_IF(value, FP32, float)
    STORE_IF(value, FP64, double)
}

#define CAST_IF(store, T, ctype)                                                                                       \
    if (from == &type_##T) store(to, result, *(const ctype *)value);

/* A real type takes the real part, but bool looks at both. */
static void cast_complex(GrB_Type to, char *result, GrB_Type from, const char *value) {
    static const double zero = 0;
    const bool has_parts = from->class == CLASS_COMPLEX;
    const GrB_Type part = has_parts ? part_type(from) : from;
    const GrB_Type target = to->class == CLASS_COMPLEX ? part_type(to) : to;
    cast_value(target, result, part, value);
    if (to->class == CLASS_COMPLEX)
        cast_value(target, result + target->size, has_parts ? part : &type_FP64,
                   has_parts ? value + part->size : (const char *)&zero);
    else if (to->class == CLASS_BOOL && !*result)
        cast_value(to, result, part, value + part->size);
}

void cast_value(GrB_Type to, void *result, GrB_Type from, const void *value) {
    if (to == from) {
        memcpy(result, value, to->size);
        return;
    }
    if (to->class == CLASS_COMPLEX || from->class == CLASS_COMPLEX) {
        cast_complex(to, result, from, value);
        return;
    }
    CLGB_SIGNED_TYPES(CAST_IF, store_signed)
    CLGB_UNSIGNED_TYPES(CAST_IF, store_unsigned)
    CAST_IF(store_unsigned, BOOL, bool)
    CAST_IF(store_real, FP32, float)
    CAST_IF(store_real, FP64, double)
}
