/* The other commands that give each vertex a score. */
#include "question.h"

#include <math.h>
#include <stdlib.h>

/* `sum` is about that of all scores. */
static void choose_tolerance(const Question *q, clgb_Iteration *iteration, double sum) {
    if (!q->arguments->tolerance && q->n > 0)
        iteration->tolerance = (q->real == GrB_FP64 ? 1e-10 : 1e-6) * sum / (double)q->n;
}

void run_hits(const Arguments *arguments) {
    clgb_Iteration iteration = iteration_of(arguments, !arguments->unweighted, USUAL_LIMIT);
    Question q = ask(arguments, "hits", weights_if(iteration.is_weighted));
    GrB_Vector hubs;
    GrB_Vector authorities;
    choose_tolerance(&q, &iteration, 1);
    check(clgb_hits(&hubs, &authorities, q.A, &iteration));
    tell_if_unsettled(&q, &iteration, 0);
    Column columns[] = {all_vertices(&q), column_of("hub", REAL_NUMBERS, hubs),
                        column_of("authority", REAL_NUMBERS, authorities)};
    answer(&q, (Table){columns, 3, q.n}, HIGHEST_FIRST);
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
    GrB_Index *sources = samples < q.n ? allocate(samples, sizeof *sources) : NULL;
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
