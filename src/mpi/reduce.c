/* Each rank folds what it has. Then every rank folds those results, in the order of the ranks, so all get the same
 * bits. */
#include "mpi/matrix.h"

#include <string.h>

/* `own` has this rank's result, if it has one. */
static GrB_Info fold_results(Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Scalar own,
                             clgb_Team team) {
    GrB_Type type;
    GrB_Index count;
    GrB_Vector results;
    TRY(GxB_Scalar_type(&type, own));
    const size_t size = size_of(type);
    const size_t record = size + 1; /* the last byte says whether there is a value */
    char *records = new_array(w, (size_t)team->size + 1, record);
    if (!records) return GrB_OUT_OF_MEMORY;
    TRY(GrB_Scalar_nvals(&count, own));
    if (count) TRY(download_scalar(own, records));
    records[size] = (char)count;
    TRY(agree(team));
    TRY_MPI(MPI_Allgather(records, (int)record, MPI_BYTE, records + record, (int)record, MPI_BYTE, team->comm));
    count = 0;
    for (size_t place = 1; place <= (size_t)team->size; place++)
        if (records[place * record + size]) memcpy(records + count++ * size, records + place * record, size);
    TRY(new_vector_of(w, type, count, NULL, records, count, &results));
    return GrB_reduce(s, accum, monoid, results, NULL);
}

static GrB_Info new_result(Workspace *w, GrB_Monoid monoid, GrB_Scalar *own) {
    GrB_BinaryOp op;
    GrB_Type type;
    TRY(monoid_parts(monoid, &op, &type));
    return new_scalar(w, type, own);
}

static GrB_Info reduce_vector(Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                              clgb_Team team) {
    GrB_Scalar own;
    if (team->size == 1) return GrB_reduce(s, accum, monoid, u, NULL);
    TRY(new_result(w, monoid, &own));
    TRY(GrB_reduce(own, NULL, monoid, u, NULL));
    return fold_results(w, s, accum, monoid, own, team);
}

static GrB_Info reduce_matrix(Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, clgb_DMatrix A) {
    GrB_Scalar own;
    GrB_Matrix block;
    TRY(new_result(w, monoid, &own));
    TRY(new_block(w, A, &block));
    TRY(GrB_reduce(own, NULL, monoid, block, NULL));
    return fold_results(w, s, accum, monoid, own, A->team);
}

GrB_Info clgb_DVector_reduce(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, clgb_Team team) {
    RETURN_AGREED(team, reduce_vector(&w, s, accum, monoid, u, team), 0);
}

GrB_Info clgb_DMatrix_reduce(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, clgb_DMatrix A) {
    RETURN_AGREED(TEAM_OF(A), reduce_matrix(&w, s, accum, monoid, A), 0);
}
