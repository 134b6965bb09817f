/* The serialised form, which docs/files.md describes. It depends only on the matrix: not on its format, its index
 * width, whether it stores one value or many, or the device. */
#include "io/serialize.h"

#include "storage/convert.h"
#include "storage/tuples.h"

#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the serialised form is little-endian, and is copied as it is");

enum { VERSION = 1 };
static const char magic[8] = "clGrBmx\n";

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* of everything after it */
    uint64_t type_code, value_size, nrows, ncols, count;
} Header;

static bool needs_long_indices(const Header *header) {
    return larger(header->nrows, header->ncols) > (uint64_t)1 << 32;
}
static uint64_t entry_size(const Header *header) {
    return 2 * index_size(needs_long_indices(header)) + header->value_size;
}

static uint32_t checksum_of(const unsigned char *bytes, size_t size) {
    const size_t skipped = offsetof(Header, type_code);
    return (uint32_t)crc32_z(0, bytes + skipped, size - skipped);
}

static GrB_Info describe(Scope *scope, Container *A, Header *header, GrB_Index *size) {
    REQUIRE(size, "the size");
    GrB_Index count;
    TRY(container_nvals(scope, A, &count));
    const Entries *shape = &A->shape;
    *header = (Header){"", VERSION, 0, code_of_type(shape->type), shape->type->size, shape->nrows, shape->ncols, count};
    memcpy(header->magic, magic, sizeof magic);
    *size = sizeof *header + count * entry_size(header);
    return GrB_SUCCESS;
}

GrB_Info serialize(Scope *scope, unsigned char *bytes, GrB_Index *size, Container *A) {
    REQUIRE(bytes, "the buffer");
    REQUIRE(size, "the size");
    Header header;
    GrB_Index needed;
    Store *store;
    TRY(describe(scope, A, &header, &needed));
    if (needed > *size)
        return FAIL(GrB_INSUFFICIENT_SPACE, "%" PRIu64 " bytes are needed, and there is room for %" PRIu64, needed,
                    *size);
    TRY(container_read(scope, A, &store));
    Entries e = store->entries;
    TRY(convert_layout(scope, &e, LAYOUT_COO));
    TRY(convert_width(scope, &e, needs_long_indices(&header)));
    const size_t index_bytes = e.count * index_size(e.wide);
    TRY(buffer_read(e.rows, 0, bytes + sizeof header, index_bytes));
    TRY(buffer_read(e.cols, 0, bytes + sizeof header + index_bytes, index_bytes));
    TRY(download_values(scope, &e, e.type, bytes + sizeof header + 2 * index_bytes));
    memcpy(bytes, &header, sizeof header);
    header.checksum = checksum_of(bytes, needed);
    memcpy(bytes, &header, sizeof header);
    *size = needed;
    return GrB_SUCCESS;
}

#define DAMAGED(...) FAIL(GrB_INVALID_OBJECT, "the serialised matrix is damaged: " __VA_ARGS__)

static GrB_Info read_header(const unsigned char *bytes, GrB_Index size, Header *header) {
    REQUIRE(bytes, "the buffer");
    if (size < sizeof *header || memcmp(bytes, magic, sizeof magic) != 0)
        return FAIL(GrB_INVALID_OBJECT, "the bytes are not a matrix that clGraphBLAS has serialised");
    memcpy(header, bytes, sizeof *header);
    if (header->version != VERSION)
        return FAIL(GrB_INVALID_OBJECT,
                    "the serialised matrix has version %" PRIu32 ", and this library reads version %d; use a newer one",
                    header->version, VERSION);
    const GrB_Type type = header->type_code <= UINT32_MAX ? type_of_code((uint32_t)header->type_code) : NULL;
    if (type ? header->value_size != type->size : header->type_code != GrB_UDT_CODE || header->value_size > UINT32_MAX)
        return DAMAGED("it has no valid type");
    if (larger(header->nrows, header->ncols) > GrB_INDEX_MAX + 1) return DAMAGED("a dimension is over 2^60");
    if (header->count > (size - sizeof *header) / entry_size(header))
        return DAMAGED("%" PRIu64 " bytes are too few for its %" PRIu64 " entries", size, header->count);
    if (header->checksum != checksum_of(bytes, sizeof *header + header->count * entry_size(header)))
        return DAMAGED("its checksum differs");
    return GrB_SUCCESS;
}

static GrB_Info resolve_type(const Header *header, GrB_Type *type) {
    const GrB_Type stored = type_of_code((uint32_t)header->type_code);
    if (!*type) *type = stored;
    if (*type && code_of_type(*type) == header->type_code && (*type)->size == header->value_size) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "the serialised matrix holds %s, of %" PRIu64 " bytes; pass that type",
                stored ? stored->name : "a user-defined type", header->value_size);
}

GrB_Info describe_serialized(const unsigned char *bytes, GrB_Index size, GrB_Type *type, GrB_Index *length) {
    Header header;
    TRY(read_header(bytes, size, &header));
    *type = type_of_code((uint32_t)header.type_code);
    *length = sizeof header + header.count * entry_size(&header);
    return GrB_SUCCESS;
}

GrB_Info deserialize(Scope *scope, Entries *matrix, GrB_Type type, const unsigned char *bytes, GrB_Index size) {
    Header header;
    TRY(read_header(bytes, size, &header));
    TRY(resolve_type(&header, &type));
    TRY(scope_use_current(scope));
    /* A bool passes through a cast, which leaves only 0 and 1. */
    Entries e = {type == &type_BOOL ? &type_UINT8 : type, LAYOUT_COO, header.nrows, header.ncols, header.count,
                 .wide = needs_long_indices(&header)};
    const size_t index = index_size(e.wide);
    const unsigned char *rows = bytes + sizeof header;
    TRY(buffer_from_host(scope, rows, e.count, index, &e.rows));
    TRY(buffer_from_host(scope, rows + e.count * index, e.count, index, &e.cols));
    TRY(buffer_from_host(scope, rows + 2 * e.count * index, e.count, type->size, &e.values));
    TRY(convert_width(scope, &e, true));
    const GrB_Info info = build_entries(scope, &e, NULL, type);
    if (info == GrB_INDEX_OUT_OF_BOUNDS || info == GrB_INVALID_VALUE)
        return DAMAGED("its indices are not those of a matrix");
    *matrix = e;
    return info;
}

static GrB_Info deserialize_matrix(Scope *scope, Container **A, GrB_Type type, const void *bytes, GrB_Index size) {
    REQUIRE(A, "the output");
    *A = NULL;
    Entries e;
    TRY(deserialize(scope, &e, type, bytes, size));
    return container_from(scope, &e, A);
}

GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A) {
    Header header;
    RETURN_SCOPED(NULL, describe(&scope, CONTAINER(A), &header, size));
}

GrB_Info GrB_Matrix_serialize(void *bytes, GrB_Index *size, GrB_Matrix A) {
    RETURN_SCOPED(NULL, serialize(&scope, bytes, size, CONTAINER(A)));
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *bytes, GrB_Index size) {
    RETURN_SCOPED(NULL, deserialize_matrix(&scope, (Container **)A, type, bytes, size));
}
