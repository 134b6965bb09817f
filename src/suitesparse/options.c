/* GxB_get and GxB_set, over the fields of GrB_get and GrB_set. */
#include "io/fields/field.h"

#include <stdarg.h>

/* Into a variable of the field's own type. */
static GrB_Info get_any(Scope *scope, Subject subject, int field, void *result) {
    Field value;
    TRY(field_read(scope, subject, field, &value));
    REQUIRE(result, "the output");
    switch (value.form) {
    case AS_FLAG: *(bool *)result = value.number; break;
    case AS_REAL: *(double *)result = value.real; break;
    case AS_STRING: *(const char **)result = value.pointer; break;
    default: return field_deliver(value, field, value.form == AS_ARRAY ? AS_POINTER : value.form, result);
    }
    return GrB_SUCCESS;
}

/* One or more numbers of `type`. */
static GrB_Info get_numbers(Scope *scope, Subject subject, int field, GrB_Type type, void *result) {
    Field value;
    TRY(field_read(scope, subject, field, &value));
    REQUIRE(result, "the output");
    if (value.form == AS_ARRAY && value.type == type) return field_deliver(value, field, AS_POINTER, result);
    if (type == &type_FP64 ? value.form != AS_REAL : !is_whole_number(value.form))
        return wrong_form(field, value.form, type == &type_FP64 ? AS_REAL : AS_INT32);
    if (type == &type_FP64)
        *(double *)result = value.real;
    else
        cast_value(type, result, &type_INT64, &value.number);
    return GrB_SUCCESS;
}

static GrB_Info get_pointer(Scope *scope, int field, Form form, void *result) {
    Field value;
    TRY(global_field_read(scope, field, &value));
    if (value.form != form) return wrong_form(field, value.form, form);
    return field_deliver(pointer_field(value.pointer), field, AS_POINTER, result);
}

static GrB_Info set_any(Scope *scope, Subject subject, int field, va_list *arguments) {
    Field value;
    TRY(field_read(scope, subject, field, &value));
    if (value.form == AS_REAL)
        value.real = va_arg(*arguments, double);
    else if (is_whole_number(value.form))
        value.number = value.form == AS_SIZE ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
    else
        value.pointer = va_arg(*arguments, const void *);
    return field_write(scope, subject, field, value);
}

#define GLOBAL subject_of(KIND_Global, GrB_GLOBAL)

static GrB_Info set_array(Scope *scope, int field, GrB_Type type, const void *items) {
    Field value;
    TRY(global_field_read(scope, field, &value));
    if (value.form != AS_ARRAY || value.type != type)
        return FAIL(GrB_INVALID_VALUE, "field %d is no array of %s", field, type->name);
    value.pointer = items;
    return field_write(scope, GLOBAL, field, value);
}

#define OPTIONS(name, Kind, handle, ...)                                                                               \
    GrB_Info GxB_##name##_get(__VA_ARGS__, ...) {                                                                      \
        va_list arguments;                                                                                             \
        va_start(arguments, field);                                                                                    \
        void *result = va_arg(arguments, void *);                                                                      \
        va_end(arguments);                                                                                             \
        RETURN_SCOPED(NULL, get_any(&scope, subject_of(KIND_##Kind, handle), (int)field, result));                     \
    }                                                                                                                  \
    GrB_Info GxB_##name##_get_INT32(__VA_ARGS__, int32_t *value) {                                                     \
        RETURN_SCOPED(NULL, get_numbers(&scope, subject_of(KIND_##Kind, handle), (int)field, &type_INT32, value));     \
    }                                                                                                                  \
    GrB_Info GxB_##name##_get_FP64(__VA_ARGS__, double *value) {                                                       \
        RETURN_SCOPED(NULL, get_numbers(&scope, subject_of(KIND_##Kind, handle), (int)field, &type_FP64, value));      \
    }                                                                                                                  \
    GrB_Info GxB_##name##_set(__VA_ARGS__, ...) {                                                                      \
        va_list arguments;                                                                                             \
        OPEN_SCOPE(__func__);                                                                                          \
        va_start(arguments, field);                                                                                    \
        const GrB_Info info = set_any(&scope, subject_of(KIND_##Kind, handle), (int)field, &arguments);                \
        va_end(arguments);                                                                                             \
        return object_close(&scope, handle, info);                                                                     \
    }                                                                                                                  \
    GrB_Info GxB_##name##_set_INT32(__VA_ARGS__, int32_t value) {                                                      \
        RETURN_SCOPED(handle, field_write(&scope, subject_of(KIND_##Kind, handle), (int)field, integer_field(value))); \
    }                                                                                                                  \
    GrB_Info GxB_##name##_set_FP64(__VA_ARGS__, double value) {                                                        \
        RETURN_SCOPED(handle, field_write(&scope, subject_of(KIND_##Kind, handle), (int)field, real_field(value)));    \
    }
OPTIONS(Global_Option, Global, GrB_GLOBAL, GxB_Option_Field field)
OPTIONS(Matrix_Option, Matrix, object, GrB_Matrix object, GxB_Option_Field field)
OPTIONS(Vector_Option, Vector, object, GrB_Vector object, GxB_Option_Field field)
OPTIONS(Desc, Descriptor, object, GrB_Descriptor object, GrB_Desc_Field field)
OPTIONS(Context, Context, object, GxB_Context object, GxB_Context_Field field)

GrB_Info GxB_Global_Option_get_INT64(GxB_Option_Field field, int64_t *value) {
    RETURN_SCOPED(NULL, get_numbers(&scope, GLOBAL, (int)field, &type_INT64, value));
}

GrB_Info GxB_Global_Option_get_CHAR(GxB_Option_Field field, const char **value) {
    RETURN_SCOPED(NULL, get_pointer(&scope, (int)field, AS_STRING, value));
}

GrB_Info GxB_Global_Option_get_FUNCTION(GxB_Option_Field field, void **value) {
    RETURN_SCOPED(NULL, get_pointer(&scope, (int)field, AS_POINTER, value));
}

GrB_Info GxB_Global_Option_set_FP64_ARRAY(GxB_Option_Field field, const double *value) {
    RETURN_SCOPED(NULL, set_array(&scope, (int)field, &type_FP64, value));
}

GrB_Info GxB_Global_Option_set_INT64_ARRAY(GxB_Option_Field field, const int64_t *value) {
    RETURN_SCOPED(NULL, set_array(&scope, (int)field, &type_INT64, value));
}

GrB_Info GxB_Global_Option_set_CHAR(GxB_Option_Field field, const char *value) {
    RETURN_SCOPED(NULL, field_write(&scope, GLOBAL, (int)field, string_field(value)));
}

GrB_Info GxB_Global_Option_set_FUNCTION(GxB_Option_Field field, void *value) {
    RETURN_SCOPED(NULL, field_write(&scope, GLOBAL, (int)field, pointer_field(value)));
}

GrB_Info GxB_Descriptor_get(GrB_Desc_Value *value, GrB_Descriptor desc, GrB_Desc_Field field) {
    RETURN_SCOPED(NULL, get_any(&scope, subject_of(KIND_Descriptor, desc), (int)field, value));
}
