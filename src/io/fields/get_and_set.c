/* GrB_get and GrB_set. */
#include "io/fields/field.h"

static GrB_Info get(Scope *scope, Subject subject, int field, Form form, void *result) {
    Field value;
    REQUIRE(result, "the output");
    TRY(field_read(scope, subject, field, &value));
    return field_deliver(value, field, form, result);
}

static GrB_Info set_scalar(Scope *scope, Subject subject, int field, GrB_Scalar given) {
    Field value;
    GrB_Info info = field_read(scope, subject, field, &value);
    if (info < GrB_SUCCESS) return info;
    if (value.form != AS_REAL) value = integer_field(0);
    info = value.form == AS_REAL ? GrB_Scalar_extractElement_FP64(&value.real, given)
                                 : GrB_Scalar_extractElement_INT64(&value.number, given);
    if (info == GrB_NO_VALUE) return FAIL(GrB_EMPTY_OBJECT, "the scalar holds no value");
    return info == GrB_SUCCESS ? field_write(scope, subject, field, value) : info;
}

/* A function comes as the pointer itself. */
static GrB_Info set_bytes(Scope *scope, Subject subject, int field, const void *given, size_t size) {
    Field value;
    const GrB_Info info = field_read(scope, subject, field, &value);
    if (info < GrB_SUCCESS) return info;
    if (value.form != AS_ARRAY) return field_write(scope, subject, field, pointer_field(given));
    if (given && size < (size_t)value.number * value.type->size)
        return FAIL(GrB_INVALID_VALUE, "field %d has %d values of type %s", field, (int)value.number, value.type->name);
    value.pointer = given;
    return field_write(scope, subject, field, value);
}

/* clang-format off */
#define GETTER(P, Kind, T, Output, form) \
    GrB_Info P##_##Kind##_get##T(P##_##Kind object, Output value, GrB_Field field) { \
        RETURN_SCOPED(NULL, get(&scope, subject_of(KIND_##Kind, object), (int)field, form, value)); \
    }
#define SETTER(P, Kind, T, parameters, set, ...) \
    GrB_Info P##_##Kind##_set##T parameters { \
        RETURN_SCOPED(object, set(&scope, subject_of(KIND_##Kind, object), (int)field, __VA_ARGS__)); \
    }
#define METHODS_WITH(P, Kind, Integer) \
    GETTER(P, Kind, _Scalar, GrB_Scalar, AS_VALUE) \
    GETTER(P, Kind, _String, char *, AS_STRING) \
    GETTER(P, Kind, Integer, int32_t *, AS_INT32) \
    GETTER(P, Kind, _SIZE, size_t *, AS_SIZE) \
    GETTER(P, Kind, _VOID, void *, AS_POINTER) \
    SETTER(P, Kind, _Scalar, (P##_##Kind object, GrB_Scalar value, GrB_Field field), set_scalar, value) \
    SETTER(P, Kind, _String, (P##_##Kind object, const char *value, GrB_Field field), field_write, (Field){AS_STRING, .pointer = value}) \
    SETTER(P, Kind, Integer, (P##_##Kind object, int32_t value, GrB_Field field), field_write, integer_field(value)) \
    SETTER(P, Kind, _VOID, (P##_##Kind object, const void *value, GrB_Field field, size_t size), set_bytes, value, size)
#define FIELD_METHODS(P, Kind) METHODS_WITH(P, Kind, _INT32)
/* clang-format on */
CLGB_OBJECT_KINDS(FIELD_METHODS, GrB)
FIELD_METHODS(GrB, Global)
FIELD_METHODS(GxB, IndexBinaryOp)
METHODS_WITH(GxB, Context, _INT)
