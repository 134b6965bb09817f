#include "io/number.h"
#include "runtime/replacement.h"
#include "runtime/system.h"
#include "storage/tuples.h"

#include <float.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { PIECE_ENTRIES = 1 << 16 };

/* The entries are formatted in pieces, a round of pieces side by side, and each round is then written in order. */
typedef struct {
    GrB_Type type;
    bool is_pattern;
    GrB_Index count, *rows, *cols;
    char *values;
    GrB_Index round_start;
    size_t piece_count;
    Text **pieces;
    atomic_size_t next_piece;
} Writing;

/* The fewest digits, from those that always survive, that read back as the same value. */
static void append_real(Text *text, double value, bool single) {
    char digits[32];
    for (int precision = single ? FLT_DIG : DBL_DIG;; precision++) {
        snprintf(digits, sizeof digits, " %.*g", precision, value);
        const char *cursor = digits + 1;
        double back = 0;
        parse_real(&cursor, &back);
        if (precision == DBL_DECIMAL_DIG || (single ? (float)back == (float)value : back == value)) break;
    }
    text_join(text, digits, NULL);
}

static void append_number(Text *text, GrB_Type type, const void *number) {
    const GrB_Type widest = type->class == CLASS_FLOAT    ? &type_FP64
                            : type->class == CLASS_SIGNED ? &type_INT64
                                                          : &type_UINT64;
    BuiltinValue value;
    cast_value(widest, &value, type, number);
    if (type->class == CLASS_FLOAT)
        append_real(text, value.real, type == &type_FP32);
    else if (type->class == CLASS_SIGNED)
        text_printf(text, " %" PRId64, (int64_t)value.integer);
    else
        text_printf(text, " %" PRIu64, value.integer);
}

static void append_entry(Text *text, const Writing *writing, GrB_Index k) {
    const char *value = writing->values + k * writing->type->size;
    text_printf(text, "%" PRIu64 " %" PRIu64, writing->rows[k] + 1, writing->cols[k] + 1);
    if (writing->type->class >= CLASS_COMPLEX) {
        append_number(text, &type_FP64, value);
        append_number(text, &type_FP64, value + offsetof(clgb_Complex, im));
    } else if (!writing->is_pattern) {
        append_number(text, writing->type, value);
    }
    text_append(text, "\n", 1);
}

static void format_pieces(void *job) {
    Writing *writing = job;
    for (size_t piece; (piece = atomic_fetch_add(&writing->next_piece, 1)) < writing->piece_count;) {
        const GrB_Index first = writing->round_start + piece * PIECE_ENTRIES;
        writing->pieces[piece]->length = 0;
        for (GrB_Index k = first; k < first + PIECE_ENTRIES && k < writing->count; k++)
            append_entry(writing->pieces[piece], writing, k);
    }
}

static GrB_Info write_entries(Writing *writing, const Entries *shape, gzFile file, const char *path) {
    const char *field = writing->is_pattern                     ? "pattern"
                        : writing->type->class >= CLASS_COMPLEX ? "complex"
                        : writing->type->class == CLASS_FLOAT   ? "real"
                                                                : "integer";
    if (gzprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", field,
                 shape->nrows, shape->ncols, writing->count) <= 0)
        return cannot_write(path);
    for (; writing->round_start < writing->count; writing->round_start += writing->piece_count * PIECE_ENTRIES) {
        atomic_store(&writing->next_piece, 0);
        TRY(run_on_threads(writing->piece_count, format_pieces, writing));
        for (size_t piece = 0; piece < writing->piece_count; piece++) {
            const Text *text = writing->pieces[piece];
            TRY(text_check(text));
            if (gzfwrite(text->data, 1, text->length, file) != text->length) return cannot_write(path);
        }
    }
    return GrB_SUCCESS;
}

static GrB_Info download(Scope *scope, Container *A, Writing *writing) {
    writing->type = A->shape.type->class == CLASS_COMPLEX ? &type_FC64 : A->shape.type;
    if (writing->type != &type_COMPLEX)
        TRY(check_cast(&type_FP64, writing->type, "the matrix, which Matrix Market stores as numbers,"));
    TRY(container_nvals(scope, A, &writing->count));
    writing->rows = scope_array(scope, writing->count, sizeof(GrB_Index));
    writing->cols = scope_array(scope, writing->count, sizeof(GrB_Index));
    writing->values = scope_array(scope, writing->count, writing->type->size);
    const size_t pieces = divide_up(writing->count, PIECE_ENTRIES);
    writing->piece_count = smaller(pieces, system_threads());
    writing->pieces = scope_array(scope, writing->piece_count, sizeof(Text *));
    if (!writing->rows || !writing->cols || !writing->values || !writing->pieces) return GrB_OUT_OF_MEMORY;
    for (size_t piece = 0; piece < writing->piece_count; piece++) TRY(text_new(scope, &writing->pieces[piece]));
    TRY(tuples_extract(scope, A, false, writing->rows, writing->cols, writing->type, writing->values, &writing->count));
    writing->is_pattern = writing->type == &type_BOOL && !memchr(writing->values, false, writing->count);
    return GrB_SUCCESS;
}

static GrB_Info market_write(Scope *scope, Container *A, const char *path) {
    REQUIRE(path, "the path");
    Writing writing = {0};
    Replacement *replacement;
    TRY(container_use(scope, A, "the matrix"));
    TRY(download(scope, A, &writing));
    TRY(replacement_open(scope, path, &replacement));

    const char *extension = strrchr(path, '.');
    const int descriptor = dup(replacement->descriptor); /* zlib closes the one it is given */
    gzFile file = gzdopen(descriptor, extension && strcmp(extension, ".gz") == 0 ? "wb1" : "wbT");
    if (!file) {
        const GrB_Info info = cannot_write(path);
        if (descriptor >= 0) close(descriptor);
        return info;
    }
    const GrB_Info info = write_entries(&writing, &A->shape, file, path);
    const bool closed = gzclose(file) == Z_OK;
    TRY(info);
    return closed ? replacement_commit(replacement, true) : cannot_write(path);
}

GrB_Info clgb_Matrix_write(GrB_Matrix A, const char *path) {
    RETURN_SCOPED(NULL, market_write(&scope, CONTAINER(A), path));
}
