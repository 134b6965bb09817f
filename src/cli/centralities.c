/* The commands that give each vertex a score. */
#include "question.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCORES = GIVES_REALS | TELLS_OF_WEIGHTS, USUAL_LIMIT = 1000 };

static unsigned weights_if(bool is_weighted) { return SCORES | CAN_WEIGH | (is_weighted ? SUMMED_WEIGHTS : 0); }

static clgb_Iteration iteration_of(const Arguments *arguments, bool is_weighted, uint64_t usual_limit) {
    return (clgb_Iteration){.is_weighted = is_weighted,
                            .limit =
                                (int32_t)whole_option("--iterations", arguments->iterations, 0, INT32_MAX, usual_limit),
                            .tolerance = real_option("--tolerance", arguments->tolerance, INFINITY, 0)};
}

/* `sum` is about that of all scores. */
static void choose_tolerance(const Question *q, clgb_Iteration *iteration, double sum) {
    if (!q->arguments->tolerance && q->n > 0)
        iteration->tolerance = (q->real == GrB_FP64 ? 1e-10 : 1e-6) * sum / (double)q->n;
}

static void tell_if_unsettled(const Question *q, const clgb_Iteration *iteration, double near) {
    if (iteration->has_converged || iteration->change <= near) return;
    remove_bar();
    fprintf(stderr, "%s has not converged after %" PRId32 " iterations", q->name, iteration->iterations);
    if (iteration->iterations > 0) fprintf(stderr, ": the last changed the scores by %.2g in all", iteration->change);
    fputs("; raise --iterations\n", stderr);
}

/* One vertex, or several with commas between them, and quotes around a name that has one. */
static GrB_Vector personal_vector(const Question *q, const char *list) {
    GrB_Vector personal;
    GrB_Index row;
    char *vertex = allocate(strlen(list) + 1, 1);
    check(GrB_Vector_new(&personal, GrB_BOOL, q->n));
    if (find_vertex(&q->graph, q->n, list, &row)) {
        check(GrB_Vector_setElement(personal, (bool)true, row));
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
        check(GrB_Vector_setElement(personal, (bool)true, row_of(&q->graph, "personal vertex", vertex)));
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
    check(clgb_pagerank_with(&ranks, q.A, damping, personal, &iteration));
    GrB_free(&personal);
    if (damping > 0) tell_if_unsettled(&q, &iteration, arguments->tolerance ? 0 : 1e-4);
    answer_for_each(&q, column_of("pagerank", REAL_NUMBERS, ranks), HIGHEST_FIRST);
}

void run_hits(const Arguments *arguments) {
    clgb_Iteration iteration = iteration_of(arguments, !arguments->unweighted, USUAL_LIMIT);
    Question q = ask(arguments, "hits", weights_if(iteration.is_weighted));
    GrB_Vector hubs;
    GrB_Vector authorities;
    choose_tolerance(&q, &iteration, 1);
    check(clgb_hits(&hubs, &authorities, q.A, &iteration));
    tell_if_unsettled(&q, &iteration, 0);
    answer(&q,
           (Column[]){all_vertices(&q), column_of("hub", REAL_NUMBERS, hubs),
                      column_of("authority", REAL_NUMBERS, authorities)},
           3, q.n, HIGHEST_FIRST);
}

void run_katz(const Arguments *arguments) {
    const double alpha = real_option("--alpha", arguments->alpha, INFINITY, 0.1);
    clgb_Iteration iteration = iteration_of(arguments, arguments->weighted, USUAL_LIMIT);
    Question q = ask(arguments, "katz", weights_if(arguments->weighted));
    GrB_Vector scores;
    choose_tolerance(&q, &iteration, (double)q.n);
    const GrB_Info info = clgb_katz(&scores, q.A, alpha, &iteration);
    if (info == GrB_INVALID_VALUE && iteration.iterations > 0)
        quit(EXIT_FAILED, "%s; lower it with --alpha", last_failure());
    check(info);
    tell_if_unsettled(&q, &iteration, 0);
    answer_for_each(&q, column_of("katz", REAL_NUMBERS, scores), HIGHEST_FIRST);
}

void run_eigenvector(const Arguments *arguments) {
    clgb_Iteration iteration = iteration_of(arguments, arguments->weighted, USUAL_LIMIT);
    Question q = ask(arguments, "eigenvector", weights_if(arguments->weighted));
    GrB_Vector scores;
    choose_tolerance(&q, &iteration, sqrt((double)q.n));
    check(clgb_eigenvector(&scores, q.A, &iteration));
    tell_if_unsettled(&q, &iteration, 0);
    answer_for_each(&q, column_of("eigenvector", REAL_NUMBERS, scores), HIGHEST_FIRST);
}

void run_closeness(const Arguments *arguments) {
    Question q = ask(arguments, "closeness", SCORES);
    GrB_Vector scores;
    check(clgb_closeness(&scores, q.A));
    answer_for_each(&q, column_of("closeness", REAL_NUMBERS, scores), HIGHEST_FIRST);
}

void run_betweenness(const Arguments *arguments) {
    const uint64_t samples = whole_option("--samples", arguments->samples, 1, INT64_MAX, INT64_MAX);
    const uint64_t seed = whole_option("--seed", arguments->seed, 0, UINT64_MAX, 1);
    Question q = ask(arguments, "betweenness", SCORES);
    GrB_Index *sources = samples < q.n && arguments->samples ? allocate(samples, sizeof *sources) : NULL;
    GrB_Vector scores;
    if (sources) check(clgb_sample_vertices(sources, samples, q.n, seed));
    check(clgb_betweenness(&scores, q.A, sources, samples));
    free(sources);
    answer_for_each(&q, column_of("betweenness", REAL_NUMBERS, scores), HIGHEST_FIRST);
}

void run_lcc(const Arguments *arguments) {
    Question q = ask(arguments, "lcc", GIVES_REALS);
    GrB_Vector coefficients;
    check(clgb_lcc(&coefficients, q.A));
    answer_for_each(&q, column_of("lcc", REAL_NUMBERS, coefficients), HIGHEST_FIRST);
}
