/* What a product exchanges, and its time beside the plain library's on the same rows with no exchange.
 * usage: mpirun -n RANKS bench_mpi RECIPE [PRODUCTS] */
#include <clgraphblas_mpi.h>
#include <math.h>
#include <stdlib.h>

enum { WARM_UP = 20, ROUNDS = 5 };

static void check(GrB_Info info) {
    if (info >= GrB_SUCCESS) return;
    fprintf(stderr, "%s\n", clgb_last_error());
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static double over_ranks(MPI_Op op, double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
    return value;
}

typedef struct {
    clgb_DMatrix spread; /* or else `rows` */
    GrB_Matrix rows;
    GrB_Vector x, y;
} Product;

static double seconds_each(const Product *p, long products) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (long i = 0; i < products; i++) {
        check(p->spread ? clgb_DMatrix_mxv(p->y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, p->spread, p->x, NULL)
                        : GrB_mxv(p->y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, p->rows, p->x, NULL));
        check(GrB_wait(p->y, GrB_MATERIALIZE));
    }
    return over_ranks(MPI_MAX, MPI_Wtime() - start) / (double)products;
}

/* x(i) = i */
static void new_vectors(Product *p, GrB_Index first, GrB_Index size, GrB_Index rows) {
    check(GrB_Vector_new(&p->x, GrB_FP64, size));
    check(GrB_Vector_new(&p->y, GrB_FP64, rows));
    check(GrB_assign(p->x, NULL, NULL, 0, GrB_ALL, size, NULL));
    check(GrB_apply(p->x, NULL, NULL, GrB_ROWINDEX_INT64, p->x, (int64_t)first, NULL));
}

static void compare(const Product *spread, const Product *plain) {
    double sums[2];
    check(GrB_reduce(&sums[0], NULL, GrB_PLUS_MONOID_FP64, spread->y, NULL));
    check(GrB_reduce(&sums[1], NULL, GrB_PLUS_MONOID_FP64, plain->y, NULL));
    if (!(fabs(sums[0] - sums[1]) <= 1e-9 * fabs(sums[1]))) check(clgb_fail(GrB_PANIC, "the two products differ"));
}

static clgb_DMatrix generate(const char *recipe, int rank, clgb_Team team) {
    GrB_Matrix part = NULL;
    GrB_Index shape[2] = {0};
    clgb_DMatrix A;
    if (rank == 0) {
        check(clgb_Matrix_generate(&part, GrB_FP64, recipe));
        check(GrB_Matrix_nrows(&shape[0], part));
        check(GrB_Matrix_ncols(&shape[1], part));
    }
    MPI_Bcast(shape, 2, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    if (rank > 0) check(GrB_Matrix_new(&part, GrB_FP64, shape[0], shape[1]));
    check(clgb_DMatrix_from_parts(&A, part, NULL, team));
    GrB_free(&part);
    return A;
}

int main(int argc, char **argv) {
    clgb_Team team;
    clgb_TeamInfo before;
    clgb_TeamInfo after;
    clgb_DMatrixInfo A;
    clgb_DeviceInfo device;
    GrB_Matrix part;
    Product spread = {0};
    Product plain = {0};
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    if (argc < 2) check(clgb_fail(GrB_INVALID_VALUE, "usage: mpirun -n RANKS %s RECIPE [PRODUCTS]", argv[0]));
    const long products = argc > 2 ? strtol(argv[2], NULL, 10) : 50;
    check(clgb_Team_new(&team, MPI_COMM_WORLD));
    check(clgb_Team_init(team, GrB_NONBLOCKING));
    check(clgb_Team_describe(&before, team));
    spread.spread = generate(argv[1], before.rank, team);
    check(clgb_DMatrix_describe(&A, spread.spread));
    check(clgb_DMatrix_part(&part, spread.spread));
    check(GrB_Matrix_new(&plain.rows, GrB_FP64, A.own_rows, A.ncols));
    if (A.own_rows)
        check(GrB_extract(plain.rows, NULL, NULL, part, ((GrB_Index[]){A.first_row, A.first_row + A.own_rows - 1}),
                          GxB_RANGE, GrB_ALL, A.ncols, NULL));
    GrB_free(&part);
    new_vectors(&spread, A.first_col, A.own_cols, A.own_rows);
    new_vectors(&plain, 0, A.ncols, A.own_rows);

    seconds_each(&spread, 1);
    check(clgb_Team_describe(&after, team));
    seconds_each(&plain, 1);
    compare(&spread, &plain);
    const double bytes[] = {over_ranks(MPI_MAX, (double)(after.bytes - before.bytes)),
                            over_ranks(MPI_SUM, (double)(after.bytes - before.bytes))};
    const double messages[] = {over_ranks(MPI_MAX, (double)(after.messages - before.messages)),
                               over_ranks(MPI_SUM, (double)(after.messages - before.messages))};
    check(clgb_Context_describe(NULL, &device, NULL, NULL));
    if (before.rank == 0)
        printf(
            "%s, %" PRIu64 " rows, %" PRIu64
            " entries, %d ranks, on %s\nbytes sent: %.0f by the busiest rank, %.0f in all\nmessages: %.0f and %.0f\n",
            argv[1], A.nrows, A.nvals, before.ranks, device.name, bytes[0], bytes[1], messages[0], messages[1]);

    double best[] = {INFINITY, INFINITY};
    for (int round = 0; round <= ROUNDS && products > 0; round++)
        for (int is_plain = 0; is_plain < 2; is_plain++) {
            const double seconds = seconds_each(is_plain ? &plain : &spread, round ? products : WARM_UP);
            if (round && seconds < best[is_plain]) best[is_plain] = seconds;
        }
    if (before.rank == 0 && products > 0)
        printf("a product: %.1f us, and %.1f us with no exchange: %.2f times as long\n", 1e6 * best[0], 1e6 * best[1],
               best[0] / best[1]);
    GrB_free(&spread.x), GrB_free(&spread.y), GrB_free(&plain.x), GrB_free(&plain.y), GrB_free(&plain.rows);
    clgb_DMatrix_free(&spread.spread);
    clgb_Team_free(&team);
    GrB_finalize();
    return MPI_Finalize();
}
