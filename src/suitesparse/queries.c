/* Questions about objects, most of which GrB_get also answers. */
#include "storage/element.h"
#include "storage/outward_form.h"
#include "storage/scalar.h"
#include "storage/subject.h"

/* The body of a function that stores `answer`, which may use the object. */
#define ANSWER(output, object, answer)                                                                                 \
    if (!(output) || !(object)) return FAIL(GrB_NULL_POINTER, "%s: the output or the object is NULL", __func__);       \
    *(output) = (answer);                                                                                              \
    return GrB_SUCCESS

static GrB_Info memory_usage(Scope *scope, size_t *size, Object *object) {
    Store *store;
    REQUIRE(size, "the output");
    REQUIRE(object, "the object");
    if (object->rank == RANK_SCALAR) {
        *size = sizeof(struct clgb_Scalar_opaque) + ((GrB_Scalar)object)->type->size;
        return GrB_SUCCESS;
    }
    TRY(container_use(scope, (Container *)object, "the object"));
    TRY(container_read_stored(scope, (Container *)object, &store));
    const Entries *e = &store->entries;
    const uint64_t indices = (e->offsets ? e->nrows + 1 : 0) + (e->rows ? e->count : 0) + (e->cols ? e->count : 0);
    *size = sizeof(Container) + indices * index_size(e->wide) + (e->present ? slot_count(e) : 0) +
            value_count(e) * e->type->size;
    return GrB_SUCCESS;
}

#define OF_COLLECTION(Kind)                                                                                            \
    GrB_Info GxB_##Kind##_type(GrB_Type *type, GrB_##Kind A) { ANSWER(type, A, subject_of(KIND_##Kind, A).type); }     \
    GrB_Info GxB_##Kind##_memoryUsage(size_t *size, GrB_##Kind A) {                                                    \
        RETURN_SCOPED(NULL, memory_usage(&scope, size, (Object *)A));                                                  \
    }
OF_COLLECTION(Scalar)
OF_COLLECTION(Vector)
OF_COLLECTION(Matrix)

static GrB_Info is_iso(Scope *scope, bool *iso, Container *A) {
    REQUIRE(iso, "the output");
    return container_is_iso(scope, A, iso);
}

GrB_Info GxB_Vector_iso(bool *iso, GrB_Vector v) { RETURN_SCOPED(NULL, is_iso(&scope, iso, CONTAINER(v))); }
GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A) { RETURN_SCOPED(NULL, is_iso(&scope, iso, CONTAINER(A))); }

GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i) {
    RETURN_SCOPED(NULL, element_exists(&scope, CONTAINER(v), 0, i));
}

GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
    RETURN_SCOPED(NULL, element_exists(&scope, CONTAINER(A), i, j));
}

GrB_Info GxB_Type_name(char *name, GrB_Type type) { return error_in(__func__, copy_type_name(name, type)); }
GrB_Info GxB_Type_size(size_t *size, GrB_Type type) { ANSWER(size, type, type->size); }

static GrB_Type type_named(const char *name) {
#define ADDRESS(unused, T, ctype) &type_##T,
    static const GrB_Type types[] = {CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, ADDRESS)};
    for (size_t i = 0; i < sizeof types / sizeof types[0]; i++)
        if (strcmp(name, types[i]->name) == 0 || strcmp(name, types[i]->object.name) == 0) return types[i];
    return strcmp(name, "float complex") == 0 ? &type_FC32 : strcmp(name, "double complex") == 0 ? &type_FC64 : NULL;
}

GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name) { ANSWER(type, name, type_named(name)); }

/* NULL for an operand that may have any. */
static GrB_Type outward_type(GrB_Type type) { return type == &type_IGNORED ? NULL : type; }
static GrB_Type ztype_of(const Operator *op) { return op->ztype; }
static GrB_Type xtype_of(const Operator *op) { return outward_type(operand_type(op, false)); }
static GrB_Type ytype_of(const Operator *op) { return outward_type(operand_type(op, true)); }

static GrB_Info name_type(char *name, const Operator *op, GrB_Type (*type_of)(const Operator *op)) {
    REQUIRE(name, "the output");
    REQUIRE(op, "the operator");
    *name = '\0';
    return type_of(op) ? copy_type_name(name, type_of(op)) : GrB_SUCCESS;
}

#define TYPE_NAME(Kind, which)                                                                                         \
    GrB_Info GxB_##Kind##_##which##_name(char *name, GrB_##Kind op) {                                                  \
        return error_in(__func__, name_type(name, OPERATOR(op), which##_of));                                          \
    }
#define TYPE_AND_NAME(Kind, which)                                                                                     \
    TYPE_NAME(Kind, which)                                                                                             \
    GrB_Info GxB_##Kind##_##which(GrB_Type *type, GrB_##Kind op) { ANSWER(type, op, which##_of(OPERATOR(op))); }
TYPE_AND_NAME(UnaryOp, ztype)
TYPE_AND_NAME(UnaryOp, xtype)
TYPE_AND_NAME(BinaryOp, ztype)
TYPE_AND_NAME(BinaryOp, xtype)
TYPE_AND_NAME(BinaryOp, ytype)
TYPE_NAME(IndexUnaryOp, ztype)
TYPE_NAME(IndexUnaryOp, xtype)
TYPE_NAME(IndexUnaryOp, ytype)

GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid) { ANSWER(op, monoid, (GrB_BinaryOp)monoid->op); }
GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring) { ANSWER(add, semiring, semiring->add); }

GrB_Info GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring) {
    ANSWER(multiply, semiring, (GrB_BinaryOp)semiring->multiply);
}

static GrB_Info copy_value(void *result, GrB_Monoid monoid, bool terminal) {
    REQUIRE(result, "the output");
    REQUIRE(monoid, "the monoid");
    const void *value = terminal ? monoid->terminal : monoid->identity;
    if (value) memcpy(result, value, monoid->op->ztype->size);
    return GrB_SUCCESS;
}

GrB_Info GxB_Monoid_identity(void *identity, GrB_Monoid monoid) {
    return error_in(__func__, copy_value(identity, monoid, false));
}

GrB_Info GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid) {
    TRY(error_in(__func__, copy_value(terminal, monoid, true)));
    ANSWER(has_terminal, monoid, monoid->terminal != NULL);
}
