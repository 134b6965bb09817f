/* GrB_get and GrB_set. */
#include "algebra/descriptor.h"
#include "runtime/context.h"
#include "storage/subject.h"

#include <stdlib.h>
#include <string.h>

GrB_Global GrB_GLOBAL = (GrB_Global) & (Object){.name = "clGraphBLAS"};

typedef enum { AS_INT32, AS_SIZE, AS_STRING, AS_VOID } Form;

typedef struct {
    Form form;
    size_t number;
    const char *text;
} Value;

static const char *const form_names[] = {"an int32_t", "a size_t", "a string", "bytes"};

static GrB_Info no_such_field(GrB_Field field) {
    return FAIL(GrB_INVALID_VALUE, "this kind of object has no field %d", (int)field);
}

static Value number(size_t n) { return (Value){AS_INT32, n, NULL}; }
static Value name_of(const Object *object) { return (Value){AS_STRING, 0, object->name ? object->name : ""}; }

/* GrB_NO_VALUE for an operand that the operator does not have, or does not look at. */
static GrB_Info describe_type(Subject subject, GrB_Field field, Value *value) {
    const bool as_string = field >= GrB_EL_TYPE_STRING;
    size_t which = field - (as_string ? GrB_EL_TYPE_STRING : GrB_EL_TYPE_CODE);
    const Operator *op = subject.op;
    const GrB_Type types[] = {subject.type, op ? op->xtype : NULL, op ? op->ytype : NULL, op ? op->ztype : NULL};
    if (!types[which]) return no_such_field(field);
    if (op && op->positional && op->kind == OPERATOR_BINARY)
        which = GrB_OUTP_TYPE_CODE - GrB_EL_TYPE_CODE; /* as SuiteSparse has it */
    *value = as_string ? name_of(&types[which]->object) : number(code_of_type(types[which]));
    return types[which] == &type_IGNORED ? GrB_NO_VALUE : GrB_SUCCESS;
}

static bool has_orientation(Subject subject) { return is_collection(subject.kind) || subject.kind == KIND_Global; }

static bool is_option(GrB_Field field) {
    return field <= GrB_INP1_FIELD || (field >= CLGB_DIRECTION && field <= CLGB_METHOD);
}

static GrB_Info read_field(Subject subject, GrB_Field field, Value *value) {
    static const size_t versions[] = {CLGB_VERSION_MAJOR, CLGB_VERSION_MINOR, CLGB_VERSION_PATCH,
                                      GRB_VERSION,        GRB_SUBVERSION,     0};
    REQUIRE(subject.object, "the object");
    if (field >= GrB_EL_TYPE_CODE && field <= GrB_OUTP_TYPE_STRING) return describe_type(subject, field, value);
    if (field == GrB_NAME)
        *value = name_of(subject.object);
    else if (is_option(field) && subject.kind == KIND_Descriptor)
        *value = number(descriptor_get((GrB_Descriptor)subject.object, field));
    else if (field >= GrB_LIBRARY_VER_MAJOR && field <= GrB_API_VER_PATCH && subject.kind == KIND_Global)
        *value = number(versions[field - GrB_LIBRARY_VER_MAJOR]);
    else if (field == GrB_BLOCKING_MODE && subject.kind == KIND_Global)
        *value = number(library_mode());
    else if (field == GrB_STORAGE_ORIENTATION_HINT && has_orientation(subject))
        *value = number(subject.kind == KIND_Vector || subject.kind == KIND_Scalar ? GrB_COLMAJOR : GrB_ROWMAJOR);
    else if (field == GrB_SIZE && subject.kind == KIND_Type)
        *value = (Value){AS_SIZE, subject.type->size, NULL};
    else if (field == CLGB_RUNS_ON_HOST && subject.op)
        *value = number(subject.runs_on_host);
    else
        return no_such_field(field);
    return GrB_SUCCESS;
}

/* As a size, a string gives the room that it needs. */
static GrB_Info get(Subject subject, Form form, void *result, GrB_Field field) {
    REQUIRE(result, "the output");
    Value value;
    TRY(read_field(subject, field, &value));
    if (form == AS_SIZE && value.form != AS_INT32)
        *(size_t *)result = value.text ? strlen(value.text) + 1 : value.number;
    else if (form == AS_INT32 && !value.text)
        *(int32_t *)result = (int32_t)value.number;
    else if (form == AS_STRING && value.text)
        memcpy(result, value.text, strlen(value.text) + 1);
    else
        return FAIL(GrB_INVALID_VALUE, "field %d is %s, not %s", (int)field, form_names[value.form], form_names[form]);
    return GrB_SUCCESS;
}

static GrB_Info get_scalar(Subject subject, GrB_Scalar result, GrB_Field field) {
    REQUIRE(result, "the output");
    int32_t value;
    const GrB_Info info = get(subject, AS_INT32, &value, field);
    return info == GrB_SUCCESS ? GrB_Scalar_setElement_INT32(result, value) : info;
}

static GrB_Info set_name(Subject subject, const char *name) {
    Object *object = subject.object;
    const bool only_once = !is_collection(subject.kind) && subject.kind != KIND_Descriptor;
    if (!object->is_users) return FAIL(GrB_INVALID_VALUE, "the name of %s cannot be changed", object->name);
    if (only_once && object->name) return FAIL(GrB_ALREADY_SET, "the name is already \"%s\"", object->name);
    if (strlen(name) >= GxB_MAX_NAME_LEN || (only_once && !*name))
        return FAIL(GrB_INVALID_VALUE, "the name must have %d to %d bytes", only_once, GxB_MAX_NAME_LEN - 1);
    char *copy = strdup(name);
    if (!copy) return OUT_OF_HOST_MEMORY();
    free((char *)object->name);
    object->name = copy;
    return GrB_SUCCESS;
}

/* Rows are always stored together, and a transpose is cached, so the orientation hint changes nothing. */
static GrB_Info set(Subject subject, Form form, const void *given, GrB_Field field) {
    Value current;
    REQUIRE(given, "the value");
    const GrB_Info info = read_field(subject, field, &current);
    if (info < GrB_SUCCESS) return info;
    if (form != current.form)
        return FAIL(GrB_INVALID_VALUE, "field %d is %s, not %s", (int)field, form_names[current.form],
                    form_names[form]);
    if (field == GrB_NAME) return set_name(subject, given);
    if (is_option(field)) return descriptor_set((GrB_Descriptor)subject.object, field, *(const int32_t *)given);
    if (field != GrB_STORAGE_ORIENTATION_HINT) return FAIL(GrB_INVALID_VALUE, "field %d can only be read", (int)field);
    const int32_t hint = *(const int32_t *)given;
    return hint >= GrB_ROWMAJOR && hint <= GrB_UNKNOWN
               ? GrB_SUCCESS
               : FAIL(GrB_INVALID_VALUE, "%d is not a GrB_Orientation", (int)hint);
}

static GrB_Info set_scalar(Subject subject, GrB_Scalar given, GrB_Field field) {
    int32_t value;
    const GrB_Info info = GrB_Scalar_extractElement_INT32(&value, given);
    if (info == GrB_NO_VALUE) return FAIL(GrB_EMPTY_OBJECT, "the scalar holds no value");
    return info == GrB_SUCCESS ? set(subject, AS_INT32, &value, field) : info;
}

#define GETTER(Kind, T, Output, call)                                                                                  \
    GrB_Info GrB_##Kind##_get_##T(GrB_##Kind object, Output value, GrB_Field field) {                                  \
        const Subject subject = subject_of(KIND_##Kind, object);                                                       \
        return error_in(__func__, call);                                                                               \
    }
#define SETTER(Kind, T, parameters, call)                                                                              \
    GrB_Info GrB_##Kind##_set_##T parameters {                                                                         \
        const Subject subject = subject_of(KIND_##Kind, object);                                                       \
        RETURN_SCOPED(object, call);                                                                                   \
    }
/* clang-format off */
#define FIELD_METHODS(unused, Kind) \
    GETTER(Kind, Scalar, GrB_Scalar, get_scalar(subject, value, field)) \
    GETTER(Kind, String, char *, get(subject, AS_STRING, value, field)) \
    GETTER(Kind, INT32, int32_t *, get(subject, AS_INT32, value, field)) \
    GETTER(Kind, SIZE, size_t *, get(subject, AS_SIZE, value, field)) \
    GETTER(Kind, VOID, void *, get(subject, AS_VOID, value, field)) \
    SETTER(Kind, Scalar, (GrB_##Kind object, GrB_Scalar value, GrB_Field field), set_scalar(subject, value, field)) \
    SETTER(Kind, String, (GrB_##Kind object, const char *value, GrB_Field field), set(subject, AS_STRING, value, field)) \
    SETTER(Kind, INT32, (GrB_##Kind object, int32_t value, GrB_Field field), set(subject, AS_INT32, &value, field)) \
    SETTER(Kind, VOID, (GrB_##Kind object, const void *value, GrB_Field field, size_t size __attribute__((__unused__))), \
           set(subject, AS_VOID, value, field))
/* clang-format on */
CLGB_OBJECT_KINDS(FIELD_METHODS, )
FIELD_METHODS(, Global)
