/* clgb bfs and sssp */
#include "question.h"

#include <stdlib.h>

typedef GrB_Info Search(GrB_Vector *distances, GrB_Vector *parents, GrB_Matrix A, GrB_Index source);

static void answer_with_path(Question *q, Column distances, GrB_Vector parents, GrB_Index target) {
    GrB_Vector path;
    GrB_Index length;
    const GrB_Info info = clgb_path(&path, parents, target);
    check(info);
    if (info == GrB_NO_VALUE)
        quit(EXIT_FAILED, "there is no path from %s to %s", q->arguments->source, q->arguments->target);
    check(GrB_Vector_size(&length, path));
    Column columns[] = {column_of("vertex", VERTICES, path), distances};
    columns[1].values = allocate(length, sizeof *distances.values);
    for (GrB_Index k = 0; k < length; k++) columns[1].values[k] = distances.values[(GrB_Index)columns[0].values[k]];
    free(distances.values);
    GrB_free(&parents);
    answer(q, columns, 2, length, IN_ORDER);
}

static void run_search(const Arguments *arguments, const char *name, unsigned traits, Search *search) {
    if (!arguments->source) quit(EXIT_USAGE, "%s needs --source V, the vertex to start from", name);
    if (arguments->target && arguments->parents) quit(EXIT_USAGE, "--target prints a path, and takes no --parents");
    Question q = ask(arguments, name, traits);
    const GrB_Index source = row_of(&q.graph, "source", arguments->source);
    const GrB_Index target = arguments->target ? row_of(&q.graph, "target", arguments->target) : 0;
    GrB_Vector distances;
    GrB_Vector parents = NULL;
    check(search(&distances, arguments->target || arguments->parents ? &parents : NULL, q.A, source));
    const Column column = column_of(parents && !arguments->target ? NULL : "distance",
                                    traits & GIVES_REALS ? REAL_NUMBERS : WHOLE_NUMBERS, distances);
    if (arguments->target)
        answer_with_path(&q, column, parents, target);
    else if (parents)
        answer(&q, (Column[]){all_vertices(&q), column_of("parent", VERTICES, parents), column}, 3, q.n, LOWEST_FIRST);
    else
        answer_for_each(&q, column, LOWEST_FIRST);
}

void run_bfs(const Arguments *arguments) { run_search(arguments, "bfs", 0, clgb_bfs); }

void run_sssp(const Arguments *arguments) {
    run_search(arguments, "sssp", LIGHTEST_WEIGHTS | GIVES_REALS, clgb_sssp_parents);
}
