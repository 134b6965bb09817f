/* Import and export of a matrix as arrays in CSR, CSC or COO. For COO, `indptr` holds the rows. */
#include "io/compressed.h"
#include "storage/tuples.h"

typedef struct {
    GrB_Index indptr, indices, values;
} Lengths;

/* These calls cast nothing. */
static GrB_Info check_same_type(GrB_Type given, GrB_Type stored) {
    TRY(resolve_value_type(&given, stored));
    if (given == stored) return GrB_SUCCESS;
    return FAIL(GrB_DOMAIN_MISMATCH, "the array of values has type %s, and the matrix %s", given->name, stored->name);
}

/* The last offset says how much of the other arrays to read. */
static GrB_Info check_offsets(const GrB_Index *indptr, GrB_Index lines, Lengths lengths) {
    if (lengths.indptr <= lines)
        return FAIL(GrB_INVALID_VALUE, "indptr has %" PRIu64 " items, and needs %" PRIu64, lengths.indptr, lines + 1);
    if (indptr[0] != 0) return FAIL(GrB_INVALID_VALUE, "indptr starts at %" PRIu64 ", not at 0", indptr[0]);
    for (GrB_Index k = 0; k < lines; k++)
        if (indptr[k + 1] < indptr[k])
            return FAIL(GrB_INVALID_VALUE, "indptr falls from %" PRIu64 " to %" PRIu64 " at item %" PRIu64, indptr[k],
                        indptr[k + 1], k + 1);
    if (indptr[lines] <= smaller(lengths.indices, lengths.values)) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE,
                "indptr ends at %" PRIu64 ", but there are %" PRIu64 " indices and %" PRIu64 " values", indptr[lines],
                lengths.indices, lengths.values);
}

/* `e` comes in as the shape. The arrays are in `tuples`, with indptr as its rows. */
static GrB_Info import_entries(Scope *scope, HostTuples tuples, Lengths lengths, GrB_Format format, Entries *e) {
    const Entries shape = *e;
    if (format == GrB_COO_FORMAT) {
        if (lengths.indptr != lengths.values || lengths.indices != lengths.values)
            return FAIL(GrB_INVALID_VALUE, "in COO, the three arrays must have one length");
        return build_from_host(scope, &tuples, NULL, &shape, e);
    }
    const GrB_Index lines = format == GrB_CSR_FORMAT ? shape.nrows : shape.ncols;
    TRY(check_offsets(tuples.rows, lines, lengths));
    *e = (Entries){shape.type,  LAYOUT_CSR,         shape.nrows,
                   shape.ncols, tuples.rows[lines], .wide = needs_wide(scope, larger(shape.nrows, shape.ncols))};
    const HostIndices indices[] = {{tuples.rows, lines + 1, &e->offsets}, {tuples.cols, e->count, &e->cols}};
    TRY(indices_from_host(scope, indices, 2, &e->wide));
    TRY(buffer_from_host(scope, tuples.values, e->count, e->type->size, &e->values));
    return accept_compressed(scope, e, format == GrB_CSC_FORMAT, NULL);
}

static GrB_Info import_matrix(Scope *scope, Container **A, Entries shape, HostTuples tuples, Lengths lengths,
                              GrB_Format format) {
    REQUIRE(A, "the output");
    *A = NULL;
    REQUIRE(shape.type, "the type");
    REQUIRE(tuples.rows && tuples.cols && tuples.values, "an array");
    TRY(check_shape(shape.nrows, shape.ncols));
    TRY(check_same_type(tuples.type, shape.type));
    TRY(check_format(format));
    TRY(scope_use_current(scope));
    tuples.type = shape.type;
    shape.wide = true;
    const GrB_Info info = import_entries(scope, tuples, lengths, format, &shape);
    if (info == GrB_INDEX_OUT_OF_BOUNDS && passes_as_suitesparse && format != GrB_COO_FORMAT) return GrB_INVALID_OBJECT;
    TRY(info);
    return container_from(scope, &shape, A);
}

static GrB_Info export_size(Scope *scope, GrB_Index *n_indptr, GrB_Index *n_indices, GrB_Index *n_values,
                            GrB_Format format, Container *A) {
    REQUIRE(n_indptr && n_indices && n_values, "a length");
    TRY(check_format(format));
    TRY(container_nvals(scope, A, n_values));
    *n_indices = *n_values;
    *n_indptr = format == GrB_COO_FORMAT ? *n_values : 1 + (format == GrB_CSR_FORMAT ? A->shape.nrows : A->shape.ncols);
    return GrB_SUCCESS;
}

static GrB_Info export_matrix(Scope *scope, GrB_Index *indptr, GrB_Index *indices, GrB_Type type, void *values,
                              GrB_Index *n_indptr, GrB_Index *n_indices, GrB_Index *n_values, GrB_Format format,
                              Container *A) {
    REQUIRE(indptr && indices && values, "an array");
    REQUIRE(n_indptr && n_indices && n_values, "a length");
    Lengths needed;
    TRY(export_size(scope, &needed.indptr, &needed.indices, &needed.values, format, A));
    TRY(check_same_type(type, A->shape.type));
    if (needed.indptr > *n_indptr || needed.indices > *n_indices || needed.values > *n_values)
        return FAIL(GrB_INSUFFICIENT_SPACE,
                    "indptr needs room for %" PRIu64 " items, and the other arrays for %" PRIu64, needed.indptr,
                    needed.values);
    TRY(download_arrays(
        scope, A,
        &(clgb_Arrays){A->shape.type, GrB_UINT64, format, .indptr = indptr, .indices = indices, .values = values}));
    *n_indptr = needed.indptr;
    *n_indices = *n_values = needed.values;
    return GrB_SUCCESS;
}

static GrB_Info export_hint(Scope *scope, GrB_Format *hint, Container *A) {
    REQUIRE(hint, "the output");
    clgb_Format format;
    TRY(container_get_format(scope, A, &format));
    *hint = format == CLGB_COO ? GrB_COO_FORMAT : GrB_CSR_FORMAT;
    return GrB_SUCCESS;
}

GrB_Info GrB_Matrix_exportHint(GrB_Format *hint, GrB_Matrix A) {
    RETURN_SCOPED(NULL, export_hint(&scope, hint, CONTAINER(A)));
}

GrB_Info GrB_Matrix_exportSize(GrB_Index *n_indptr, GrB_Index *n_indices, GrB_Index *n_values, GrB_Format format,
                               GrB_Matrix A) {
    RETURN_SCOPED(NULL, export_size(&scope, n_indptr, n_indices, n_values, format, CONTAINER(A)));
}

#define IMPORT_AND_EXPORT(P, T, ctype)                                                                                 \
    GrB_Info P##_Matrix_import_##T(GrB_Matrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols,                     \
                                   const GrB_Index *indptr, const GrB_Index *indices, const ctype *values,             \
                                   GrB_Index n_indptr, GrB_Index n_indices, GrB_Index n_values, GrB_Format format) {   \
        const HostTuples tuples = {indptr, indices, values, P##_##T, n_values, false};                                 \
        RETURN_SCOPED(NULL,                                                                                            \
                      import_matrix(&scope, (Container **)A, (Entries){type, LAYOUT_COO, nrows, ncols, .count = 0},    \
                                    tuples, (Lengths){n_indptr, n_indices, n_values}, format));                        \
    }                                                                                                                  \
    GrB_Info P##_Matrix_export_##T(GrB_Index *indptr, GrB_Index *indices, ctype *values, GrB_Index *n_indptr,          \
                                   GrB_Index *n_indices, GrB_Index *n_values, GrB_Format format, GrB_Matrix A) {       \
        RETURN_SCOPED(NULL, export_matrix(&scope, indptr, indices, P##_##T, values, n_indptr, n_indices, n_values,     \
                                          format, CONTAINER(A)));                                                      \
    }
CLGB_WITH_COMPLEX(CLGB_VALUE_TYPES, IMPORT_AND_EXPORT)
