/* clgb wcc and triangles */
#include "question.h"

void answer_with_groups(Question *q, const char *heading, GrB_Vector groups) {
    if (!q->top) {
        answer_for_each(q, column_of(heading, VERTICES, groups), IN_ORDER);
        return;
    }
    GrB_Vector ones = vector_of_ones(GrB_INT32, q->own);
    GrB_Vector sizes;
    check(GrB_Vector_new(&sizes, GrB_INT32, q->own));
    check(add_by_vertex(sizes, groups, ones));
    GrB_free(&ones);
    GrB_free(&groups);
    Column columns[] = {all_vertices(q), column_of("size", WHOLE_NUMBERS, sizes)};
    columns[0].heading = heading;
    answer(q, (Table){columns, 2, q->own}, HIGHEST_FIRST);
}

void run_wcc(const Arguments *arguments) {
    Question q = ask(arguments, "wcc", 0);
    GrB_Vector components;
    check(find_components(&q, &components));
    answer_with_groups(&q, "component", components);
}

void run_triangles(const Arguments *arguments) {
    Question q = ask(arguments, "triangles", 0);
    uint64_t count;
    Output output;
    check(count_triangles(&q, &count));
    step_end("counted, compiling included,");
    output_open(&output, arguments->output);
    if (q.is_leader)
        fprintf(output.stream, "%s%" PRIu64 "%s\n",
                q.format == AS_CSV    ? "triangles\n"
                : q.format == AS_JSON ? "{\"triangles\": "
                                      : "",
                count, q.format == AS_JSON ? "}" : "");
    output_close(&output);
    close_graph(&q);
}
