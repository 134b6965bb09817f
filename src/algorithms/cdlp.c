/* Label propagation. Building a matrix from (vertex, its neighbour's label) adds up the votes. A vote outweighs any
 * label in a score, so a row's lowest score has the most votes and then the smallest label, which its low bits hold. */
#include "steps.h"

static const int64_t vote = -((int64_t)INT32_MAX + 1);

static GrB_Info cdlp(Workspace *w, GrB_Vector *result, int32_t iterations) {
    GrB_Matrix votes;
    GrB_Matrix scores;
    GrB_Vector vertices;
    GrB_Vector neighbours;
    GrB_Vector weights;
    GrB_Vector heard;
    GrB_Vector numbering;
    GrB_Vector labels;
    GrB_Vector before;
    GrB_Vector best;
    GrB_Index count;
    TRY(check_iterations(w, iterations));
    TRY(new_both_ways(w, GrB_UINT32, &votes));
    TRY(GrB_Matrix_nvals(&count, votes));
    TRY(new_tuples(w, votes, &vertices, &neighbours, &weights));
    TRY(new_vector_of_size(w, GrB_UINT64, count, &heard));
    TRY(new_matrix(w, GrB_INT64, w->n, &scores));
    TRY(new_numbering(w, &numbering));
    TRY(new_numbering(w, &labels));
    TRY(new_vector(w, GrB_INT32, &before));
    TRY(new_vector(w, GrB_INT64, &best));

    bool changed = true;
    for (int32_t done = 0; done < iterations && changed; done++) {
        TRY(clgb_Vector_gather(heard, NULL, NULL, labels, neighbours, NULL));
        TRY(GrB_Matrix_clear(votes));
        TRY(clgb_Matrix_build_from(votes, vertices, heard, weights, GrB_PLUS_UINT32));
        /* best = (votes * vote) min.+ numbering; a vertex with no edges keeps its label */
        TRY(GrB_apply(scores, NULL, NULL, GrB_TIMES_INT64, votes, vote, NULL));
        TRY(GrB_mxv(best, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, scores, numbering, NULL));
        TRY(GrB_assign(before, NULL, NULL, labels, GrB_ALL, w->n, NULL));
        TRY(GrB_apply(labels, NULL, GrB_SECOND_INT32, GrB_BAND_INT64, best, INT32_MAX, NULL));
        TRY(spend_to_compare(w, &changed, before, labels));
        TRY(clgb_Progress_step((uint64_t)done + 1, (uint64_t)iterations));
    }
    return GrB_Vector_dup(result, labels);
}

GrB_Info clgb_cdlp(GrB_Vector *labels, GrB_Matrix A, int32_t iterations) {
    RETURN_IN_WORKSPACE(labels, A, cdlp(&w, labels, iterations));
}
