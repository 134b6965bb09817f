#include "io/compressed.h"

#include "primitives/array.h"
#include "primitives/findings.h"
#include "runtime/status.h"
#include "storage/convert.h"
#include "storage/transpose.h"
#include "storage/tuples.h"

#include "kernel_sources.h"

GrB_Info check_format(GrB_Format format) {
    if (format == GrB_CSR_FORMAT || format == GrB_CSC_FORMAT || format == GrB_COO_FORMAT) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "%d is not a GrB_Format", (int)format);
}

GrB_Info take_index_type(GrB_Type index, Entries *e) {
    if (!is_integer(index) || index->size < sizeof(uint32_t))
        return FAIL(GrB_DOMAIN_MISMATCH, "the indices have type %s, and must be integers of 32 or 64 bits",
                    index->name);
    e->wide = index->size == sizeof(uint64_t);
    if (e->wide || larger(larger(e->nrows, e->ncols), e->count) <= INT32_MAX) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "32-bit indices serve dimensions and counts below 2^31; give 64-bit ones");
}

GrB_Info check_csr(Scope *scope, const Entries *e, bool *in_order) {
    Program *program;
    Buffer *answer;
    Status status;
    const uint64_t tiles = tiles_of(larger(e->nrows + 1, e->count));
    TRY(program_for_width(scope, kernel_io_check_csr, e->wide, &program));
    TRY(status_new(scope, 1, &answer));
    TRY(launch(scope, program, "check_csr", tiles,
               ARGS(IDX(e->nrows), IDX(e->ncols), IDX(e->count), BUF(e->offsets), BUF(e->cols), BUF(answer))));
    TRY(status_read(answer, &status));
    if (status.flags & BAD_OFFSETS)
        return FAIL(GrB_INVALID_VALUE, "the offsets must start at 0, never fall, and end at nvals, which is %" PRIu64,
                    e->count);
    if (status.flags & BAD_COLUMN)
        return FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                    "an index is outside the %" PRIu64 " columns (in CSC, rows), which count from 0", e->ncols);
    *in_order = !(status.flags & BAD_ORDER);
    return GrB_SUCCESS;
}

GrB_Info accept_compressed(Scope *scope, Entries *e, bool by_col, const Operator *dup) {
    const Entries shape = *e;
    bool in_order;
    if (by_col) e->nrows = shape.ncols, e->ncols = shape.nrows;
    TRY(check_csr(scope, e, &in_order));
    if (in_order && !by_col) return GrB_SUCCESS;
    TRY(convert_layout(scope, e, LAYOUT_COO));
    if (by_col)
        *e = (Entries){e->type, LAYOUT_COO,      shape.nrows,     shape.ncols,        e->count,
                       e->wide, .rows = e->cols, .cols = e->rows, .values = e->values};
    return build_entries(scope, e, dup, shape.type);
}

GrB_Info download_arrays(Scope *scope, Container *A, const clgb_Arrays *arrays) {
    const bool wide = arrays->index_type->size == sizeof(uint64_t);
    Store *store;
    TRY(container_read(scope, A, &store));
    if (arrays->format == GrB_CSC_FORMAT) TRY(store_transpose(scope, &store));
    Entries e = store->entries;
    TRY(convert_layout(scope, &e, arrays->format == GrB_COO_FORMAT ? LAYOUT_COO : LAYOUT_CSR));
    TRY(download_in_width(scope, &e, e.offsets ? e.offsets : e.rows, e.offsets ? e.nrows + 1 : e.count, wide,
                          arrays->indptr));
    TRY(download_in_width(scope, &e, e.cols, e.count, wide, arrays->indices));
    return download_values(scope, &e, arrays->type, arrays->values);
}
