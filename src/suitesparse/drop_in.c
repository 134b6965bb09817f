/* What the macros of SuiteSparse's header call, in programs that were built against it. Only libgraphblas has these. */
#include <GraphBLAS.h>

#pragma GCC visibility push(default)

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GxB_Format_Value format, GrB_Descriptor desc) {
    if (format == GxB_NO_FORMAT) return GxB_Matrix_Iterator_attach(iterator, A, desc);
    return format == GxB_BY_ROW ? GxB_rowIterator_attach(iterator, A, desc) : GxB_colIterator_attach(iterator, A, desc);
}

/* It serves for columns too. */
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_listed) {
    return among_listed ? GxB_rowIterator_kseek(iterator, line) : GxB_rowIterator_seekRow(iterator, line);
}

/* These two pass over the gaps of a bitmap. No iterator here has gaps, so each is where it should be. */

GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator) {
    return iterator->p < iterator->pend ? GrB_SUCCESS : GrB_NO_VALUE;
}

GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator, GrB_Index unused) {
    (void)unused;
    return iterator->p < iterator->pmax ? GrB_SUCCESS : GxB_EXHAUSTED;
}

#pragma GCC visibility pop
