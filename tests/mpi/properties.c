/* The MPI library against one device. usage: mpirun -n RANKS mpi_properties CASES|devices */
#include "compare.h"

#include <stdlib.h>
#include <string.h>

#define CHOOSE(Type, ...) ((const Type[]){__VA_ARGS__})[draw(sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type))]

/* With two rows, some ranks have none. */
static GrB_Index draw_size(void) { return seed % 5 == 2 ? 2 : 1 + draw(LONGEST_SIDE); }

static void check_product(const Pair *A, GrB_Type type) {
    const bool is_vxm = draw(2);
    const bool is_transposed = draw(2);
    const bool is_masked = draw(2);
    const GrB_Semiring semiring = type == GrB_FP64
                                      ? GrB_PLUS_TIMES_SEMIRING_FP64
                                      : CHOOSE(GrB_Semiring, GrB_MIN_PLUS_SEMIRING_INT64, GxB_MIN_SECONDI_INT64, NULL);
    const GrB_BinaryOp accum = draw(2) ? NULL : type == GrB_FP64 ? GrB_PLUS_FP64 : GrB_MINUS_INT64;
    const bool by_cols = (is_vxm && semiring) != is_transposed;
    const GrB_Index sides[2][3] = {{A->info.nrows, A->info.first_row, A->info.own_rows},
                                   {A->info.ncols, A->info.first_col, A->info.own_cols}};
    const GrB_Index *out = sides[by_cols];
    const GrB_Index *in = sides[!by_cols];
    GrB_Descriptor desc;
    OK(GrB_Descriptor_new(&desc));
    if (is_transposed) OK(GrB_Descriptor_set(desc, is_vxm && semiring ? GrB_INP1 : GrB_INP0, GrB_TRAN));
    if (is_masked && draw(2)) OK(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP));
    if (draw(2)) OK(GrB_Descriptor_set(desc, GrB_OUTP, GrB_REPLACE));
    GrB_Vector u = draw_vector(type, in[0], CHOOSE(uint64_t, 1, 1, 2, 9));
    GrB_Vector w = draw_vector(type, out[0], 2);
    GrB_Vector mask = is_masked ? draw_vector(type, out[0], 2) : NULL;
    GrB_Vector own_u = part_of(u, in[1], in[2]);
    GrB_Vector own_w = part_of(w, out[1], out[2]);
    GrB_Vector own_mask = mask ? part_of(mask, out[1], out[2]) : NULL;
    if (!semiring) {
        OK(GrB_reduce(w, mask, accum, GrB_MIN_MONOID_INT64, A->whole, desc));
        OK(clgb_DMatrix_reduce_rows(own_w, own_mask, accum, GrB_MIN_MONOID_INT64, A->spread, desc));
    } else if (is_vxm) {
        OK(GrB_vxm(w, mask, accum, semiring, u, A->whole, desc));
        OK(clgb_DMatrix_vxm(own_w, own_mask, accum, semiring, own_u, A->spread, desc));
    } else {
        OK(GrB_mxv(w, mask, accum, semiring, A->whole, u, desc));
        OK(clgb_DMatrix_mxv(own_w, own_mask, accum, semiring, A->spread, own_u, desc));
    }
    compare_vectors(own_w, w, out[1]);
    GrB_free(&u), GrB_free(&own_u), GrB_free(&mask), GrB_free(&own_mask), GrB_free(&desc);
}

static void products_with_vectors(void) {
    const GrB_Type type = seed % 2 ? GrB_INT64 : GrB_FP64;
    const GrB_Index nrows = seed % 4 == 0 ? MESH_SIDE : draw_size();
    Pair A = draw_pair(type, nrows, nrows == MESH_SIDE || draw(2) ? nrows : draw_size());
    for (int i = 0; i < 6; i++) check_product(&A, type);
    compare_matrices(A.spread, A.whole);
}

CLGB_DEFINE(
    span_text, typedef struct { int64_t low, high; } Span;)

/* The lowest and highest of each row's and column's terms. The multiplication minds the order of its operands. */
static void a_users_type(void) {
    GrB_Type span;
    GrB_BinaryOp widen;
    GrB_BinaryOp term;
    GrB_UnaryOp width;
    GrB_Monoid hull;
    GrB_Semiring semiring;
    OK(GxB_Type_new(&span, sizeof(Span), "Span", span_text));
    OK(GxB_BinaryOp_new(&widen, NULL, span, span, span, "widen",
                        "void widen(Span *z, const Span *x, const Span *y) { *z = (Span){min(x->low, y->low), "
                        "max(x->high, y->high)}; }"));
    OK(GxB_BinaryOp_new(
        &term, NULL, span, GrB_INT64, GrB_INT64, "term",
        "void term(Span *z, const int64_t *x, const int64_t *y) { *z = (Span){*x - *y, *x + 2 * *y}; }"));
    OK(GxB_UnaryOp_new(&width, NULL, GrB_INT64, span, "width",
                       "void width(int64_t *z, const Span *x) { *z = x->high - x->low; }"));
    OK(GrB_Monoid_new_UDT(&hull, widen, &(Span){INT64_MAX, INT64_MIN}));
    OK(GrB_Semiring_new(&semiring, hull, term));
    Pair A = draw_pair(GrB_INT64, 20, 20);
    GrB_Vector u[2] = {draw_vector(GrB_INT64, 20, 2)};
    GrB_Vector spans[2];
    u[1] = part_of(u[0], A.info.first_row, A.info.own_rows);
    OK(GrB_Vector_new(&spans[0], span, 20));
    OK(GrB_Vector_new(&spans[1], span, A.info.own_rows));
    OK(GrB_vxm(spans[0], NULL, NULL, semiring, u[0], A.whole, NULL));
    OK(clgb_DMatrix_vxm(spans[1], NULL, NULL, semiring, u[1], A.spread, NULL));
    for (int i = 0; i < 2; i++) {
        OK(GrB_apply(u[i], NULL, NULL, width, spans[i], NULL));
        GrB_free(&spans[i]);
    }
    compare_vectors(u[1], u[0], A.info.first_row);
    free_pair(&A);
    GrB_free(&semiring), GrB_free(&hull), GrB_free(&width), GrB_free(&term), GrB_free(&widen), GrB_free(&span);
}

static GrB_Matrix new_result(GrB_Index nrows, GrB_Index ncols) {
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_INT64, nrows, ncols));
    return C;
}

static void operations_on_matrices(void) {
    const GrB_Index m = draw_size();
    const GrB_Index n = draw_size();
    Pair A = draw_pair(GrB_INT64, m, n);
    Pair B = draw_pair(GrB_INT64, m, n);
    Pair M = draw_pair(GrB_INT64, m, m);
    clgb_DMatrix C;
    GrB_Matrix whole;
    GrB_Scalar s;
    int64_t sums[2];
    OK(GrB_Scalar_new(&s, GrB_INT64));
    OK(GrB_Scalar_setElement(s, 0));
    OK(clgb_DMatrix_transpose(&C, A.spread));
    OK(GrB_transpose(whole = new_result(n, m), NULL, NULL, A.whole, NULL));
    compare_matrices(C, whole);
    OK(clgb_DMatrix_eWiseAdd(&C, GrB_MINUS_INT64, A.spread, B.spread));
    OK(GrB_eWiseAdd(whole = new_result(m, n), NULL, NULL, GrB_MINUS_INT64, A.whole, B.whole, NULL));
    compare_matrices(C, whole);
    OK(clgb_DMatrix_eWiseMult(&C, GrB_MINUS_INT64, A.spread, B.spread));
    OK(GrB_eWiseMult(whole = new_result(m, n), NULL, NULL, GrB_MINUS_INT64, A.whole, B.whole, NULL));
    compare_matrices(C, whole);
    OK(clgb_DMatrix_apply(&C, GrB_AINV_INT64, A.spread));
    OK(GrB_apply(whole = new_result(m, n), NULL, NULL, GrB_AINV_INT64, A.whole, NULL));
    compare_matrices(C, whole);
    OK(clgb_DMatrix_select(&C, GrB_TRIL, A.spread, s));
    OK(GrB_select(whole = new_result(m, n), NULL, NULL, GrB_TRIL, A.whole, s, NULL));
    compare_matrices(C, whole);
    for (int is_masked = 0; is_masked < 2; is_masked++) {
        const GrB_Descriptor desc =
            is_masked ? CHOOSE(GrB_Descriptor, GrB_DESC_T1, GrB_DESC_ST1, GrB_DESC_CT1) : GrB_DESC_T1;
        OK(clgb_DMatrix_mxm(&C, is_masked ? M.spread : NULL, GrB_MIN_PLUS_SEMIRING_INT64, A.spread, B.spread, desc));
        OK(GrB_mxm(whole = new_result(m, m), is_masked ? M.whole : NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, A.whole,
                   B.whole, desc));
        compare_matrices(C, whole);
    }
    OK(clgb_DMatrix_reduce(s, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, A.spread));
    OK(GrB_Scalar_extractElement(&sums[0], s));
    OK(GrB_reduce(&sums[1], NULL, GrB_PLUS_MONOID_INT64, A.whole, NULL));
    INSIST(sums[0] == sums[1]);
    GrB_free(&s), free_pair(&A), free_pair(&B), free_pair(&M);
}

static void algorithms(void) {
    const GrB_Index n = draw_size();
    const GrB_Index source = draw(n);
    Pair G = draw_pair(GrB_FP64, n, n);
    const GrB_Index first = G.info.first_row;
    clgb_Iteration iteration = {.is_weighted = draw(2), .limit = 5};
    GrB_Vector own[2];
    GrB_Vector whole[2];
    uint64_t counts[2];
    OK(clgb_DGraph_bfs(&own[0], &own[1], G.spread, source));
    OK(clgb_bfs(&whole[0], &whole[1], G.whole, source));
    for (int i = 0; i < 2; i++) compare_vectors(own[i], whole[i], first);
    OK(clgb_DGraph_sssp(&own[0], &own[1], G.spread, source));
    OK(clgb_sssp_parents(&whole[0], &whole[1], G.whole, source));
    for (int i = 0; i < 2; i++) compare_vectors(own[i], whole[i], first);
    OK(clgb_DGraph_pagerank(own, G.spread, 0.85, NULL, &iteration));
    OK(clgb_pagerank_with(whole, G.whole, 0.85, NULL, &iteration));
    compare_vectors(*own, *whole, first);
    OK(clgb_DGraph_wcc(own, G.spread));
    OK(clgb_wcc(whole, G.whole));
    compare_vectors(*own, *whole, first);
    OK(clgb_DGraph_triangles(&counts[0], G.spread));
    OK(clgb_triangles(&counts[1], G.whole));
    INSIST(counts[0] == counts[1]);
    free_pair(&G);
}

enum { RING = 1000 };

/* Rank 0 gives all of it: an entry from each of these places to the next. */
static clgb_DMatrix new_ring(GrB_Index stride, clgb_DMatrixInfo *info) {
    static GrB_Index places[RING + 1];
    clgb_DMatrix A;
    for (GrB_Index i = 0; i <= RING; i++) places[i] = i % RING * stride;
    OK(clgb_DMatrix_build(&A, GrB_INT64, RING * stride, RING * stride, places, places + 1, places, rank ? 0 : RING,
                          NULL, team));
    OK(clgb_DMatrix_describe(info, A));
    return A;
}

static uint64_t bytes_sent(void) {
    clgb_TeamInfo info;
    OK(clgb_Team_describe(&info, team));
    return info.bytes;
}

static void only_what_a_neighbour_needs_is_sent(void) {
    clgb_DMatrixInfo info;
    clgb_DMatrix A = new_ring(1, &info);
    GrB_Vector u = draw_vector(GrB_INT64, info.own_rows, 1);
    INSIST(info.own_rows - RING / (GrB_Index)ranks <= 1);
    uint64_t before = bytes_sent();
    OK(clgb_DMatrix_mxv(u, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, A, u, NULL));
    INSIST(bytes_sent() - before == (ranks > 1 ? sizeof(int64_t) : 0));
    OK(GrB_Vector_clear(u));
    before = bytes_sent();
    OK(clgb_DMatrix_vxm(u, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, u, A, NULL));
    INSIST(bytes_sent() - before == sizeof(int) * (ranks > 2 ? 2 : (size_t)ranks - 1)); /* a count for each neighbour */
    GrB_free(&u), clgb_DMatrix_free(&A);
}

static void dimensions_may_pass_32_bits(void) {
    const GrB_Index stride = (GrB_Index)1 << 33;
    clgb_DMatrixInfo info;
    clgb_DMatrix A = new_ring(stride, &info);
    const GrB_Index last = (info.first_row + info.own_rows - 1) / stride * stride;
    GrB_Vector u;
    int64_t arrived;
    OK(GrB_Vector_new(&u, GrB_INT64, info.own_rows));
    OK(GrB_Vector_setElement(u, 1, last - info.first_row));
    OK(clgb_DMatrix_vxm(u, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, u, A, NULL));
    INSIST(GrB_Vector_extractElement(&arrived, u, 0) == GrB_SUCCESS);
    INSIST((GrB_Index)arrived == 1 + (rank ? info.first_row : info.nrows) - stride);
    GrB_free(&u), clgb_DMatrix_free(&A);
}

static void insist_on_failure(GrB_Info info, GrB_Info expected, const char *cause) {
    char blamed[32];
    snprintf(blamed, sizeof blamed, "(on rank %d)", ranks - 1);
    INSIST(info == expected && strstr(clgb_last_error(), cause) && strstr(clgb_last_error(), blamed));
}

static void one_ranks_failure_is_everyones(void) {
    const bool is_last = rank == ranks - 1;
    clgb_DMatrixInfo info;
    clgb_DMatrix A = new_ring(1, &info);
    clgb_DMatrix C;
    GrB_Vector levels;
    insist_on_failure(
        clgb_DMatrix_build(&C, GrB_INT64, 4, 4, &(GrB_Index){9}, &(GrB_Index){0}, &(int64_t){0}, rank == 0, NULL, team),
        GrB_INDEX_OUT_OF_BOUNDS, "outside");
    INSIST(!C);
    if (is_last) OK(clgb_Context_limit_memory(NULL, 1));
    insist_on_failure(clgb_DGraph_bfs(&levels, NULL, A, RING - 1), GrB_OUT_OF_MEMORY, "memory");
    INSIST(!levels);
    OK(clgb_Context_limit_memory(NULL, 0));
    clgb_Team_begin(team);
    const GrB_Info own = is_last ? clgb_fail(GrB_INVALID_VALUE, "the program's own") : clgb_DMatrix_transpose(&C, A);
    insist_on_failure(clgb_Team_end(team, own), GrB_INVALID_VALUE, "the program's own");
    OK(clgb_DMatrix_transpose(&C, A));
    clgb_DMatrix_free(&C), clgb_DMatrix_free(&A);
}

static void a_written_matrix_reads_back(void) {
    Pair A = draw_pair(GrB_FP64, 30, 20);
    clgb_DGraph read;
    OK(clgb_DMatrix_write(A.spread, "written.mtx"));
    OK(clgb_DGraph_load(&read, &(clgb_GraphFile){.input.name = "written.mtx"}, team));
    compare_matrices(read.A, A.whole);
    read.A = NULL;
    clgb_DGraph_free(&read), clgb_DMatrix_free(&A.spread);
}

static void name_devices(void) {
    clgb_DeviceInfo device;
    char line[sizeof device.name + 1];
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    OK(clgb_Team_write("-", line, (size_t)snprintf(line, sizeof line, "%s\n", device.name), team));
}

static void check_properties(unsigned cases) {
#define CHECK(property)                                                                                                \
    for (unsigned trial = 0; trial < cases; trial++) start_case(#property, trial), property()
    CHECK(products_with_vectors);
    CHECK(a_users_type);
    CHECK(operations_on_matrices);
    CHECK(algorithms);
    CHECK(a_written_matrix_reads_back);
#undef CHECK
    only_what_a_neighbour_needs_is_sent();
    dimensions_may_pass_32_bits();
    one_ranks_failure_is_everyones();
}

int main(int argc, char **argv) {
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    INSIST(argc == 2);
    OK(clgb_Team_new(&team, MPI_COMM_WORLD));
    OK(clgb_Team_init(team, GrB_NONBLOCKING));
    if (strcmp(argv[1], "devices") == 0)
        name_devices();
    else
        check_properties((unsigned)strtoul(argv[1], NULL, 10));
    OK(clgb_Team_free(&team));
    OK(GrB_finalize());
    return MPI_Finalize();
}
