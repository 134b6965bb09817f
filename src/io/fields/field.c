/* The fields that every object has, and the way to the others. */
#include "io/fields/field.h"

#include "algebra/descriptor.h"
#include "storage/scalar.h"

#include <stdlib.h>
#include <string.h>

GrB_Info no_such_field(int field) { return FAIL(GrB_INVALID_VALUE, "this kind of object has no field %d", field); }

GrB_Info read_only(int field) { return FAIL(GrB_INVALID_VALUE, "field %d can only be read", field); }

GrB_Info wrong_form(int field, Form has, Form given) {
    static const char *const names[] = {"an int32_t", "an int32_t", "a size_t", "a real",
                                        "a string",   "bytes",      "bytes",    "a GrB_Scalar"};
    return FAIL(GrB_INVALID_VALUE, "field %d is %s, not %s", field, names[has], names[given]);
}

GrB_Info choose_orientation(int field, int64_t value, bool *by_col) {
    if (value < GrB_ROWMAJOR || value > (field == GxB_FORMAT ? GrB_COLMAJOR : GrB_UNKNOWN))
        return FAIL(GrB_INVALID_VALUE, "%d is not a %s", (int)value,
                    field == GxB_FORMAT ? "GxB_Format_Value" : "GrB_Orientation");
    if (value <= GrB_COLMAJOR) *by_col = value == GrB_COLMAJOR;
    return GrB_SUCCESS;
}

GrB_Info field_read(Scope *scope, Subject subject, int field, Field *value) {
    static const Object unnamed;
    const bool is_descriptor = subject.kind == KIND_Descriptor;
    if (!is_descriptor) REQUIRE(subject.object, "the object");
    if (field == GrB_NAME) {
        *value = string_field((subject.object ? subject.object : &unnamed)->name);
        return GrB_SUCCESS;
    }
    if (subject.kind == KIND_Global) return global_field_read(scope, field, value);
    if (subject.kind == KIND_Context) return context_field_read((GxB_Context)subject.object, field, value);
    if (is_descriptor) {
        int32_t number;
        if (!descriptor_get((GrB_Descriptor)subject.object, field, &number)) return no_such_field(field);
        *value = integer_field(number);
        return GrB_SUCCESS;
    }
    if (!is_collection(subject.kind) || field == GrB_EL_TYPE_CODE || field == GrB_EL_TYPE_STRING ||
        field == GxB_JIT_C_NAME)
        return algebra_field_read(subject, field, value);
    return collection_field_read(scope, subject.object, field, value);
}

static GrB_Info set_name(Subject subject, const char *name) {
    Object *object = subject.object;
    const bool only_once =
        !is_collection(subject.kind) && subject.kind != KIND_Descriptor && subject.kind != KIND_Context;
    if (!object->is_users) return FAIL(GrB_INVALID_VALUE, "the name of %s cannot be changed", object->name);
    if (only_once && object->name) return FAIL(GrB_ALREADY_SET, "the name is already \"%s\"", object->name);
    if (only_once && !*name) return FAIL(GrB_INVALID_VALUE, "the name is empty");
    char *copy = strdup(name);
    if (!copy) return OUT_OF_HOST_MEMORY();
    free((char *)object->name);
    object->name = copy;
    return GrB_SUCCESS;
}

GrB_Info field_write(Scope *scope, Subject subject, int field, Field value) {
    Field current;
    REQUIRE(subject.object, "the object");
    const GrB_Info info = field_read(scope, subject, field, &current);
    if (info < GrB_SUCCESS) return info;
    if (is_whole_number(value.form) ? !is_whole_number(current.form) : value.form != current.form)
        return wrong_form(field, current.form, value.form);
    if (value.form == AS_STRING) REQUIRE(value.pointer, "the value");
    if (field == GrB_NAME) return set_name(subject, value.pointer);
    if (is_collection(subject.kind)) return collection_field_write(subject.object, field, value);
    switch (subject.kind) {
    case KIND_Global: return global_field_write(field, value);
    case KIND_Context: return context_field_write((GxB_Context)subject.object, field, value);
    case KIND_Descriptor: return descriptor_set((GrB_Descriptor)subject.object, field, (int32_t)value.number);
    default: return algebra_field_write(scope, subject, field, value);
    }
}

static size_t room_for(Field value) {
    if (value.form == AS_STRING) return strlen(value.pointer) + 1;
    return value.form == AS_ARRAY ? (size_t)value.number * value.type->size : sizeof value.pointer;
}

static GrB_Info deliver_to_scalar(Field value, GrB_Scalar scalar) {
    if (value.form == AS_REAL) return GrB_Scalar_setElement_FP64(scalar, value.real);
    if (value.form != AS_VALUE) return GrB_Scalar_setElement_INT64(scalar, value.number);
    TRY(check_cast(scalar->type, value.type, "the value"));
    if (value.pointer) cast_value(scalar->type, scalar->value, value.type, value.pointer);
    scalar_store(scalar, value.pointer ? scalar->value : NULL);
    return value.pointer ? GrB_SUCCESS : GrB_NO_VALUE;
}

GrB_Info field_deliver(Field value, int field, Form wanted, void *result) {
    const bool has_bytes = value.form == AS_STRING || value.form == AS_POINTER || value.form == AS_ARRAY;
    REQUIRE(result, "the output");
    if (wanted == AS_VALUE && !has_bytes) return deliver_to_scalar(value, result);
    if (wanted == AS_SIZE && (has_bytes || value.form == AS_SIZE))
        *(size_t *)result = has_bytes ? room_for(value) : (size_t)value.number;
    else if (wanted == AS_INT32 && is_whole_number(value.form))
        *(int32_t *)result = (int32_t)value.number;
    else if (wanted == AS_POINTER && value.form == AS_POINTER)
        memcpy(result, &value.pointer, sizeof value.pointer);
    else if (wanted == AS_STRING ? value.form == AS_STRING : wanted == AS_POINTER && value.form == AS_ARRAY)
        memcpy(result, value.pointer, room_for(value));
    else
        return wrong_form(field, value.form, wanted);
    return GrB_SUCCESS;
}
