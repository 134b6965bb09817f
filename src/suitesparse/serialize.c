/* The serialised matrix of io/serialize.h, followed by its names and hints; docs/files.md has the layout. A vector is
 * one column. Nothing is compressed, so the descriptor has nothing to say. */
#include "io/serialize.h"
#include "io/fields/field.h"
#include "runtime/allocator.h"
#include "storage/outward_form.h"

#include <zlib.h>

static const char magic[8] = "clGrBnm\n";

typedef struct {
    char magic[8];
    uint32_t checksum; /* of everything after it */
    int32_t by_col, control, format;
    double hyper_switch, bitmap_switch;
    char name[GxB_MAX_NAME_LEN], type_name[GxB_MAX_NAME_LEN], c_name[GxB_MAX_NAME_LEN];
} Trailer;

static uint32_t checksum_of(const Trailer *trailer) {
    const size_t skipped = offsetof(Trailer, by_col);
    return (uint32_t)crc32_z(0, (const unsigned char *)trailer + skipped, sizeof *trailer - skipped);
}

static void copy_name(char room[GxB_MAX_NAME_LEN], const char *name) {
    snprintf(room, GxB_MAX_NAME_LEN, "%s", name ? name : "");
}

/* A NULL type is a user's of which nothing is known. */
static Trailer trailer_for(GrB_Type type, const Hints *hints, int32_t format) {
    Trailer trailer = {"", 0, hints->by_col, hints->control, format, hints->hyper_switch, hints->bitmap_switch, "",
                       "", ""};
    memcpy(trailer.magic, magic, sizeof magic);
    if (type) copy_name(trailer.type_name, type->object.name);
    if (type) copy_name(trailer.c_name, type->object.is_users ? type->object.c_name : type->name);
    return trailer;
}

static GrB_Info serialize_named(Scope *scope, void **bytes, GrB_Index *size, Container *A) {
    REQUIRE(bytes && size, "an output");
    *bytes = NULL;
    int32_t format;
    GrB_Index length;
    TRY(container_hinted_format(scope, A, &format));
    Trailer trailer = trailer_for(A->shape.type, &A->hints, format);
    copy_name(trailer.name, A->object.name);
    trailer.checksum = checksum_of(&trailer);
    Container *matrix = container_as(scope, A, RANK_MATRIX, false);
    TRY(container_use(scope, matrix, "the object"));
    TRY(GrB_Matrix_serializeSize(&length, (GrB_Matrix)matrix));
    unsigned char *room = program_allocator.allocate(length + sizeof trailer);
    if (!room) return OUT_OF_HOST_MEMORY();
    const GrB_Info info = serialize(scope, room, &length, matrix);
    if (info != GrB_SUCCESS) program_allocator.free(room);
    TRY(info);
    memcpy(room + length, &trailer, sizeof trailer);
    *bytes = room;
    *size = length + sizeof trailer;
    return GrB_SUCCESS;
}

typedef struct {
    GrB_Type type; /* NULL for a user's */
    bool has_trailer;
    Trailer trailer;
} Description;

/* GrB_Matrix_serialize writes no trailer. */
static GrB_Info describe(const unsigned char *bytes, GrB_Index size, Description *d) {
    GrB_Index length;
    Trailer *trailer = &d->trailer;
    const Hints hints = hints_for(0, 0);
    TRY(describe_serialized(bytes, size, &d->type, &length));
    *trailer = trailer_for(d->type, &hints, GxB_SPARSE);
    d->has_trailer = size - length >= sizeof magic && memcmp(bytes + length, magic, sizeof magic) == 0;
    if (!d->has_trailer) return GrB_SUCCESS;
    memcpy(trailer, bytes + length, smaller(size - length, sizeof *trailer));
    const size_t last = GxB_MAX_NAME_LEN - 1;
    if (size - length < sizeof *trailer || trailer->checksum != checksum_of(trailer) || trailer->name[last] ||
        trailer->type_name[last] || trailer->c_name[last])
        return FAIL(GrB_INVALID_OBJECT, "the names that follow the serialised matrix are damaged");
    return GrB_SUCCESS;
}

static GrB_Info deserialize_named(Scope *scope, Container **A, Rank rank, GrB_Type type, const void *bytes,
                                  GrB_Index size) {
    REQUIRE(A, "the output");
    *A = NULL;
    Description d;
    Entries e;
    TRY(describe(bytes, size, &d));
    TRY(deserialize(scope, &e, type, bytes, size));
    if (rank == RANK_VECTOR) TRY(column_as_vector(scope, &e));
    TRY(container_from(scope, &e, A));
    const Trailer *t = &d.trailer;
    const int32_t control = t->control & GxB_ANY_SPARSITY;
    if (d.has_trailer)
        (*A)->hints = (Hints){t->by_col || rank == RANK_VECTOR, control ? control : GxB_AUTO_SPARSITY, t->hyper_switch,
                              t->bitmap_switch};
    const GrB_Info info =
        *t->name ? field_write(scope, subject_of(KIND_Matrix, *A), GrB_NAME, string_field(t->name)) : GrB_SUCCESS;
    if (info != GrB_SUCCESS) GrB_Matrix_free((GrB_Matrix *)A);
    return info;
}

#define SERIALIZATION(Kind, rank)                                                                                      \
    GrB_Info GxB_##Kind##_serialize(void **bytes, GrB_Index *size, GrB_##Kind A, GrB_Descriptor desc) {                \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(NULL, serialize_named(&scope, bytes, size, CONTAINER(A)));                                       \
    }                                                                                                                  \
    GrB_Info GxB_##Kind##_deserialize(GrB_##Kind *A, GrB_Type type, const void *bytes, GrB_Index size,                 \
                                      GrB_Descriptor desc) {                                                           \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(NULL, deserialize_named(&scope, (Container **)A, rank, type, bytes, size));                      \
    }
SERIALIZATION(Vector, RANK_VECTOR)
SERIALIZATION(Matrix, RANK_MATRIX)

static GrB_Info get(const void *bytes, size_t size, int field, Form form, void *result) {
    Description d;
    Field value;
    TRY(describe(bytes, size, &d));
    switch (field) {
    case GrB_NAME: value = string_field(d.trailer.name); break;
    case GrB_EL_TYPE_STRING: value = string_field(d.trailer.type_name); break;
    case GxB_JIT_C_NAME: value = string_field(d.trailer.c_name); break;
    case GrB_EL_TYPE_CODE: value = integer_field(d.type ? code_of_type(d.type) : GrB_UDT_CODE); break;
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: value = integer_field(d.trailer.by_col); break;
    case GxB_SPARSITY_CONTROL: value = integer_field(d.trailer.control); break;
    case GxB_SPARSITY_STATUS: value = integer_field(d.trailer.format); break;
    case GxB_HYPER_SWITCH: value = real_field(d.trailer.hyper_switch); break;
    case GxB_BITMAP_SWITCH: value = real_field(d.trailer.bitmap_switch); break;
    default: return no_such_field(field);
    }
    return field_deliver(value, field, form, result);
}

#define GETTER(T, Output, form)                                                                                        \
    GrB_Info GxB_Serialized_get_##T(const void *bytes, Output value, GrB_Field field, size_t size) {                   \
        return error_in(__func__, get(bytes, size, (int)field, form, value));                                          \
    }
GETTER(Scalar, GrB_Scalar, AS_VALUE)
GETTER(String, char *, AS_STRING)
GETTER(INT32, int32_t *, AS_INT32)
GETTER(SIZE, size_t *, AS_SIZE)
GETTER(VOID, void *, AS_POINTER)

GrB_Info GxB_deserialize_type_name(char *name, const void *bytes, GrB_Index size) {
    return error_in(__func__, get(bytes, size, GxB_JIT_C_NAME, AS_STRING, name));
}
