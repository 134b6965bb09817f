/* Finds all core numbers bit by bit, from the top. Vertices that agree so far form a group, and all groups are peeled
 * at once: one that survives has the bit. A round costs what it removes, and a long chain of vertices that each have no
 * neighbour to spare goes in one closure. */
#include "steps.h"

typedef struct {
    GrB_Matrix S;      /* the edges within groups */
    GrB_Vector cores;  /* the bits so far */
    GrB_Vector higher; /* each vertex's neighbours in higher groups */
    GrB_Vector spare;  /* its neighbours beyond those that it needs; INT32_MAX once it is removed */
    GrB_Vector removed, lost;
    clgb_Map2Op lessen;
    uint64_t rounds;
} Peeling;

static GrB_Info follow_chains(Workspace *w, Peeling *p) {
    GrB_Vector fragile;
    GrB_Vector doomed;
    GrB_Matrix chains;
    TRY(new_vector(w, GrB_INT32, &fragile));
    TRY(new_vector(w, GrB_INT32, &doomed));
    TRY(new_matrix(w, GrB_BOOL, w->n, &chains));
    TRY(GrB_select(fragile, NULL, NULL, GrB_VALUELE_INT32, p->spare, 0, NULL));
    TRY(scale_columns(chains, GxB_ANY_PAIR_BOOL, p->S, fragile));
    TRY(GrB_assign(doomed, p->removed, NULL, 0, GrB_ALL, w->n, GrB_DESC_S));
    TRY(clgb_Vector_closure(doomed, GrB_MIN_FIRST_SEMIRING_INT32, chains, NULL));
    return GrB_assign(p->removed, NULL, NULL, doomed, GrB_ALL, w->n, NULL);
}

static GrB_Info peel_once(const Workspace *w, Peeling *p, GrB_Index count) {
    enum { PULLED_SHARE = 256 };
    TRY(GrB_assign(p->spare, p->removed, NULL, INT32_MAX, GrB_ALL, w->n, GrB_DESC_S));
    /* spare -= removed +.pair S, for those that are left; removed = those of them that fall short. S is its own
     * transpose, so many are pulled from it as it is. */
    TRY(count > w->n / PULLED_SHARE ? GrB_mxv(p->lost, NULL, NULL, GxB_PLUS_PAIR_INT32, p->S, p->removed, NULL)
                                    : GrB_vxm(p->lost, NULL, NULL, GxB_PLUS_PAIR_INT32, p->removed, p->S, NULL));
    TRY(clgb_Vector_map2(p->lost, NULL, NULL, p->lessen, p->lost, p->spare, NULL, NULL));
    TRY(GrB_assign(p->spare, NULL, GrB_SECOND_INT32, p->lost, GrB_ALL, w->n, NULL));
    return GrB_select(p->removed, NULL, NULL, GrB_VALUELT_INT32, p->lost, 0, NULL);
}

/* A closure costs a pass over the graph. It is tried after a while, and ever more seldom unless it saves that many
 * rounds. */
static GrB_Info peel(Workspace *w, Peeling *p, GrB_Index *survivors) {
    enum { PATIENCE = 64 };
    GrB_Index count;
    GrB_Index patience = PATIENCE;
    *survivors = w->n;
    TRY(GrB_select(p->removed, NULL, NULL, GrB_VALUELT_INT32, p->spare, 0, NULL));
    TRY(GrB_Vector_nvals(&count, p->removed));
    for (GrB_Index rounds = 0; count > 0; rounds++) {
        if (rounds == patience) {
            const GrB_Index usual = count;
            TRY_NESTED(w, follow_chains(&inner, p));
            TRY(GrB_Vector_nvals(&count, p->removed));
            if (count < usual * patience) patience *= 2;
            rounds = 0;
        }
        if ((*survivors -= count) == 0) break;
        TRY(peel_once(w, p, count));
        TRY(clgb_Progress_step(++p->rounds, 0));
        TRY(GrB_Vector_nvals(&count, p->removed));
    }
    return GrB_SUCCESS;
}

static GrB_Info split_groups(Workspace *w, Peeling *p, GrB_Vector survives) {
    GrB_Vector counted;
    TRY(new_vector(w, GrB_INT32, &counted));
    TRY(GrB_mxv(counted, survives, NULL, GxB_PLUS_SECOND_INT32, p->S, survives, GrB_DESC_C));
    TRY(GrB_assign(p->higher, NULL, GrB_PLUS_INT32, counted, GrB_ALL, w->n, NULL));
    TRY(scale_rows(p->S, GxB_LOR_FIRST_BOOL, survives, p->S));
    TRY(scale_columns(p->S, GxB_LOR_EQ_BOOL, p->S, survives));
    return GrB_select(p->S, NULL, NULL, GrB_VALUENE_BOOL, p->S, (bool)false, NULL);
}

static GrB_Info find_bit(Workspace *w, Peeling *p, int32_t bit) {
    GrB_Vector degrees;
    GrB_Vector survives;
    GrB_Index survivors;
    /* spare = higher + degrees - (cores + bit) */
    TRY(new_degrees(w, GrB_INT32, p->S, &degrees));
    TRY(GrB_eWiseAdd(p->spare, NULL, NULL, GrB_MINUS_INT32, p->higher, p->cores, NULL));
    TRY(GrB_apply(p->spare, NULL, NULL, GrB_MINUS_INT32, p->spare, bit, NULL));
    TRY(GrB_assign(p->spare, NULL, GrB_PLUS_INT32, degrees, GrB_ALL, w->n, NULL));
    TRY(peel(w, p, &survivors));
    if (survivors == 0) return GrB_SUCCESS;
    TRY(new_vector(w, GrB_BOOL, &survives));
    TRY(GrB_apply(survives, NULL, NULL, GrB_NE_INT32, p->spare, INT32_MAX, NULL));
    TRY(GrB_apply(p->cores, NULL, GrB_PLUS_INT32, GrB_TIMES_INT32, survives, bit, NULL));
    return bit > 1 && survivors < w->n ? split_groups(w, p, survives) : GrB_SUCCESS;
}

/* A k-core has over k vertices, each of degree k or more. */
static GrB_Info find_top_bit(Workspace *w, GrB_Matrix S, int32_t *bit) {
    GrB_Vector degrees;
    GrB_Index count;
    TRY(new_degrees(w, GrB_INT32, S, &degrees));
    for (*bit = 1; *bit < 1 << 30; *bit *= 2) {
        TRY(GrB_select(degrees, NULL, NULL, GrB_VALUEGE_INT32, degrees, 2 * *bit, NULL));
        TRY(GrB_Vector_nvals(&count, degrees));
        if (count <= 2 * (GrB_Index)*bit) break;
    }
    return GrB_SUCCESS;
}

static GrB_Info kcore(Workspace *w, GrB_Vector *result) {
    Peeling p = {0};
    int32_t bit = 0;
    TRY(new_map2(w, &p.lessen, GrB_INT32, GrB_INT32, GrB_INT32, CLGB_WHERE_BOTH, "lessen",
                 "int lessen(int *z, const int *lost, const int *spare, const void *p) { *z = *spare - *lost; return "
                 "*spare != INT32_MAX; }"));
    TRY(new_simple(w, &p.S));
    TRY(new_filled(w, GrB_INT32, 0, &p.cores));
    TRY(new_filled(w, GrB_INT32, 0, &p.higher));
    TRY(new_vector(w, GrB_INT32, &p.spare));
    TRY(new_vector(w, GrB_INT32, &p.removed));
    TRY(new_vector(w, GrB_INT32, &p.lost));
    TRY_NESTED(w, find_top_bit(&inner, p.S, &bit));
    for (; bit > 0; bit /= 2) TRY_NESTED(w, find_bit(&inner, &p, bit));
    return GrB_Vector_dup(result, p.cores);
}

GrB_Info clgb_kcore(GrB_Vector *cores, GrB_Matrix A) { RETURN_IN_WORKSPACE(cores, A, kcore(&w, cores)); }
