/* Matrices and graphs that are spread over MPI's ranks, each with its own device. Link clgraphblas_mpi.
 *
 * Every call is collective, unless it says otherwise: all ranks make it, in one order, with the same operators and
 * options. If it fails on any rank, then it fails on all, with one code and one message, which names that rank. A new
 * output is then NULL, and a vector that it was to write has unspecified entries.
 *
 * A rank's part of a vector is an ordinary GrB_Vector, which holds the next so many positions after the rank before. */
#ifndef CLGRAPHBLAS_MPI_H
#define CLGRAPHBLAS_MPI_H

#include "algorithms.h"
#include "clgraphblas_files.h"

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Teams ---- */

/* The ranks of a communicator. One thread at a time may use it, and it must outlive its matrices. */
typedef struct clgb_Team_opaque *clgb_Team;

/* It works on a duplicate of the communicator, and before GrB_init. */
GrB_Info clgb_Team_new(clgb_Team *team, MPI_Comm comm);
/* GrB_init, on the GPU that falls to this rank by its place among its machine's ranks. */
GrB_Info clgb_Team_init(clgb_Team team, GrB_Mode mode);
/* Frees the team, and sets the handle to NULL. */
GrB_Info clgb_Team_free(clgb_Team *team);

/* Between these two, a rank that meets an error of its own goes straight to the end. The others' next collective call
 * then fails, as does any after it, and the end gives every rank that error. Pairs may nest. */
void clgb_Team_begin(clgb_Team team);
/* Fails if any rank has gone to the end. It comes before the program's own communication between the two. */
GrB_Info clgb_Team_agree(clgb_Team team);
/* `info` is this rank's outcome, whose message is clgb_last_error(). */
GrB_Info clgb_Team_end(clgb_Team team, GrB_Info info);

typedef struct {
    int rank, ranks;
    uint64_t messages, bytes; /* of vectors' entries, that this rank has sent to others */
} clgb_TeamInfo;

/* Not collective. */
GrB_Info clgb_Team_describe(clgb_TeamInfo *info, clgb_Team team);

/* Writes the ranks' bytes in order, side by side, to a file that all can reach. It is replaced whole or not at all.
 * What clgb_File_is_stream accepts on rank 0, such as "-" for standard output, is written by that rank alone. */
GrB_Info clgb_Team_write(const char *path, const void *bytes, size_t length, clgb_Team team);
/* Removes the temporary file of a write that is under way. It is for a signal handler, and not collective. */
void clgb_Team_abandon_write(void);

/* ---- Matrices: a block of rows for each rank. They never change, so each operation makes a new one. ---- */

typedef struct clgb_DMatrix_opaque *clgb_DMatrix;

typedef struct {
    GrB_Type type;
    GrB_Index nrows, ncols, nvals; /* of the whole matrix */
    GrB_Index first_row, own_rows; /* this rank's rows, and its part of A u */
    GrB_Index first_col, own_cols; /* its part of u. In a square matrix these are the same */
} clgb_DMatrixInfo;

/* Any rank gives any tuples, as many as its device holds. `dup` combines repeats, in the order of the ranks. The rows
 * are dealt out so that the ranks have about as many entries. */
GrB_Info clgb_DMatrix_build(clgb_DMatrix *A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index *rows,
                            const GrB_Index *cols, const void *values, GrB_Index count, GrB_BinaryOp dup,
                            clgb_Team team);
/* The same, from the entries of an ordinary matrix on each rank, which has the whole one's dimensions. */
GrB_Info clgb_DMatrix_from_parts(clgb_DMatrix *A, GrB_Matrix part, GrB_BinaryOp dup, clgb_Team team);
/* A new ordinary matrix of the whole one's dimensions, with this rank's entries. Not collective. */
GrB_Info clgb_DMatrix_part(GrB_Matrix *part, clgb_DMatrix A);
/* Not collective. */
GrB_Info clgb_DMatrix_describe(clgb_DMatrixInfo *info, clgb_DMatrix A);
/* Frees the matrix, and sets the handle to NULL. */
GrB_Info clgb_DMatrix_free(clgb_DMatrix *A);

typedef struct {
    clgb_DMatrix A;
    GrB_Vector numbers; /* a part of a GrB_UINT64 vector of each row's vertex, in a division of its own; or NULL */
    bool is_signed, has_weights, is_undirected;
    char *notes;
} clgb_DGraph;

/* clgb_Graph_load, in which each rank parses its share of a sparse Matrix Market file or of an edge list of numbers; or
 * its own files of a folder, but for those whose names begin with . or _. */
GrB_Info clgb_DGraph_load(clgb_DGraph *graph, const clgb_GraphFile *file, clgb_Team team);
/* Frees all that it holds. Set `A` to NULL first to keep the matrix. */
GrB_Info clgb_DGraph_free(clgb_DGraph *graph);
/* Writes a Matrix Market file of integers or reals, as clgb_Team_write does. It is not gzipped, whatever its name. */
GrB_Info clgb_DMatrix_write(clgb_DMatrix A, const char *path);

/* GrB_mxv, on the parts of vectors. The first product makes the plan of what neighbours send each other. */
GrB_Info clgb_DMatrix_mxv(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, clgb_DMatrix A,
                          GrB_Vector u, GrB_Descriptor desc);
/* GrB_vxm, likewise. */
GrB_Info clgb_DMatrix_vxm(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u,
                          clgb_DMatrix A, GrB_Descriptor desc);
/* Folds each row; or with GrB_DESC_T0, each column. */
GrB_Info clgb_DMatrix_reduce_rows(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                                  clgb_DMatrix A, GrB_Descriptor desc);
/* Folds all entries. Every rank gets the same bits. */
GrB_Info clgb_DMatrix_reduce(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, clgb_DMatrix A);

/* In these, C has the operator's type, or else A's. Its rows are divided as A's, and a transpose's as A's columns. */

/* C = A' */
GrB_Info clgb_DMatrix_transpose(clgb_DMatrix *C, clgb_DMatrix A);
/* C<mask> = A B. The mask may be NULL. A rank holds only one other's rows of B at a time. */
GrB_Info clgb_DMatrix_mxm(clgb_DMatrix *C, clgb_DMatrix mask, GrB_Semiring semiring, clgb_DMatrix A, clgb_DMatrix B,
                          GrB_Descriptor desc);
/* GrB_eWiseAdd. B may be divided otherwise. */
GrB_Info clgb_DMatrix_eWiseAdd(clgb_DMatrix *C, GrB_BinaryOp op, clgb_DMatrix A, clgb_DMatrix B);
/* GrB_eWiseMult, likewise. */
GrB_Info clgb_DMatrix_eWiseMult(clgb_DMatrix *C, GrB_BinaryOp op, clgb_DMatrix A, clgb_DMatrix B);
/* GrB_apply */
GrB_Info clgb_DMatrix_apply(clgb_DMatrix *C, GrB_UnaryOp op, clgb_DMatrix A);
/* GrB_select. The operator sees positions in the whole matrix. */
GrB_Info clgb_DMatrix_select(clgb_DMatrix *C, GrB_IndexUnaryOp op, clgb_DMatrix A, GrB_Scalar s);

/* ---- Vectors. Element-wise calls are the ordinary ones, on the parts. ---- */

/* Folds all entries. Every rank gets the same bits. */
GrB_Info clgb_DVector_reduce(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, clgb_Team team);
/* out(i) = u(index(i)), where the indices are positions in the whole of u. */
GrB_Info clgb_DVector_gather(GrB_Vector out, GrB_Vector u, GrB_Vector index, clgb_Team team);
/* clgb_Vector_build_from, where the indices are positions in the whole of the output. */
GrB_Info clgb_DVector_build_from(GrB_Vector out, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                 clgb_Team team);

/* ---- The algorithms of algorithms.h. Vectors are parts, as the rows are, and vertices have their numbers in the
 * whole. ---- */

/* clgb_bfs */
GrB_Info clgb_DGraph_bfs(GrB_Vector *levels, GrB_Vector *parents, clgb_DMatrix A, GrB_Index source);
/* clgb_sssp_parents */
GrB_Info clgb_DGraph_sssp(GrB_Vector *distances, GrB_Vector *parents, clgb_DMatrix A, GrB_Index source);
/* clgb_pagerank_with */
GrB_Info clgb_DGraph_pagerank(GrB_Vector *ranks, clgb_DMatrix A, double damping, GrB_Vector personal,
                              clgb_Iteration *iteration);
/* clgb_wcc */
GrB_Info clgb_DGraph_wcc(GrB_Vector *components, clgb_DMatrix A);
/* clgb_triangles */
GrB_Info clgb_DGraph_triangles(uint64_t *count, clgb_DMatrix A);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
