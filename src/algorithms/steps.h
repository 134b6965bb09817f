/* Steps that several algorithms take. Each result belongs to the workspace. */
#pragma once

#include "workspace.h"

/* v(i) = value, for every vertex */
GrB_Info new_filled(Workspace *w, GrB_Type type, double value, GrB_Vector *v);
/* v(i) = i */
GrB_Info new_numbering(Workspace *w, GrB_Vector *v);
/* v(i) = the number of entries in row i, where it has any */
GrB_Info new_degrees(Workspace *w, GrB_Type type, GrB_Matrix M, GrB_Vector *v);
/* S(i, j) = S(j, i) = the number of edges between i and j: 1 or 2. A self-loop leads both out and in. */
GrB_Info new_both_ways(Workspace *w, GrB_Type type, GrB_Matrix *S);

/* Whether a search has many more rounds to go, and nothing to gain from pulling. In a small world, the first few rounds
 * visit most vertices, and the rest are soon over. */
static inline bool is_deep(const Workspace *w, GrB_Index round, GrB_Index visits) {
    enum { FEW_ROUNDS = 8, SHARE = 4, MANY_ROUNDS = 32 };
    return round == MANY_ROUNDS || (round == FEW_ROUNDS && visits < w->n / SHARE);
}

/* Whether two full vectors of vertices differ. It overwrites the first. */
GrB_Info spend_to_compare(bool *differ, GrB_Vector old, GrB_Vector now);
