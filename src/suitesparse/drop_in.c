/* What only libgraphblas has: SuiteSparse's habits, and those of its internal names that programs link. */
#include "algebra/operator.h"
#include "runtime/copiers.h"

/* What GCC compiles a parallel region to, which LLVM's runtime has too. They are null unless the program has OpenMP. */
__attribute__((weak)) void GOMP_parallel(void (*work)(void *), void *argument, unsigned threads, unsigned flags);
__attribute__((weak)) int omp_get_max_threads(void);
__attribute__((weak)) int omp_in_parallel(void);

static bool run_on_openmp(void (*work)(void *), void *argument) {
    if (omp_in_parallel() || omp_get_max_threads() <= MOST_COPIERS / 2) return false;
    GOMP_parallel(work, argument, 0, 0);
    return true;
}

__attribute__((constructor)) static void pass_as_suitesparse(void) {
    passes_as_suitesparse = true;
    if (GOMP_parallel && omp_get_max_threads && omp_in_parallel) program_threads = run_on_openmp;
    ((Operator *)GrB_DIAGINDEX_INT32)->formula = ((Operator *)GrB_DIAGINDEX_INT64)->formula = &formula_DIAGINDEX_LESS;
}

#pragma GCC visibility push(default)

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GxB_Format_Value format, GrB_Descriptor desc) {
    if (format == GxB_NO_FORMAT) return GxB_Matrix_Iterator_attach(iterator, A, desc);
    return format == GxB_BY_ROW ? GxB_rowIterator_attach(iterator, A, desc) : GxB_colIterator_attach(iterator, A, desc);
}

/* It serves for columns too. */
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_listed) {
    return among_listed ? GxB_rowIterator_kseek(iterator, line) : GxB_rowIterator_seekRow(iterator, line);
}

/* These two pass over the gaps of a bitmap. */

GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator) {
    iterator->p--;
    return GxB_rowIterator_nextCol(iterator);
}

GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator, GrB_Index unused) {
    (void)unused;
    return GxB_Vector_Iterator_seek(iterator, (GrB_Index)iterator->p);
}

/* LAGraph's tests use it to start the library again. */
void GB_Global_GrB_init_called_set(bool called) {
    if (!called) (void)GrB_finalize();
}

#pragma GCC visibility pop
