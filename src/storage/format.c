#include "storage/format.h"

#include "storage/convert.h"

Layout matrix_layout_for(GrB_Index nrows, GrB_Index count) {
    return count > 0 && nrows / CSR_ROWS_PER_ENTRY <= count + CSR_FREE_ROWS / CSR_ROWS_PER_ENTRY ? LAYOUT_CSR
                                                                                                 : LAYOUT_COO;
}

bool suits_dense(const Entries *matrix, uint64_t count, uint64_t one_in) {
    uint64_t positions;
    return !__builtin_mul_overflow(matrix->nrows, matrix->ncols, &positions) && positions >= SMALLEST_DENSE_MATRIX &&
           positions <= GrB_INDEX_MAX + 1 && count > positions / one_in;
}

Layout layout_for(const Entries *e, clgb_Format format) {
    switch (format) {
    case CLGB_CSR: return LAYOUT_CSR;
    case CLGB_COO: return LAYOUT_COO;
    case CLGB_SPARSE: return LAYOUT_SPARSE;
    case CLGB_DENSE: return LAYOUT_BITMAP;
    default:
        if (!is_vector(e))
            return suits_dense(e, e->count, is_dense_matrix(e) ? SPARSE_BELOW : DENSE_MATRIX_FROM)
                       ? LAYOUT_BITMAP
                       : matrix_layout_for(e->nrows, e->count);
        return e->count > e->ncols / (is_dense(e) ? SPARSE_BELOW : DENSE_FROM) ? LAYOUT_BITMAP : LAYOUT_SPARSE;
    }
}

GrB_Info count_for_format(Scope *scope, Entries *e, clgb_Format format) {
    if (e->count != COUNT_UNKNOWN) return GrB_SUCCESS;
    Selection present;
    TRY(select_flagged(scope, e->wide, e->present, slot_count(e), &present));
    e->count = present.count;
    return layout_for(e, format) == LAYOUT_SPARSE ? list_present(scope, &present, e) : GrB_SUCCESS;
}

GrB_Info count_entries(Scope *scope, Entries *e) { return count_for_format(scope, e, CLGB_DENSE); }

static GrB_Info conform_to(Scope *scope, Entries *e, Layout layout) {
    if (e->count == 0) *e = no_entries(e, e->type);
    TRY(convert_layout(scope, e, layout));
    return convert_width(scope, e, needs_wide(scope, larger(larger(e->nrows, e->ncols), slot_count(e))));
}

GrB_Info conform(Scope *scope, Entries *e, clgb_Format format) {
    if (format == CLGB_DENSE && e->ncols && e->nrows > (GrB_INDEX_MAX + 1) / e->ncols)
        return FAIL(GrB_OUT_OF_MEMORY, "a %" PRIu64 " x %" PRIu64 " matrix has too many positions to be dense",
                    e->nrows, e->ncols);
    if (is_dense_matrix(e) && layout_for(e, format) != LAYOUT_BITMAP) TRY(count_entries(scope, e));
    return conform_to(scope, e, layout_for(e, format));
}

GrB_Info conform_sparse(Scope *scope, Entries *e) {
    if (e->count == COUNT_UNKNOWN) {
        const Entries like = *e;
        TRY(flatten(scope, e));
        TRY(count_for_format(scope, e, CLGB_SPARSE));
        TRY(unflatten(scope, e, &like));
    }
    return conform_to(scope, e, is_vector(e) ? LAYOUT_SPARSE : matrix_layout_for(e->nrows, e->count));
}
