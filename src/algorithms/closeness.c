/* Searches from many sources at once, with a bit for each (Then and others). */
#include "steps.h"

enum { WORDS = 4, SOURCES = 64 * WORDS };

typedef struct {
    uint64_t words[WORDS];
} Sources;

typedef struct {
    GrB_Type sources;
    GrB_BinaryOp join;
    GrB_UnaryOp count;
    clgb_Map2Op unseen;
    GrB_Semiring step;
    GrB_Vector frontier, seen, arrivals;
    GrB_Vector reaching, steps; /* the sources that reach each vertex, and the sum of their distances */
} Searches;

static GrB_Info new_searches(Workspace *w, Searches *s) {
    GrB_BinaryOp pass;
    GrB_Monoid any;
    TRY(new_type(w, &s->sources, sizeof(Sources), "Sources", "typedef struct { uint64_t words[4]; } Sources;"));
    TRY(new_binary(w, &s->join, s->sources, s->sources, s->sources, "join",
                   "void join(Sources *z, const Sources *x, const Sources *y) { for (int i = 0; i < 4; i++) "
                   "z->words[i] = x->words[i] | y->words[i]; }"));
    TRY(new_binary(w, &pass, s->sources, s->sources, GrB_BOOL, "pass",
                   "void pass(Sources *z, const Sources *x, const bool *edge) { *z = *x; }"));
    TRY(new_unary(w, &s->count, GrB_INT64, s->sources, "count",
                  "void count(int64_t *z, const Sources *x) { *z = 0; for (int i = 0; i < 4; i++) *z += "
                  "popcount(x->words[i]); }"));
    TRY(new_map2(w, &s->unseen, s->sources, s->sources, s->sources, CLGB_WHERE_BOTH, "unseen",
                 "int unseen(Sources *z, const Sources *x, const Sources *seen, const void *p) {"
                 "    uint64_t any = 0;"
                 "    for (int i = 0; i < 4; i++) any |= z->words[i] = x->words[i] & ~seen->words[i];"
                 "    return any != 0;"
                 "}"));
    TRY(new_monoid(w, &any, s->join, &(const Sources){{0}}));
    TRY(new_semiring(w, &s->step, any, pass));
    TRY(new_vector(w, s->sources, &s->frontier));
    TRY(new_vector(w, s->sources, &s->seen));
    TRY(new_vector(w, GrB_INT64, &s->arrivals));
    TRY(new_filled(w, GrB_INT64, 0, &s->reaching));
    return new_filled(w, GrB_INT64, 0, &s->steps);
}

static GrB_Info search_from(const Workspace *w, Searches *s, GrB_Index first) {
    GrB_Index vertices[SOURCES];
    Sources bits[SOURCES] = {0};
    GrB_Index count = 0;
    for (; count < SOURCES && first + count < w->n; count++) {
        vertices[count] = first + count;
        bits[count].words[count / 64] = (uint64_t)1 << count % 64;
    }
    TRY(GrB_Vector_build_UDT(s->frontier, vertices, bits, count, NULL));
    TRY(GrB_Vector_assign_UDT(s->seen, NULL, NULL, &(const Sources){{0}}, GrB_ALL, w->n, NULL));
    for (int64_t level = 1; count > 0; level++) {
        TRY(GrB_assign(s->seen, NULL, s->join, s->frontier, GrB_ALL, w->n, NULL));
        TRY(GrB_vxm(s->frontier, NULL, NULL, s->step, s->frontier, w->A, NULL));
        TRY(clgb_Vector_map2(s->frontier, NULL, NULL, s->unseen, s->frontier, s->seen, NULL, NULL));
        TRY(GrB_apply(s->arrivals, NULL, NULL, s->count, s->frontier, NULL));
        TRY(GrB_assign(s->reaching, NULL, GrB_PLUS_INT64, s->arrivals, GrB_ALL, w->n, NULL));
        TRY(GrB_apply(s->steps, NULL, GrB_PLUS_INT64, GrB_TIMES_INT64, s->arrivals, level, NULL));
        TRY(GrB_Vector_nvals(&count, s->frontier));
        TRY(clgb_Progress_step(first, w->n));
    }
    return GrB_SUCCESS;
}

static GrB_Info closeness(Workspace *w, GrB_Vector *result) {
    Searches s;
    GrB_Vector scores;
    TRY(new_searches(w, &s));
    for (GrB_Index first = 0; first < w->n; first += SOURCES) TRY(search_from(w, &s, first));
    /* scores = reaching ./ steps .* reaching / (n - 1) */
    TRY(new_vector(w, REAL(w, GrB_), &scores));
    TRY(GrB_apply(s.steps, NULL, NULL, GrB_MAX_INT64, s.steps, 1, NULL));
    TRY(GrB_eWiseMult(scores, NULL, NULL, REAL(w, GrB_DIV_), s.reaching, s.steps, NULL));
    TRY(GrB_apply(scores, NULL, REAL(w, GrB_TIMES_), REAL(w, GrB_DIV_), s.reaching, w->n > 1 ? w->n - 1 : 1, NULL));
    return GrB_Vector_dup(result, scores);
}

GrB_Info clgb_closeness(GrB_Vector *scores, GrB_Matrix A) { RETURN_IN_WORKSPACE(scores, A, closeness(&w, scores)); }
