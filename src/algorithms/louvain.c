/* The Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre), with all vertices choosing at once. A round puts the
 * communities in a random order, and allows only moves down it, so no two vertices swap. On the way back from the
 * coarser graphs each level moves again (Rotta and Noack), which more than makes up for the stale choices. */
#include "steps.h"

#include <math.h>

enum { ROUNDS = 16, REFINING_ROUNDS = 8, SETTLED_SHARE = 1000 };
/* On a small graph the result depends much on chance, so it takes the best of several. */
enum { SMALL_GRAPH = 1 << 14, SMALL_ATTEMPTS = 4 };

typedef struct {
    double resolution, total; /* the sum of all degrees */
    uint64_t random, rounds;
    GrB_Type offer; /* a community, its place in this round's order, and a score */
    GrB_BinaryOp make_offer, move;
    GrB_Semiring best_offer;
} Method;

/* A graph, whose diagonal counts twice. A vertex's votes are its weights as shares of its degree. In place of a
 * self-loop it votes for its own community by what its own degree costs there. */
typedef struct {
    GrB_Vector rows, cols, weights, degrees;
    GrB_Vector voters, neighbours, votes;
    GrB_Index count, vote_count;
} Level;

static GrB_Info new_method(Workspace *w, Method *m) {
    const GrB_Type real = REAL(w, GrB_);
    const struct {
        double score;
        int32_t community;
        uint32_t place;
    } none64 = {-INFINITY, 0, UINT32_MAX};
    const struct {
        float score;
        int32_t community;
        uint32_t place;
    } none32 = {-INFINITY, 0, UINT32_MAX};
    GrB_BinaryOp weigh;
    GrB_BinaryOp better;
    GrB_Monoid best;
    TRY(new_type(w, &m->offer, w->has_fp64 ? sizeof none64 : sizeof none32, "Offer",
                 WITH_REAL(
                     w, typedef struct {
                         Real score;
                         int community;
                         uint32_t place;
                     } Offer;)));
    TRY(new_binary(w, &m->make_offer, m->offer, real, GrB_INT64, "make_offer",
                   SHUFFLE_TEXT
                   "void make_offer(Offer *z, const Real *cost, const int64_t *seeded) {"
                   "    *z = (Offer){-*cost, (int)*seeded, shuffle((uint32_t)*seeded + (uint32_t)(*seeded >> 32))};"
                   "}"));
    TRY(new_binary(w, &weigh, m->offer, real, m->offer, "weigh",
                   "void weigh(Offer *z, const Real *votes, const Offer *x) { *z = *x; z->score += *votes; }"));
    TRY(new_binary(w, &better, m->offer, m->offer, m->offer, "better",
                   "void better(Offer *z, const Offer *x, const Offer *y) {"
                   "    *z = x->score > y->score || (x->score == y->score && x->place < y->place) ? *x : *y;"
                   "}"));
    /* It gives the new community, or the complement of the old one for a vertex that must wait. */
    TRY(new_binary(w, &m->move, GrB_INT32, m->offer, m->offer, "move",
                   "void move(int *z, const Offer *own, const Offer *best) { *z = best->place <= own->place ? "
                   "best->community : ~own->community; }"));
    TRY(new_monoid(w, &best, better, w->has_fp64 ? (const void *)&none64 : &none32));
    return new_semiring(w, &m->best_offer, best, weigh);
}

static GrB_Info new_level(Workspace *w, const Method *m, GrB_Matrix S, Level *level) {
    const GrB_Type real = REAL(w, GrB_);
    const double inertia = w->has_fp64 ? 1e-12 : 1e-6; /* so that rounding moves no vertex */
    GrB_Vector own;
    GrB_Matrix votes;
    GrB_Matrix loops;
    TRY(GrB_Matrix_nvals(&level->count, S));
    TRY(new_tuples(w, S, &level->rows, &level->cols, &level->weights));
    TRY(new_filled(w, real, 0, &level->degrees));
    TRY(GrB_reduce(level->degrees, NULL, REAL(w, GrB_PLUS_), REAL(w, GrB_PLUS_MONOID_), S, NULL));
    TRY(new_vector(w, real, &own));
    TRY(GrB_apply(own, NULL, NULL, REAL(w, GrB_TIMES_), level->degrees, m->resolution / m->total, NULL));
    TRY(GrB_apply(own, NULL, NULL, REAL(w, GrB_PLUS_), own, inertia, NULL));
    TRY(new_matrix(w, real, w->n, &votes));
    TRY(new_matrix(w, real, w->n, &loops));
    TRY(scale_rows(votes, REAL(w, GxB_PLUS_RDIV_), level->degrees, S));
    TRY(GxB_Matrix_diag(loops, own, 0, NULL));
    TRY(GrB_eWiseAdd(votes, NULL, NULL, REAL(w, GrB_SECOND_), votes, loops, NULL));
    TRY(GrB_Matrix_nvals(&level->vote_count, votes));
    TRY(new_tuples(w, votes, &level->voters, &level->neighbours, &level->votes));
    return GrB_Matrix_clear(votes);
}

/* Each community's degree, where it has a vertex. */
static GrB_Info add_up_degrees(const Workspace *w, const Level *level, GrB_Vector communities, GrB_Vector degrees) {
    TRY(GrB_Vector_clear(degrees));
    return clgb_Vector_build_from(degrees, communities, level->degrees, REAL(w, GrB_PLUS_));
}

static GrB_Info move_vertices(Workspace *w, Method *m, const Level *level, int rounds, GrB_Vector communities) {
    const GrB_Type real = REAL(w, GrB_);
    GrB_Vector heard;
    GrB_Vector costs;
    GrB_Vector seeded;
    GrB_Vector offers;
    GrB_Vector best;
    GrB_Vector next;
    GrB_Vector restless;
    GrB_Matrix tally;
    TRY(new_vector_of_size(w, GrB_UINT64, level->vote_count, &heard));
    TRY(new_vector(w, real, &costs));
    TRY(new_vector(w, GrB_INT64, &seeded));
    TRY(new_vector(w, m->offer, &offers));
    TRY(new_vector(w, m->offer, &best));
    TRY(new_vector(w, GrB_INT32, &next));
    TRY(new_vector(w, GrB_INT32, &restless));
    TRY(new_matrix(w, real, w->n, &tally));
    for (GrB_Index count = 1, most = 0; rounds-- > 0 && count > most / SETTLED_SHARE;
         most = count > most ? count : most) {
        /* A vertex's score for a community is its votes for it, less the resolution times the community's share of all
         * degrees. */
        TRY(clgb_Vector_gather(heard, NULL, NULL, communities, level->neighbours, NULL));
        TRY(GrB_Matrix_clear(tally));
        TRY(clgb_Matrix_build_from(tally, level->voters, heard, level->votes, REAL(w, GrB_PLUS_)));
        TRY(add_up_degrees(w, level, communities, costs));
        TRY(GrB_apply(costs, NULL, NULL, REAL(w, GrB_TIMES_), costs, m->resolution / m->total, NULL));
        TRY(GrB_apply(seeded, NULL, NULL, GrB_ROWINDEX_INT64, costs, (int64_t)(next_random(&m->random) >> 33 << 32),
                      NULL));
        TRY(GrB_eWiseMult(offers, NULL, NULL, m->make_offer, costs, seeded, NULL));
        TRY(GrB_mxv(best, NULL, NULL, m->best_offer, tally, offers, NULL));

        TRY(clgb_Vector_gather(offers, NULL, NULL, offers, communities, NULL));
        TRY(GrB_eWiseMult(next, NULL, NULL, m->move, offers, best, NULL));
        TRY(GrB_eWiseMult(restless, NULL, NULL, GxB_ISNE_INT32, next, communities, NULL));
        TRY(GrB_reduce(&count, NULL, GrB_PLUS_MONOID_INT32, restless, NULL));
        TRY(GrB_select(next, NULL, NULL, GrB_VALUEGE_INT32, next, 0, NULL));
        TRY(GrB_assign(communities, NULL, GrB_SECOND_INT32, next, GrB_ALL, w->n, NULL));
        TRY(clgb_Progress_step(++m->rounds, 0));
    }
    return GrB_SUCCESS;
}

/* The communities of the two ends of each edge. */
static GrB_Info new_ends(Workspace *w, const Level *level, GrB_Vector communities, GrB_Vector ends[2]) {
    for (int end = 0; end < 2; end++) {
        TRY(new_vector_of_size(w, GrB_UINT64, level->count, &ends[end]));
        TRY(clgb_Vector_gather(ends[end], NULL, NULL, communities, end ? level->cols : level->rows, NULL));
    }
    return GrB_SUCCESS;
}

static GrB_Info measure(Workspace *w, const Method *m, const Level *level, GrB_Vector communities, double *modularity) {
    GrB_Vector ends[2];
    GrB_Vector inside;
    GrB_Vector shares;
    double within;
    double by_chance;
    TRY(new_ends(w, level, communities, ends));
    TRY(new_vector_of_size(w, REAL(w, GrB_), level->count, &inside));
    TRY(GrB_eWiseMult(inside, NULL, NULL, GrB_EQ_UINT64, ends[0], ends[1], NULL));
    TRY(GrB_eWiseMult(inside, NULL, NULL, REAL(w, GrB_TIMES_), inside, level->weights, NULL));
    TRY(GrB_reduce(&within, NULL, REAL(w, GrB_PLUS_MONOID_), inside, NULL));
    TRY(new_vector(w, REAL(w, GrB_), &shares));
    TRY(add_up_degrees(w, level, communities, shares));
    TRY(GrB_apply(shares, NULL, NULL, REAL(w, GrB_DIV_), shares, m->total, NULL));
    TRY(GrB_eWiseMult(shares, NULL, NULL, REAL(w, GrB_TIMES_), shares, shares, NULL));
    TRY(GrB_reduce(&by_chance, NULL, REAL(w, GrB_PLUS_MONOID_), shares, NULL));
    *modularity = within / m->total - m->resolution * by_chance;
    return GrB_SUCCESS;
}

/* Numbers the communities from 0 with no gaps, and counts them. */
static GrB_Info close_up(Workspace *w, const Level *level, GrB_Vector communities, GrB_Index *count) {
    GrB_Vector used;
    GrB_Vector listed;
    GrB_Vector places;
    GrB_Vector numbers;
    TRY(new_vector(w, REAL(w, GrB_), &used));
    TRY(add_up_degrees(w, level, communities, used));
    TRY(GrB_Vector_nvals(count, used));
    TRY(new_tuples(w, (GrB_Matrix)used, &listed, NULL, NULL));
    TRY(new_vector_of_size(w, GrB_INT32, *count, &places));
    TRY(GrB_apply(places, NULL, NULL, GrB_ROWINDEX_INT32, listed, 0, NULL));
    TRY(new_vector(w, GrB_INT32, &numbers));
    TRY(clgb_Vector_build_from(numbers, listed, places, GrB_MIN_INT32));
    return clgb_Vector_gather(communities, NULL, NULL, numbers, communities, NULL);
}

static GrB_Info join_communities(Workspace *w, const Level *level, GrB_Vector communities, GrB_Matrix coarse) {
    GrB_Vector ends[2];
    TRY(new_ends(w, level, communities, ends));
    return clgb_Matrix_build_from(coarse, ends[0], ends[1], level->weights, REAL(w, GrB_PLUS_));
}

static GrB_Info cluster(Workspace *w, Method *m, const Level *level, GrB_Vector communities);

static GrB_Info cluster_coarser(Workspace *w, Method *m, const Level *level, GrB_Index count, GrB_Vector communities) {
    GrB_Matrix S;
    GrB_Vector joined;
    Level coarse;
    w->n = count;
    TRY(new_matrix(w, REAL(w, GrB_), count, &S));
    TRY_NESTED(w, join_communities(&inner, level, communities, S));
    TRY(new_level(w, m, S, &coarse));
    TRY(new_numbering(w, &joined));
    TRY(cluster(w, m, &coarse, joined));
    return clgb_Vector_gather(communities, NULL, NULL, joined, communities, NULL);
}

/* `communities` comes in with one for each vertex. */
static GrB_Info cluster(Workspace *w, Method *m, const Level *level, GrB_Vector communities) {
    GrB_Index count = 0;
    GrB_Vector refined;
    double before = 0;
    double after = 0;
    TRY_NESTED(w, move_vertices(&inner, m, level, ROUNDS, communities));
    TRY_NESTED(w, close_up(&inner, level, communities, &count));
    if (count == w->n) return GrB_SUCCESS;
    TRY_NESTED(w, cluster_coarser(&inner, m, level, count, communities));
    TRY(new_vector(w, GrB_INT32, &refined));
    TRY(GrB_assign(refined, NULL, NULL, communities, GrB_ALL, w->n, NULL));
    TRY_NESTED(w, move_vertices(&inner, m, level, REFINING_ROUNDS, refined));
    TRY_NESTED(w, measure(&inner, m, level, communities, &before));
    TRY_NESTED(w, measure(&inner, m, level, refined, &after));
    return after > before ? GrB_assign(communities, NULL, NULL, refined, GrB_ALL, w->n, NULL) : GrB_SUCCESS;
}

/* To split a community into its connected parts can only raise the modularity. */
static GrB_Info attempt(Workspace *w, Method *m, GrB_Matrix S, const Level *level, GrB_Vector best, double *highest) {
    GrB_Vector communities;
    GrB_Vector parts;
    GrB_Matrix inside;
    double modularity;
    TRY(new_numbering(w, &communities));
    TRY(cluster(w, m, level, communities));
    TRY(new_matrix(w, GrB_BOOL, w->n, &inside));
    TRY(keep_within_groups(w, inside, S, communities));
    TRY(clgb_wcc(&parts, inside));
    TRY(hold_vector(w, parts));
    TRY(measure(w, m, level, parts, &modularity));
    if (modularity <= *highest) return GrB_SUCCESS;
    *highest = modularity;
    return GrB_assign(best, NULL, NULL, parts, GrB_ALL, w->n, NULL);
}

static GrB_Info louvain(Workspace *w, GrB_Vector *result, double *modularity, Method m) {
    GrB_Matrix S;
    GrB_Vector best;
    Level level;
    double highest = 0;
    if (!(m.resolution >= 0 && isfinite(m.resolution)))
        return clgb_fail(GrB_INVALID_VALUE, "%s: the resolution is %g, and must be 0 or more", w->call, m.resolution);
    TRY(check_finite_weights(w));
    TRY(new_undirected(w, &S));
    TRY(GrB_select(S, NULL, NULL, REAL(w, GrB_VALUEGT_), S, 0, NULL));
    TRY(GrB_select(S, NULL, REAL(w, GrB_PLUS_), GrB_DIAG, S, 0, NULL));
    TRY(GrB_reduce(&m.total, NULL, REAL(w, GrB_PLUS_MONOID_), S, NULL));
    if (!isfinite(m.total)) return clgb_fail(GrB_INVALID_VALUE, "%s: the sum of the weights overflows", w->call);
    TRY(new_numbering(w, &best));
    if (m.total > 0) {
        TRY(new_method(w, &m));
        TRY(new_level(w, &m, S, &level));
        highest = -INFINITY;
        for (int left = level.count < SMALL_GRAPH ? SMALL_ATTEMPTS : 1; left > 0; left--)
            TRY_NESTED(w, attempt(&inner, &m, S, &level, best, &highest));
    }
    if (modularity) *modularity = highest;
    return GrB_Vector_dup(result, best);
}

GrB_Info clgb_louvain(GrB_Vector *communities, double *modularity, GrB_Matrix A, double resolution, uint64_t seed) {
    RETURN_IN_WORKSPACE(communities, A,
                        louvain(&w, communities, modularity, (Method){.resolution = resolution, .random = seed}));
}
