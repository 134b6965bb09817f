/* Steps that several algorithms take. Each result belongs to the workspace. */
#pragma once

#include "across.h"

/* v(i) = value, for every vertex */
GrB_Info new_filled(Workspace *w, GrB_Type type, double value, GrB_Vector *v);
/* v(source) = value, in the process that has that vertex */
GrB_Info mark_source(const Workspace *w, GrB_Vector v, GrB_Index source, GrB_Index value);
/* v(i) = i */
GrB_Info new_numbering(Workspace *w, GrB_Vector *v);
/* v(i) = the number of entries in row i, where it has any */
GrB_Info new_degrees(Workspace *w, GrB_Type type, GrB_Matrix M, GrB_Vector *v);
/* S(i, j) = S(j, i) = the number of edges between i and j: 1 or 2. A self-loop leads both out and in. */
GrB_Info new_both_ways(Workspace *w, GrB_Type type, GrB_Matrix *S);
/* The same with no self-loops, as GrB_UINT8. */
GrB_Info new_simple(Workspace *w, GrB_Matrix *S);
/* As clgb_undirected gives it. */
GrB_Info new_undirected(Workspace *w, GrB_Matrix *S);

/* C(i, j) = v(i) * M(i, j), and C(i, j) = M(i, j) * v(j), by the semiring's multiplication, where v has an entry. */
GrB_Info scale_rows(GrB_Matrix C, GrB_Semiring semiring, GrB_Vector v, GrB_Matrix M);
GrB_Info scale_columns(GrB_Matrix C, GrB_Semiring semiring, GrB_Matrix M, GrB_Vector v);
/* C = the edges of M whose ends' labels, as GrB_INT64, pass the semiring's comparison. C is of GrB_BOOL. */
GrB_Info keep_by_labels(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Semiring test, GrB_Vector labels);
/* The same, for ends that have one label. */
GrB_Info keep_within_groups(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Vector labels);
/* C = the edges of M that are on shortest paths. C is of GrB_BOOL. */
GrB_Info keep_tight_edges(Workspace *w, GrB_Matrix C, GrB_Matrix M, GrB_Vector distances);
/* Replaces each label, which is a vertex, by the smallest vertex that has it. */
GrB_Info name_by_smallest(Workspace *w, GrB_Vector labels);

GrB_Info check_weights(Workspace *w);
/* For sums of weights, which must be finite too. */
GrB_Info check_finite_weights(Workspace *w);
/* Gives the caller two results, or neither. */
GrB_Info give_both(GrB_Vector *first_out, GrB_Vector first, GrB_Vector *second_out, GrB_Vector second);

/* The SplitMix64 generator. */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* For the text of an operator: a permutation of 32-bit numbers that looks random, and its inverse. */
#define SHUFFLE_TEXT                                                                                                   \
    "static uint32_t shuffle(uint32_t x) { x = (x ^ x >> 16) * 0x85ebca6bU; x = (x ^ x >> 16) * 0xc2b2ae35U; return "  \
    "x ^ x >> 16; }"
#define UNSHUFFLE_TEXT                                                                                                 \
    "static uint32_t unshuffle(uint32_t x) { x = (x ^ x >> 16) * 0x7ed1b41dU; x = (x ^ x >> 16) * 0xa5cb9243U; "       \
    "return x ^ x >> 16; }"

/* Whether a search has many more rounds to go, and nothing to gain from pulling. In a small world, the first few rounds
 * visit most vertices, and the rest are soon over. */
static inline bool is_deep(const Workspace *w, GrB_Index round, GrB_Index visits) {
    enum { FEW_ROUNDS = 8, SHARE = 4, MANY_ROUNDS = 32 };
    return !w->spread && (round == MANY_ROUNDS || (round == FEW_ROUNDS && visits < w->n / SHARE));
}

/* Whether two full vectors of vertices differ. It overwrites the first. */
GrB_Info spend_to_compare(const Workspace *w, bool *differ, GrB_Vector old, GrB_Vector now);
