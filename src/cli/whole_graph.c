/* In clgb, the graph of a question is one matrix. */
#include "question.h"

void open_graph(Question *q, clgb_GraphFile file) {
    q->graph = read_graph(q->arguments, q->arguments->operands[0], file);
    q->A = q->graph.file.A;
    q->n = q->own = shape_of(q->A).nrows;
    q->is_leader = true;
}

void make_undirected(Question *q, GrB_BinaryOp op) {
    if (shape_of(q->A).ncols != q->n) return; /* the algorithm says so */
    if (op) {
        check(GrB_eWiseAdd(q->A, NULL, NULL, op, q->A, q->A, GrB_DESC_T1));
        return;
    }
    check(clgb_undirected(&q->graph.file.A, q->A));
    GrB_free(&q->A);
    q->A = q->graph.file.A;
}

void close_graph(Question *q) { clgb_Graph_free(&q->graph.file); }

bool find_row(const Question *q, const char *vertex, GrB_Index *row) {
    return find_vertex(&q->graph, q->n, vertex, row);
}

const char *vertex_of(const Question *q, GrB_Index row, char room[NUMBER_ROOM]) {
    return vertex_at(&q->graph, row, room);
}

GrB_Info find_paths(const Question *q, bool is_weighted, GrB_Vector *distances, GrB_Vector *parents, GrB_Index source) {
    return (is_weighted ? clgb_sssp_parents : clgb_bfs)(distances, parents, q->A, source);
}

GrB_Info find_ranks(const Question *q, GrB_Vector *ranks, double damping, GrB_Vector personal,
                    clgb_Iteration *iteration) {
    return clgb_pagerank_with(ranks, q->A, damping, personal, iteration);
}

GrB_Info find_components(const Question *q, GrB_Vector *components) { return clgb_wcc(components, q->A); }

GrB_Info count_triangles(const Question *q, uint64_t *count) { return clgb_triangles(count, q->A); }

GrB_Vector trace_path(const Question *q, GrB_Vector parents, GrB_Index target) {
    GrB_Vector path;
    (void)q;
    check(clgb_path(&path, parents, target));
    return path;
}

GrB_Info gather_by_vertex(GrB_Vector out, GrB_Vector u, GrB_Vector vertices) {
    return clgb_Vector_gather(out, NULL, NULL, u, vertices, NULL);
}

GrB_Info add_by_vertex(GrB_Vector out, GrB_Vector vertices, GrB_Vector u) {
    return clgb_Vector_build_from(out, vertices, u, GrB_PLUS_INT32);
}

void write_table(Question *q, Table *table, Ranking ranking) {
    Output output;
    if (q->top) keep_top(table, ranking, q->top);
    output_open(&output, q->arguments->output);
    print_table(output.stream, q, *table, 0, true);
    output_close(&output);
}
