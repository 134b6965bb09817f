/* The serialised matrix of io/serialize.h, followed by its names and hints; docs/files.md has the layout. A vector is
 * one column. Nothing is compressed, so the descriptor has nothing to say. */
#include "io/serialize.h"
#include "io/fields/field.h"
#include "runtime/allocator.h"
#include "storage/outward_form.h"

#include <zlib.h>

static const char magic[8] = "clGrBnm\n";

enum { NAME, TYPE_NAME, C_NAME, NAMES };

/* The names follow it. */
typedef struct {
    char magic[8];
    uint32_t checksum; /* of everything after it */
    int32_t by_col, control, format;
    double hyper_switch, bitmap_switch;
    uint64_t name_sizes[NAMES]; /* with their NULs */
} Trailer;

typedef struct {
    GrB_Type type; /* NULL for a user's of which nothing is known */
    bool has_trailer;
    Trailer trailer;
    const char *names[NAMES];
} Description;

static uint32_t checksum_of(const Description *d) {
    const size_t skipped = offsetof(Trailer, by_col);
    uLong sum = crc32_z(0, (const unsigned char *)&d->trailer + skipped, sizeof d->trailer - skipped);
    for (size_t i = 0; i < NAMES; i++) sum = crc32_z(sum, (const unsigned char *)d->names[i], d->trailer.name_sizes[i]);
    return (uint32_t)sum;
}

static Description description_of(GrB_Type type, const char *name, const Hints *hints, int32_t format) {
    Description d = {type,
                     false,
                     {"", 0, hints->by_col, hints->control, format, hints->hyper_switch, hints->bitmap_switch, {0}},
                     {name, type ? type->object.name : NULL,
                      !type                   ? NULL
                      : type->object.is_users ? type->object.c_name
                                              : type->name}};
    memcpy(d.trailer.magic, magic, sizeof magic);
    for (size_t i = 0; i < NAMES; i++) {
        if (!d.names[i]) d.names[i] = "";
        d.trailer.name_sizes[i] = strlen(d.names[i]) + 1;
    }
    d.trailer.checksum = checksum_of(&d);
    return d;
}

static GrB_Info serialize_named(Scope *scope, void **bytes, GrB_Index *size, Container *A) {
    REQUIRE(bytes && size, "an output");
    *bytes = NULL;
    int32_t format;
    GrB_Index length;
    TRY(container_hinted_format(scope, A, &format));
    const Description d = description_of(A->shape.type, A->object.name, &A->hints, format);
    const uint64_t *sizes = d.trailer.name_sizes;
    Container *matrix = container_as(scope, A, RANK_MATRIX, false);
    TRY(container_use(scope, matrix, "the object"));
    TRY(GrB_Matrix_serializeSize(&length, (GrB_Matrix)matrix));
    unsigned char *room =
        program_allocator.allocate(length + sizeof d.trailer + sizes[NAME] + sizes[TYPE_NAME] + sizes[C_NAME]);
    if (!room) return OUT_OF_HOST_MEMORY();
    const GrB_Info info = serialize(scope, room, &length, matrix);
    if (info != GrB_SUCCESS) program_allocator.free(room);
    TRY(info);
    memcpy(room + length, &d.trailer, sizeof d.trailer);
    length += sizeof d.trailer;
    for (size_t i = 0; i < NAMES; length += sizes[i++]) memcpy(room + length, d.names[i], sizes[i]);
    *bytes = room;
    *size = length;
    return GrB_SUCCESS;
}

static bool read_trailer(const char *bytes, size_t size, Description *d) {
    size_t used = sizeof d->trailer;
    if (size < used) return false;
    memcpy(&d->trailer, bytes, used);
    for (size_t i = 0; i < NAMES; i++) {
        const uint64_t name_size = d->trailer.name_sizes[i];
        if (name_size == 0 || name_size > size - used || bytes[used + name_size - 1]) return false;
        d->names[i] = bytes + used;
        used += name_size;
    }
    return d->trailer.checksum == checksum_of(d) && strlen(d->names[C_NAME]) < GxB_MAX_NAME_LEN;
}

/* GrB_Matrix_serialize writes no trailer. */
static GrB_Info describe(const void *bytes, GrB_Index size, Description *d) {
    GrB_Type type;
    GrB_Index length;
    const Hints hints = hints_for(0, 0);
    TRY(describe_serialized(bytes, size, &type, &length));
    *d = description_of(type, NULL, &hints, GxB_SPARSE);
    const char *rest = (const char *)bytes + length;
    d->has_trailer = size - length >= sizeof magic && memcmp(rest, magic, sizeof magic) == 0;
    if (!d->has_trailer || read_trailer(rest, size - length, d)) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_OBJECT, "the names that follow the serialised matrix are damaged");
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
    const GrB_Info info = *d.names[NAME]
                              ? field_write(scope, subject_of(KIND_Matrix, *A), GrB_NAME, string_field(d.names[NAME]))
                              : GrB_SUCCESS;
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
    case GrB_NAME: value = string_field(d.names[NAME]); break;
    case GrB_EL_TYPE_STRING: value = string_field(d.names[TYPE_NAME]); break;
    case GxB_JIT_C_NAME: value = string_field(d.names[C_NAME]); break;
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
