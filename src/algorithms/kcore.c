/* Peeling: at level k, vertices with k neighbours or fewer are removed until there is none. A round costs what it
 * removes. A long chain of vertices that each have one neighbour to spare goes in one closure. */
#include "steps.h"

typedef struct {
    GrB_Matrix S;
    GrB_Vector degrees; /* among what is left; a removed vertex has INT32_MAX */
    GrB_Vector cores, removed, lost;
    int32_t k;
} Peeling;

static GrB_Info follow_chains(Workspace *w, Peeling *p) {
    GrB_Vector fragile;
    GrB_Vector doomed;
    GrB_Matrix chains;
    TRY(new_vector(w, GrB_INT32, &fragile));
    TRY(new_vector(w, GrB_INT32, &doomed));
    TRY(new_matrix(w, GrB_BOOL, w->n, &chains));
    TRY(GrB_select(fragile, NULL, NULL, GrB_VALUELE_INT32, p->degrees, p->k + 1, NULL));
    TRY(scale_columns(chains, GxB_ANY_PAIR_BOOL, p->S, fragile));
    TRY(GrB_assign(doomed, p->removed, NULL, 0, GrB_ALL, w->n, GrB_DESC_S));
    TRY(clgb_Vector_closure(doomed, GrB_MIN_FIRST_SEMIRING_INT32, chains, NULL));
    return GrB_assign(p->removed, NULL, NULL, doomed, GrB_ALL, w->n, NULL);
}

static GrB_Info peel_once(const Workspace *w, Peeling *p, clgb_Map2Op lessen) {
    TRY(GrB_assign(p->cores, p->removed, NULL, p->k, GrB_ALL, w->n, GrB_DESC_S));
    TRY(GrB_assign(p->degrees, p->removed, NULL, INT32_MAX, GrB_ALL, w->n, GrB_DESC_S));
    /* degrees -= removed +.pair S, for those that are left; removed = those of them that are down to k */
    TRY(GrB_vxm(p->lost, NULL, NULL, GxB_PLUS_PAIR_INT32, p->removed, p->S, NULL));
    TRY(clgb_Vector_map2(p->lost, NULL, NULL, lessen, p->lost, p->degrees, NULL, NULL));
    TRY(GrB_assign(p->degrees, NULL, GrB_SECOND_INT32, p->lost, GrB_ALL, w->n, NULL));
    return GrB_select(p->removed, NULL, NULL, GrB_VALUELE_INT32, p->lost, p->k, NULL);
}

/* A closure costs a pass over the graph. It is tried after a while, and ever more seldom unless it saves that many
 * rounds. */
static GrB_Info peel_level(Workspace *w, Peeling *p, clgb_Map2Op lessen, GrB_Index *done) {
    enum { PATIENCE = 64 };
    GrB_Index count;
    GrB_Index patience = PATIENCE;
    TRY(GrB_select(p->removed, NULL, NULL, GrB_VALUELE_INT32, p->degrees, p->k, NULL));
    TRY(GrB_Vector_nvals(&count, p->removed));
    for (GrB_Index rounds = 0; count > 0; rounds++) {
        if (rounds == patience) {
            const GrB_Index usual = count;
            TRY_NESTED(w, follow_chains(&inner, p));
            TRY(GrB_Vector_nvals(&count, p->removed));
            if (count < usual * patience) patience *= 2;
            rounds = 0;
        }
        TRY(peel_once(w, p, lessen));
        TRY(clgb_Progress_step(*done += count, w->n));
        TRY(GrB_Vector_nvals(&count, p->removed));
    }
    return GrB_SUCCESS;
}

static GrB_Info kcore(Workspace *w, GrB_Vector *result) {
    Peeling p;
    GrB_Vector degrees;
    clgb_Map2Op lessen;
    TRY(new_map2(w, &lessen, GrB_INT32, GrB_INT32, GrB_INT32, CLGB_WHERE_BOTH, "lessen",
                 "int lessen(int *z, const int *lost, const int *degree, const void *p) { *z = *degree - *lost; return "
                 "*degree != INT32_MAX; }"));
    TRY(new_simple(w, &p.S));
    TRY(new_degrees(w, GrB_INT32, p.S, &degrees));
    TRY(new_filled(w, GrB_INT32, 0, &p.degrees));
    TRY(GrB_assign(p.degrees, NULL, GrB_SECOND_INT32, degrees, GrB_ALL, w->n, NULL));
    TRY(new_filled(w, GrB_INT32, 0, &p.cores));
    TRY(new_vector(w, GrB_INT32, &p.removed));
    TRY(new_vector(w, GrB_INT32, &p.lost));
    for (GrB_Index done = 0; done < w->n;) {
        TRY(GrB_reduce(&p.k, NULL, GrB_MIN_MONOID_INT32, p.degrees, NULL));
        TRY(peel_level(w, &p, lessen, &done));
    }
    return GrB_Vector_dup(result, p.cores);
}

GrB_Info clgb_kcore(GrB_Vector *cores, GrB_Matrix A) { RETURN_IN_WORKSPACE(cores, A, kcore(&w, cores)); }
