/* The fields of types, operators, monoids and semirings. */
#include "io/fields/field.h"

#include <string.h>

static GrB_Info describe_type(GrB_Type type, int field, bool as_string, Field *value) {
    if (!type) return no_such_field(field);
    *value = as_string ? string_field(type->object.name) : integer_field(code_of_type(type));
    return type == &type_IGNORED ? GrB_NO_VALUE : GrB_SUCCESS;
}

static GrB_Info read_type(Subject subject, int field, Field *value) {
    const bool as_string = field >= GrB_EL_TYPE_STRING;
    const Operator *op = subject.op;
    const GrB_Type types[] = {subject.type, op ? operand_type(op, false) : NULL, op ? operand_type(op, true) : NULL,
                              op ? op->ztype : NULL};
    return describe_type(types[field - (as_string ? GrB_EL_TYPE_STRING : GrB_EL_TYPE_CODE)], field, as_string, value);
}

static bool has_text(Subject subject) {
    return subject.kind == KIND_Type || (subject.op && (const void *)subject.op == subject.object);
}

static GrB_Info read_monoid(GrB_Monoid monoid, int field, Field *value) {
    if (!monoid) return no_such_field(field);
    *value = field == GxB_MONOID_OPERATOR
                 ? pointer_field(monoid->op)
                 : (Field){AS_VALUE, .pointer = field == GxB_MONOID_IDENTITY ? monoid->identity : monoid->terminal,
                           .type = monoid->op->ztype};
    return GrB_SUCCESS;
}

GrB_Info algebra_field_read(Subject subject, int field, Field *value) {
    const GrB_Semiring semiring = subject.kind == KIND_Semiring ? (GrB_Semiring)subject.object : NULL;
    const GrB_Monoid monoid = semiring                      ? semiring->add
                              : subject.kind == KIND_Monoid ? (GrB_Monoid)subject.object
                                                            : NULL;
    const Operator *op = subject.op;
    if (field >= GrB_EL_TYPE_CODE && field <= GrB_OUTP_TYPE_STRING) return read_type(subject, field, value);
    if (field >= GxB_MONOID_IDENTITY && field <= GxB_MONOID_OPERATOR) return read_monoid(monoid, field, value);
    if (field == GxB_THETA_TYPE_CODE || field == GxB_THETA_TYPE_STRING)
        return describe_type(op ? op->ptype : NULL, field, field == GxB_THETA_TYPE_STRING, value);
    if (field == GrB_SIZE && subject.type)
        *value = (Field){AS_SIZE, .number = (int64_t)subject.type->size};
    else if (field == CLGB_READS_POSITIONS && op)
        *value = integer_field(op->positional);
    else if (field == CLGB_RUNS_ON_HOST && op)
        *value = integer_field(subject.runs_on_host);
    else if (field == GxB_JIT_C_NAME && subject.type)
        *value = string_field(subject.type->object.is_users ? subject.type->object.c_name : subject.type->name);
    else if ((field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION) && has_text(subject))
        *value = string_field(field == GxB_JIT_C_NAME ? subject.object->c_name : subject.object->c_text);
    else if ((field == GxB_SEMIRING_MONOID || field == GxB_SEMIRING_MULTIPLY) && semiring)
        *value = pointer_field(field == GxB_SEMIRING_MONOID ? (const void *)monoid : op);
    else if (field == GxB_THETA && op && op->theta)
        *value = (Field){AS_VALUE, .pointer = op->theta, .type = op->ptype};
    else
        return no_such_field(field);
    return GrB_SUCCESS;
}

GrB_Info algebra_field_write(Scope *scope, Subject subject, int field, Field value) {
    Object *object = subject.object;
    if ((field != GxB_JIT_C_NAME && field != GxB_JIT_C_DEFINITION) || !object->is_users) return read_only(field);
    char **slot = field == GxB_JIT_C_NAME ? &object->c_name : &object->c_text;
    if (*slot) return FAIL(GrB_ALREADY_SET, "field %d can be set only once", field);
    if (field == GxB_JIT_C_NAME) TRY(check_identifier(value.pointer));
    *slot = strdup(value.pointer);
    if (!*slot) return OUT_OF_HOST_MEMORY();
    return subject.kind == KIND_Type ? type_take_text(scope, subject.type)
                                     : operator_take_text(scope, (Operator *)object);
}
