/* The commands that find components, communities and dense parts. */
#include "question.h"

#include <math.h>

void run_scc(const Arguments *arguments) {
    Question q = ask(arguments, "scc", 0);
    GrB_Vector components;
    check(clgb_scc(&components, q.A));
    answer_with_groups(&q, "component", components);
}

void run_cdlp(const Arguments *arguments) {
    const int32_t iterations = (int32_t)whole_option("--iterations", arguments->iterations, 0, INT32_MAX, 10);
    Question q = ask(arguments, "cdlp", 0);
    GrB_Vector labels;
    check(clgb_cdlp(&labels, q.A, iterations));
    answer_with_groups(&q, "community", labels);
}

void run_louvain(const Arguments *arguments) {
    const double resolution = real_option("--resolution", arguments->resolution, INFINITY, 1);
    const uint64_t seed = whole_option("--seed", arguments->seed, 0, UINT64_MAX, 1);
    Question q = ask(arguments, "louvain", GIVES_REALS | (arguments->unweighted ? 0 : SUMMED_WEIGHTS));
    GrB_Vector communities;
    double modularity;
    if (arguments->unweighted || !q.graph.file.has_weights) /* an edge that is listed both ways is one */
        check(GrB_eWiseAdd(q.A, NULL, NULL, GrB_LOR, q.A, q.A, GrB_DESC_T1));
    const GrB_Info info = clgb_louvain(&communities, &modularity, q.A, resolution, seed);
    if (info == GrB_INVALID_VALUE && q.graph.file.has_weights)
        quit(EXIT_FAILED, "%s; --unweighted ignores the weights", last_failure());
    check(info);
    answer_with_groups(&q, "community", communities);
    fprintf(stderr, "modularity %.6f\n", modularity);
}

void run_kcore(const Arguments *arguments) {
    Question q = ask(arguments, "kcore", 0);
    GrB_Vector cores;
    check(clgb_kcore(&cores, q.A));
    answer_for_each(&q, column_of("core", WHOLE_NUMBERS, cores), HIGHEST_FIRST);
}

void run_ktruss(const Arguments *arguments) {
    if (!arguments->k) quit(EXIT_USAGE, "ktruss needs -k K; with 3, it gives the edges that are in a triangle");
    const int32_t k = (int32_t)whole_option("-k", arguments->k, 2, INT32_MAX, 0);
    Question q = ask(arguments, "ktruss", 0);
    GrB_Matrix truss;
    GrB_Vector parts[3];
    check(clgb_ktruss(&truss, q.A, k));
    check(GrB_select(truss, NULL, NULL, GrB_TRIU, truss, 0, NULL));
    check(clgb_Matrix_to_vectors(&parts[0], &parts[1], &parts[2], truss));
    const GrB_Index count = shape_of(truss).nvals;
    GrB_free(&truss);
    Column columns[] = {column_of("source", VERTICES, parts[0]), column_of("target", VERTICES, parts[1]),
                        column_of(NULL, WHOLE_NUMBERS, parts[2])};
    answer(&q, (Table){columns, 3, count}, HIGHEST_FIRST);
}
