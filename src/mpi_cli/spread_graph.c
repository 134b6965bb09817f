/* In clgb-mpi, the graph of a question is spread over the ranks, and so are the lines of its answer. */
#include "job.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static clgb_DGraph graph;

static clgb_DMatrixInfo describe(clgb_DMatrix A) {
    clgb_DMatrixInfo info;
    check(clgb_DMatrix_describe(&info, A));
    return info;
}

static void take_matrix(Question *q, clgb_DMatrix A) {
    const clgb_DMatrixInfo info = describe(A);
    if (A != graph.A) clgb_DMatrix_free(&graph.A);
    graph.A = A;
    q->n = info.nrows, q->first = info.first_row, q->own = info.own_rows;
}

void open_graph(Question *q, clgb_GraphFile file) {
    file.input.name = q->arguments->operands[0];
    if (q->arguments->member) quit(EXIT_USAGE, "%s opens no archive, so it takes no --member", program.name);
    step_begin("reading");
    check(clgb_DGraph_load(&graph, &file, team));
    if (!graph.numbers && file.columns)
        quit(EXIT_USAGE, "%s is not an edge list, so it has no --columns to choose", file.input.name);
    step_end("read %s (%" PRIu64 " entries) on %d ranks", file.input.name, describe(graph.A).nvals, ranks);
    fputs(graph.notes, stderr);
    q->graph = (Graph){
        {.is_signed = graph.is_signed, .has_weights = graph.has_weights, .is_undirected = graph.is_undirected}, 1};
    q->is_leader = rank == 0;
    take_matrix(q, graph.A);
}

static bool is_symmetric(const Question *q) {
    clgb_DMatrix mirror;
    clgb_DMatrix agrees;
    GrB_Scalar sum;
    uint64_t agreeing;
    check(clgb_DMatrix_transpose(&mirror, graph.A));
    check(clgb_DMatrix_eWiseMult(&agrees, q->real == GrB_FP64 ? GrB_EQ_FP64 : GrB_EQ_FP32, graph.A, mirror));
    check(GrB_Scalar_new(&sum, GrB_UINT64));
    check(GrB_Scalar_setElement(sum, 0));
    check(clgb_DMatrix_reduce(sum, GrB_PLUS_UINT64, GrB_PLUS_MONOID_UINT64, agrees));
    check(GrB_Scalar_extractElement(&agreeing, sum));
    GrB_free(&sum);
    clgb_DMatrix_free(&mirror);
    clgb_DMatrix_free(&agrees);
    return agreeing == describe(graph.A).nvals;
}

void make_undirected(Question *q, GrB_BinaryOp op) {
    GrB_Matrix part;
    clgb_DMatrix S;
    if (describe(graph.A).ncols != q->n || (!op && is_symmetric(q))) return;
    if (!op) op = operator_named("plus", q->real);
    check(clgb_DMatrix_part(&part, graph.A));
    clgb_DMatrix_free(&graph.A);
    check(GrB_select(part, NULL, op, GrB_OFFDIAG, part, 0, GrB_DESC_T0));
    check(clgb_DMatrix_from_parts(&S, part, op, team));
    GrB_free(&part);
    take_matrix(q, S);
}

void close_graph(Question *q) {
    free(q->graph.file.numbers);
    clgb_DGraph_free(&graph);
}

static uint64_t sum_before(uint64_t count) {
    uint64_t before = 0;
    check_team();
    MPI_Exscan(&count, &before, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return rank ? before : 0;
}

static uint64_t sum_of_all(uint64_t value) {
    check_team();
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return value;
}

bool find_row(const Question *q, const char *vertex, GrB_Index *row) {
    Graph part = q->graph;
    GrB_Index count;
    if (!graph.numbers) return find_vertex(&part, q->n, vertex, row);
    check(GrB_Vector_size(&count, graph.numbers));
    part.file.numbers = allocate(count, sizeof *part.file.numbers);
    check(GrB_Vector_extractTuples(NULL, part.file.numbers, &count, graph.numbers));
    const uint64_t before = sum_before(count);
    const uint64_t found = sum_of_all(find_vertex(&part, count, vertex, row) ? before + *row + 1 : 0);
    free(part.file.numbers);
    *row = found - 1;
    return found > 0;
}

/* Replaces rows by their vertices. */
static void look_up(uint64_t *rows, GrB_Index count) {
    GrB_Vector v;
    check(clgb_Vector_upload(&v, GrB_UINT64, count, rows));
    check(clgb_DVector_gather(v, graph.numbers, v, team));
    check(GrB_Vector_extractTuples(NULL, rows, &count, v));
    GrB_free(&v);
}

const char *vertex_of(const Question *q, GrB_Index row, char room[NUMBER_ROOM]) {
    Graph one = q->graph;
    if (!graph.numbers) return vertex_at(&one, row, room);
    look_up(one.file.numbers = &row, 1);
    return vertex_at(&one, 0, room);
}

GrB_Info find_paths(const Question *q, bool is_weighted, GrB_Vector *distances, GrB_Vector *parents, GrB_Index source) {
    (void)q;
    return (is_weighted ? clgb_DGraph_sssp : clgb_DGraph_bfs)(distances, parents, graph.A, source);
}

GrB_Info find_ranks(const Question *q, GrB_Vector *scores, double damping, GrB_Vector personal,
                    clgb_Iteration *iteration) {
    (void)q;
    return clgb_DGraph_pagerank(scores, graph.A, damping, personal, iteration);
}

GrB_Info find_components(const Question *q, GrB_Vector *components) {
    (void)q;
    return clgb_DGraph_wcc(components, graph.A);
}

GrB_Info count_triangles(const Question *q, uint64_t *count) {
    (void)q;
    return clgb_DGraph_triangles(count, graph.A);
}

/* Its owner tells every rank; UINT64_MAX if there is none. */
static uint64_t parent_of(const Question *q, GrB_Vector parents, GrB_Index vertex) {
    uint64_t parent = UINT64_MAX;
    if (vertex - q->first < q->own) check(GrB_Vector_extractElement(&parent, parents, vertex - q->first));
    return sum_of_all(parent + 1) - 1;
}

GrB_Vector trace_path(const Question *q, GrB_Vector parents, GrB_Index target) {
    GrB_Index length = 1;
    GrB_Vector path;
    for (uint64_t vertex = target, parent; (parent = parent_of(q, parents, vertex)) != vertex;
         vertex = parent, length++)
        if (parent == UINT64_MAX) return NULL;
    uint64_t *vertices = allocate(length, sizeof *vertices);
    for (GrB_Index k = length; k-- > 0; target = parent_of(q, parents, target)) vertices[k] = target;
    check(clgb_Vector_upload(&path, GrB_UINT64, q->is_leader ? length : 0, vertices));
    free(vertices);
    return path;
}

GrB_Info gather_by_vertex(GrB_Vector out, GrB_Vector u, GrB_Vector vertices) {
    return clgb_DVector_gather(out, u, vertices, team);
}

GrB_Info add_by_vertex(GrB_Vector out, GrB_Vector vertices, GrB_Vector u) {
    return clgb_DVector_build_from(out, vertices, u, GrB_PLUS_INT32, team);
}

static void bring_to_leader(Table *table) {
    const uint64_t total = sum_of_all(table->lines);
    if (total > INT_MAX) quit(EXIT_USAGE, "--top is too large for so many ranks");
    int *counts = allocate(2 * (size_t)ranks, sizeof *counts);
    int *starts = counts + ranks;
    check_team();
    MPI_Allgather(&(int){(int)table->lines}, 1, MPI_INT, counts, 1, MPI_INT, MPI_COMM_WORLD);
    for (int i = 1; i < ranks; i++) starts[i] = starts[i - 1] + counts[i - 1];
    table->lines = rank ? 0 : total;
    for (Column *column = table->columns; column < table->columns + table->count; column++) {
        double *all = allocate(table->lines, sizeof *all);
        check_team();
        MPI_Gatherv(column->values, counts[rank], MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        free(column->values);
        column->values = all;
    }
    free(counts);
}

/* Gives the question a list of just the vertices that this rank will print, and points the table at that. */
static void list_vertices(Question *q, const Table *table) {
    uint64_t *listed = q->graph.file.numbers = allocate(table->count * table->lines, sizeof *listed);
    GrB_Index count = 0;
    for (const Column *column = table->columns; column < table->columns + table->count; column++)
        for (GrB_Index line = 0; column->meaning == VERTICES && line < table->lines; line++) {
            if (isnan(column->values[line])) continue;
            listed[count] = (uint64_t)column->values[line];
            column->values[line] = (double)count++;
        }
    look_up(listed, count);
}

void write_table(Question *q, Table *table, Ranking ranking) {
    Output output;
    if (q->top) {
        keep_top(table, ranking, q->top);
        bring_to_leader(table);
        keep_top(table, ranking, q->top);
    }
    if (graph.numbers) list_vertices(q, table);
    const uint64_t lines_before = sum_before(table->lines);
    output_open(&output, q->arguments->output);
    print_table(output.stream, q, *table, lines_before, rank == ranks - 1);
    output_close(&output);
}
