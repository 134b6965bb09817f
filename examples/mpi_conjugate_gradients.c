/* Solves A x = b by conjugate gradients on all ranks. A is a symmetric, positive definite Matrix Market file, and b is
 * all ones. Only the product and the dot products differ from a program for one device. */
#include <clgraphblas_mpi.h>

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const GrB_Info tried = (call);                                                                                 \
        if (tried < GrB_SUCCESS) return tried;                                                                         \
    } while (0)

static const double tolerance = 1e-10;

typedef struct {
    clgb_Team team;
    clgb_DGraph file;
    GrB_Vector x, r, p, q, scratch;
    GrB_Scalar sum;
} Solver;

static GrB_Info dot(const Solver *s, GrB_Vector u, GrB_Vector v, double *result) {
    TRY(GrB_eWiseMult(s->scratch, NULL, NULL, GrB_TIMES_FP64, u, v, NULL));
    TRY(GrB_Scalar_setElement(s->sum, 0));
    TRY(clgb_DVector_reduce(s->sum, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, s->scratch, s->team));
    return GrB_Scalar_extractElement(result, s->sum);
}

/* y += a x */
static GrB_Info add_multiple(GrB_Vector y, double a, GrB_Vector x) {
    return GrB_apply(y, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, a, x, NULL);
}

static GrB_Info set_up(Solver *s, const char *path, clgb_DMatrixInfo *A) {
    TRY(clgb_Team_init(s->team, GrB_NONBLOCKING));
    TRY(clgb_DGraph_load(&s->file, &(clgb_GraphFile){.input.name = path, .type = GrB_FP64, .is_matrix = true},
                         s->team));
    TRY(clgb_DMatrix_describe(A, s->file.A));
    GrB_Vector *const vectors[] = {&s->x, &s->r, &s->p, &s->q, &s->scratch};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        TRY(GrB_Vector_new(vectors[i], GrB_FP64, A->own_rows));
        TRY(GrB_assign(*vectors[i], NULL, NULL, vectors[i] == &s->x ? 0.0 : 1.0, GrB_ALL, A->own_rows, NULL));
    }
    return GrB_Scalar_new(&s->sum, GrB_FP64);
}

static GrB_Info solve(Solver *s, const char *path, unsigned *iterations, double *square_of_x) {
    clgb_DMatrixInfo A;
    TRY(set_up(s, path, &A));
    for (double square = (double)A.nrows; square > tolerance * tolerance * (double)A.nrows; ++*iterations) {
        const double before = square;
        double curvature;
        TRY(clgb_DMatrix_mxv(s->q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, s->file.A, s->p, NULL));
        TRY(dot(s, s->p, s->q, &curvature));
        if (!(curvature > 0) || *iterations > 10 * A.nrows)
            return clgb_fail(GrB_INVALID_VALUE, "%s is not symmetric and positive definite", path);
        TRY(add_multiple(s->x, before / curvature, s->p));
        TRY(add_multiple(s->r, -before / curvature, s->q));
        TRY(dot(s, s->r, s->r, &square));
        TRY(GrB_apply(s->p, NULL, NULL, GrB_TIMES_FP64, square / before, s->p, NULL));
        TRY(add_multiple(s->p, 1, s->r));
    }
    return dot(s, s->x, s->x, square_of_x);
}

int main(int argc, char **argv) {
    Solver s = {0};
    unsigned iterations = 0;
    double square = 0;
    int rank;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    GrB_Info info = argc == 2 ? clgb_Team_new(&s.team, MPI_COMM_WORLD)
                              : clgb_fail(GrB_INVALID_VALUE, "usage: mpirun %s A.mtx", argv[0]);
    if (info == GrB_SUCCESS) {
        clgb_Team_begin(s.team); /* from here, any rank may simply return its error */
        info = clgb_Team_end(s.team, solve(&s, argv[1], &iterations, &square));
    }
    if (rank == 0 && info == GrB_SUCCESS) printf("x'x = %.6g after %u iterations\n", square, iterations);
    if (rank == 0 && info != GrB_SUCCESS) fprintf(stderr, "%s\n", clgb_last_error());
    GrB_free(&s.x), GrB_free(&s.r), GrB_free(&s.p), GrB_free(&s.q), GrB_free(&s.scratch), GrB_free(&s.sum);
    clgb_DGraph_free(&s.file);
    clgb_Team_free(&s.team);
    GrB_finalize();
    MPI_Finalize();
    return info != GrB_SUCCESS;
}
