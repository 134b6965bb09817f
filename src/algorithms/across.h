/* The algorithms that run on a whole graph and on one that is spread over MPI, and their steps that reach across the
 * graph. whole.c has those steps for the first, and src/mpi for the second, where a vector is one rank's part. */
#pragma once

#include "workspace.h"

GrB_Info bfs(Workspace *w, GrB_Vector *levels, GrB_Vector *parents, GrB_Index source);
GrB_Info sssp(Workspace *w, GrB_Vector *distances, GrB_Vector *parents, GrB_Index source);
GrB_Info pagerank(Workspace *w, GrB_Vector *ranks, double damping, GrB_Vector personal, clgb_Iteration *options,
                  bool tells_change);
GrB_Info wcc(Workspace *w, GrB_Vector *components);

/* out<mask> = x A */
GrB_Info follow_edges(const Workspace *w, GrB_Vector out, GrB_Vector mask, GrB_Semiring semiring, GrB_Vector x,
                      GrB_Descriptor desc);
/* out(i) = the least x among i's neighbours, in and out. `kept` begins as NULL, and lasts from one call to the next. */
GrB_Info find_lowest_nearby(Workspace *w, GrB_Matrix *kept, GrB_Vector out, GrB_Vector x);
/* out(i) = u(vertices(i)); and into an empty vector, out(vertices(i)) min= u(i) */
GrB_Info gather_from(const Workspace *w, GrB_Vector out, GrB_Vector u, GrB_Vector vertices);
GrB_Info scatter_lowest(const Workspace *w, GrB_Vector out, GrB_Vector vertices, GrB_Vector u);

GrB_Info count_all(const Workspace *w, GrB_Index *count, GrB_Vector v);
GrB_Info reduce_all(const Workspace *w, GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector v);
GrB_Info read_reduced(const Workspace *w, double *value, GrB_Monoid monoid, GrB_Vector v);

/* The rows of this process's vertices, with a column for every vertex. */
GrB_Info own_rows(Workspace *w, GrB_Matrix *rows);
/* The parents of a search along the edges that keep_tight_edges leaves. */
GrB_Info new_tight_parents(Workspace *w, GrB_Index source, GrB_Vector distances, GrB_Vector *parents);
