/* The fields of objects and of the library, for GrB_get, GrB_set and SuiteSparse's options. */
#pragma once

#include "storage/subject.h"

typedef enum {
    AS_INT32,
    AS_FLAG, /* an int32_t, but a bool to the variadic functions */
    AS_SIZE,
    AS_REAL,
    AS_STRING,
    AS_POINTER,
    AS_ARRAY, /* `number` items of `type`, at `pointer` */
    AS_VALUE  /* one of `type` at `pointer`, or none if that is NULL */
} Form;

typedef struct {
    Form form;
    int64_t number;
    double real;
    const void *pointer;
    GrB_Type type;
} Field;

static inline Field integer_field(int64_t number) { return (Field){AS_INT32, .number = number}; }
static inline Field flag_field(bool flag) { return (Field){AS_FLAG, .number = flag}; }
static inline Field real_field(double real) { return (Field){AS_REAL, .real = real}; }
static inline Field string_field(const char *text) { return (Field){AS_STRING, .pointer = text ? text : ""}; }
static inline Field pointer_field(const void *pointer) { return (Field){AS_POINTER, .pointer = pointer}; }
static inline Field array_field(GrB_Type type, int64_t count, const void *items) {
    return (Field){AS_ARRAY, count, .pointer = items, .type = type};
}
static inline bool is_whole_number(Form form) { return form <= AS_SIZE; }

/* GrB_NO_VALUE for the type of an operand that the operator does not look at. What the value points to lasts as long as
 * the scope, at least. */
GrB_Info field_read(Scope *scope, Subject subject, int field, Field *value);
/* The value must have the form that field_read gives, but any whole number does for another. */
GrB_Info field_write(Scope *scope, Subject subject, int field, Field value);
/* Stores a value where GrB_get's caller wants it. As a size, a string or an array gives the room that it needs. */
GrB_Info field_deliver(Field value, int field, Form wanted, void *result);

GrB_Info no_such_field(int field);
GrB_Info wrong_form(int field, Form has, Form given);
GrB_Info read_only(int field);
/* For GxB_FORMAT and GrB_STORAGE_ORIENTATION_HINT. GrB_BOTH and GrB_UNKNOWN leave it as it is. */
GrB_Info choose_orientation(int field, int64_t value, bool *by_col);

/* The parts of field_read and field_write. */
GrB_Info algebra_field_read(Subject subject, int field, Field *value);
GrB_Info algebra_field_write(Scope *scope, Subject subject, int field, Field value);
GrB_Info collection_field_read(Scope *scope, Object *object, int field, Field *value);
GrB_Info collection_field_write(Object *object, int field, Field value);
GrB_Info global_field_read(Scope *scope, int field, Field *value);
GrB_Info global_field_write(int field, Field value);
GrB_Info context_field_read(GxB_Context context, int field, Field *value);
GrB_Info context_field_write(GxB_Context context, int field, Field value);

/* GxB_PRINT_1BASED */
GrB_Index first_printed_index(void);

struct clgb_Hints_opaque {
    Object object;
    _Atomic int32_t threads, gpu; /* 0 threads stands for the cores */
    _Atomic double chunk;
};
