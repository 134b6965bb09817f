/* GxB_fprint: an object in words, for people. */
#include "algebra/descriptor.h"
#include "io/fields/field.h"
#include "runtime/replacement.h"
#include "storage/convert.h"
#include "storage/scalar.h"
#include "storage/tuples.h"

enum { SHORT_LIST = 30 };

static void print_value(FILE *file, GrB_Type type, const unsigned char *value, bool exact) {
    BuiltinValue cast;
    if (type == &type_COMPLEX || type->class == CLASS_COMPLEX) {
        clgb_Complex z;
        cast_value(&type_FC64, &z, type == &type_COMPLEX ? &type_FC64 : type, value);
        fprintf(file, "%.*g%+.*gi", exact ? 17 : 6, z.re, exact ? 17 : 6, z.im);
    } else if (type->class == CLASS_USER) {
        for (size_t k = 0; k < type->size; k++) fprintf(file, "%02x", value[k]);
    } else if (type->class == CLASS_FLOAT) {
        cast_value(&type_FP64, &cast.real, type, value);
        fprintf(file, "%.*g", !exact ? 6 : type == &type_FP32 ? 9 : 17, cast.real);
    } else {
        cast_value(&type_UINT64, &cast.integer, type, value);
        const bool negative = type->class == CLASS_SIGNED && cast.integer > INT64_MAX;
        fprintf(file, "%s%" PRIu64, negative ? "-" : "", negative ? 0 - cast.integer : cast.integer);
    }
    fputc('\n', file);
}

static GrB_Info print_entries(Scope *scope, FILE *file, Container *container, GxB_Print_Level level) {
    static const char *const layouts[] = {"CSR", "COO", "sparse", "bitmap", "full", "bitmap", "full"};
    GrB_Index count;
    Store *store;
    TRY(container_nvals(scope, container, &count));
    TRY(container_read_stored(scope, container, &store));
    Entries e = store->entries;
    if (!is_vector(&e)) fprintf(file, "%" PRIu64 " x ", e.nrows);
    fprintf(file, "%" PRIu64 ", %s, %" PRIu64 " entries\n", e.ncols, layouts[e.layout], count);
    if (level == GxB_SUMMARY || count == 0) return GrB_SUCCESS;

    const GrB_Index shown = level == GxB_SHORT || level == GxB_SHORT_VERBOSE ? smaller(count, SHORT_LIST) : count;
    if (e.layout == LAYOUT_FULL) e.count = shown;
    TRY(convert_to_list(scope, &e, false));
    e.count = shown;
    GrB_Index *rows = scope_array(scope, shown, sizeof *rows);
    GrB_Index *cols = scope_array(scope, shown, sizeof *cols);
    unsigned char *values = scope_array(scope, shown, e.type->size);
    if (!rows || !cols || !values) return GrB_OUT_OF_MEMORY;
    if (e.rows) TRY(download_indices(scope, &e, e.rows, shown, rows));
    TRY(download_indices(scope, &e, e.cols, shown, cols));
    TRY(download_values(scope, &e, e.type, values));
    const GrB_Index first = first_printed_index();
    for (GrB_Index k = 0; k < shown; k++) {
        fprintf(file, "    (");
        if (e.rows) fprintf(file, "%" PRIu64 ", ", rows[k] + first);
        fprintf(file, "%" PRIu64 ") ", cols[k] + first);
        print_value(file, e.type, values + k * e.type->size, level >= GxB_SHORT_VERBOSE);
    }
    if (shown < count) fprintf(file, "    ...\n");
    return GrB_SUCCESS;
}

static GrB_Info print_scalar(FILE *file, GrB_Scalar scalar, GxB_Print_Level level) {
    TRY(scalar_fetch(scalar));
    if (scalar->has_value)
        print_value(file, scalar->type, (const unsigned char *)scalar->value, level >= GxB_SHORT_VERBOSE);
    else
        fprintf(file, "no value\n");
    return GrB_SUCCESS;
}

static GrB_Info print(Scope *scope, Subject subject, const char *kind, const char *label, GxB_Print_Level level,
                      FILE *file) {
    REQUIRE(subject.object, "the object");
    if (level <= GxB_SILENT) return GrB_SUCCESS;
    const char *name = subject.object->name;
    fprintf(file, "%s: %s%s%s, ", label ? label : "", kind, name ? " " : "", name ? name : "");
    if (subject.type) fprintf(file, "%s, ", subject.type->name);
    if (subject.op)
        fprintf(file, "%s from %s and %s, on the %s\n", subject.op->ztype->name, subject.op->xtype->name,
                subject.op->ytype->name, subject.runs_on_host ? "host" : "device");
    if (subject.type && subject.kind == KIND_Type) fprintf(file, "%zu bytes\n", subject.type->size);
    if (subject.kind == KIND_Descriptor) {
        const Options o = options_of((GrB_Descriptor)subject.object);
        fprintf(file, "replace %d, structure %d, complement %d, transpose %d and %d\n", o.replace, o.structural,
                o.complement, o.transpose_first, o.transpose_second);
    }
    if (subject.kind == KIND_SelectOp || subject.kind == KIND_Context) fputc('\n', file);
    if (subject.object->rank == RANK_SCALAR) TRY(print_scalar(file, (GrB_Scalar)subject.object, level));
    if (subject.object->rank > RANK_SCALAR) TRY(print_entries(scope, file, (Container *)subject.object, level));
    return fflush(file) == 0 && !ferror(file) ? GrB_SUCCESS : cannot_write("to the stream");
}

#define PRINT(P, Kind)                                                                                                 \
    GrB_Info GxB_##Kind##_fprint(P##_##Kind object, const char *label, GxB_Print_Level level, FILE *file) {            \
        RETURN_SCOPED(NULL,                                                                                            \
                      print(&scope, subject_of(KIND_##Kind, object), #Kind, label, level, file ? file : stdout));      \
    }
CLGB_OBJECT_KINDS(PRINT, GrB)
PRINT(GxB, IndexBinaryOp)
PRINT(GxB, SelectOp)
PRINT(GxB, Context)
