/* clgb pagerank, and the options of any iteration. */
#include "question.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

clgb_Iteration iteration_of(const Arguments *arguments, bool is_weighted, uint64_t usual_limit) {
    return (clgb_Iteration){.is_weighted = is_weighted,
                            .limit =
                                (int32_t)whole_option("--iterations", arguments->iterations, 0, INT32_MAX, usual_limit),
                            .tolerance = real_option("--tolerance", arguments->tolerance, INFINITY, 0)};
}

void tell_if_unsettled(const Question *q, const clgb_Iteration *iteration, double near) {
    if (iteration->has_converged || iteration->change <= near) return;
    remove_bar();
    fprintf(stderr, "%s has not converged after %" PRId32 " iterations", q->name, iteration->iterations);
    if (iteration->iterations > 0) fprintf(stderr, ": the last changed the scores by %.2g in all", iteration->change);
    fputs("; raise --iterations\n", stderr);
}

static void mark(const Question *q, GrB_Vector v, GrB_Index row) {
    if (row - q->first < q->own) check(GrB_Vector_setElement(v, (bool)true, row - q->first));
}

/* One vertex, or several with commas between them, and quotes around a name that has one. */
static GrB_Vector personal_vector(const Question *q, const char *list) {
    GrB_Vector personal;
    GrB_Index row;
    char *vertex = allocate(strlen(list) + 1, 1);
    check(GrB_Vector_new(&personal, GrB_BOOL, q->own));
    if (find_row(q, list, &row)) {
        mark(q, personal, row);
        list = NULL;
    }
    for (const char *next = list; next; next = *next ? next + 1 : NULL) {
        size_t length = 0;
        next += strspn(next, " ");
        for (bool is_quoted = false; *next && (is_quoted || *next != ','); next++)
            if (*next != '"' || (is_quoted && next[1] == '"' && next++))
                vertex[length++] = *next;
            else
                is_quoted = !is_quoted;
        vertex[length] = '\0';
        mark(q, personal, row_of(q, "personal vertex", vertex));
    }
    free(vertex);
    return personal;
}

void run_pagerank(const Arguments *arguments) {
    const double damping = real_option("--damping", arguments->damping, 1, 0.85);
    clgb_Iteration iteration = iteration_of(arguments, arguments->weighted, arguments->tolerance ? USUAL_LIMIT : 100);
    Question q = ask(arguments, "pagerank", weights_if(arguments->weighted) | (arguments->tolerance ? 0 : NEVER_WAITS));
    GrB_Vector personal = arguments->personalize ? personal_vector(&q, arguments->personalize) : NULL;
    GrB_Vector ranks;
    check(find_ranks(&q, &ranks, damping, personal, &iteration));
    GrB_free(&personal);
    if (damping > 0) tell_if_unsettled(&q, &iteration, arguments->tolerance ? 0 : 1e-4);
    answer_for_each(&q, column_of("pagerank", REAL_NUMBERS, ranks), HIGHEST_FIRST);
}
