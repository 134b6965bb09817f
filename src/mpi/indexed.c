/* Gathering and scattering by a vector of indices, through a halo that lasts for one call. */
#include "mpi/halo.h"

typedef struct {
    Halo *halo;
    GrB_Index ghost_count;
    GrB_Vector ghost_of; /* for each index, its place among the ghosts */
} Route;

static GrB_Info new_route(Workspace *w, clgb_Team team, GrB_Vector target, GrB_Vector indices, Route *route) {
    GrB_Index size;
    GrB_Index *starts;
    Places ghosts;
    GrB_Vector places;
    GrB_Vector whole;
    TRY(GrB_Vector_size(&size, target));
    TRY(new_starts(w, team, size, &starts));
    TRY(new_distinct(w, indices, starts[team->size], &ghosts));
    route->ghost_count = ghosts.length;
    TRY(new_vector_of_size(w, GrB_INT64, ghosts.length, &places));
    TRY(GrB_assign(places, NULL, NULL, (int64_t)0, GrB_ALL, ghosts.length, NULL));
    TRY(GrB_apply(places, NULL, NULL, GrB_ROWINDEX_INT64, places, (int64_t)0, NULL));
    TRY(new_vector_of_size(w, GrB_INT64, starts[team->size], &whole));
    TRY(place_vector(whole, places, ghosts));
    TRY(GrB_Vector_size(&size, indices));
    TRY(new_vector_of_size(w, GrB_INT64, size, &route->ghost_of));
    TRY(clgb_Vector_gather(route->ghost_of, NULL, NULL, whole, indices, NULL));
    return new_halo(w, team, starts, ghosts, &route->halo);
}

static GrB_Info gather(Workspace *w, GrB_Vector out, GrB_Vector u, GrB_Vector index, clgb_Team team) {
    Route route;
    GrB_Vector ghosts;
    if (team->size == 1) return clgb_Vector_gather(out, NULL, NULL, u, index, NULL);
    TRY(new_route(w, team, u, index, &route));
    TRY(halo_pull(w, route.halo, u, (Meanwhile){0}, &ghosts));
    return clgb_Vector_gather(out, NULL, NULL, ghosts, route.ghost_of, NULL);
}

static GrB_Info scatter(Workspace *w, GrB_Vector out, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                        clgb_Team team) {
    Route route;
    GrB_Type type;
    GrB_Vector ghosts;
    if (team->size == 1) return clgb_Vector_build_from(out, indices, values, dup);
    TRY(new_route(w, team, out, indices, &route));
    TRY(dup ? GxB_BinaryOp_ztype(&type, dup) : GxB_Vector_type(&type, values));
    TRY(new_vector_of_size(w, type, route.ghost_count, &ghosts));
    TRY(clgb_Vector_build_from(ghosts, route.ghost_of, values, dup));
    return halo_push(w, route.halo, ghosts, dup, (Meanwhile){0}, out);
}

GrB_Info clgb_DVector_gather(GrB_Vector out, GrB_Vector u, GrB_Vector index, clgb_Team team) {
    RETURN_AGREED(team, gather(&w, out, u, index, team), 0);
}

GrB_Info clgb_DVector_build_from(GrB_Vector out, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                 clgb_Team team) {
    RETURN_AGREED(team, scatter(&w, out, indices, values, dup, team), 0);
}
