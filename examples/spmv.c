/* Reads a Matrix Market file and finds the lightest entry of each row: min-first times a full vector. */
#include "check.h"

int main(int argc, char **argv) {
    GrB_Matrix A;
    GrB_Vector x;
    GrB_Vector lightest;
    GrB_Index nrows;
    GrB_Index ncols;
    check(GrB_init(GrB_NONBLOCKING));
    check(clgb_Matrix_read(&A, GrB_FP32, argc > 1 ? argv[1] : "datasets/samples/roads.mtx"));
    check(GrB_Matrix_nrows(&nrows, A));
    check(GrB_Matrix_ncols(&ncols, A));
    check(GrB_Vector_new(&x, GrB_FP32, ncols));
    check(GrB_Vector_new(&lightest, GrB_FP32, nrows));
    for (GrB_Index j = 0; j < ncols; j++) check(GrB_Vector_setElement(x, 1.0F, j));

    check(GrB_mxv(lightest, NULL, NULL, GrB_MIN_FIRST_SEMIRING_FP32, A, x, NULL));

    for (GrB_Index i = 0; i < nrows; i++) {
        float value;
        const GrB_Info found = GrB_Vector_extractElement(&value, lightest, i);
        check(found);
        if (found == GrB_SUCCESS) printf("row %" PRIu64 ": %g\n", i + 1, value);
    }
    GrB_free(&A);
    GrB_free(&x);
    GrB_free(&lightest);
    check(GrB_finalize());
    return 0;
}
