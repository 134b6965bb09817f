/* clgb bfs and sssp */
#include "question.h"

static void answer_with_path(Question *q, Meaning meaning, GrB_Vector distances, GrB_Vector parents, GrB_Index target) {
    GrB_Vector path = trace_path(q, parents, target);
    GrB_Vector along;
    GrB_Index length;
    if (!path) quit(EXIT_FAILED, "there is no path from %s to %s", q->arguments->source, q->arguments->target);
    check(GrB_Vector_size(&length, path));
    check(GrB_Vector_new(&along, meaning == REAL_NUMBERS ? q->real : GrB_INT32, length));
    check(gather_by_vertex(along, distances, path));
    GrB_free(&distances);
    GrB_free(&parents);
    answer(q,
           (Table){(Column[]){column_of("vertex", VERTICES, path), column_of("distance", meaning, along)}, 2, length},
           IN_ORDER);
}

static void run_search(const Arguments *arguments, const char *name, bool is_weighted) {
    if (!arguments->source) quit(EXIT_USAGE, "%s needs --source V, the vertex to start from", name);
    if (arguments->target && arguments->parents) quit(EXIT_USAGE, "--target prints a path, and takes no --parents");
    Question q = ask(arguments, name, is_weighted ? LIGHTEST_WEIGHTS | GIVES_REALS : 0);
    const Meaning meaning = is_weighted ? REAL_NUMBERS : WHOLE_NUMBERS;
    const GrB_Index source = row_of(&q, "source", arguments->source);
    const GrB_Index target = arguments->target ? row_of(&q, "target", arguments->target) : 0;
    GrB_Vector distances;
    GrB_Vector parents = NULL;
    check(find_paths(&q, is_weighted, &distances, arguments->target || arguments->parents ? &parents : NULL, source));
    if (arguments->target) {
        answer_with_path(&q, meaning, distances, parents, target);
    } else if (parents) {
        Column columns[] = {all_vertices(&q), column_of("parent", VERTICES, parents),
                            column_of(NULL, meaning, distances)};
        answer(&q, (Table){columns, 3, q.own}, LOWEST_FIRST);
    } else {
        answer_for_each(&q, column_of("distance", meaning, distances), LOWEST_FIRST);
    }
}

void run_bfs(const Arguments *arguments) { run_search(arguments, "bfs", false); }

void run_sssp(const Arguments *arguments) { run_search(arguments, "sssp", true); }
