/* Each source has a row in the sparse matrix of a level, so a level costs what it reaches. */
#include "brandes.h"

enum { MERGED_TIERS = 64 };

/* The paths across a grid of 600 x 600 are too many for a double, so a count is `part` * 2^`exponent`. */
typedef struct {
    GrB_Type count;
    GrB_UnaryOp invert;
    GrB_BinaryOp add, multiply; /* the second gives a real */
    GrB_Semiring step;
} Counts;

typedef union {
    struct {
        double part;
        int32_t exponent;
    } fp64;
    struct {
        float part;
        int32_t exponent;
    } fp32;
} Count;

static Count count_of(const Workspace *w, float part) {
    Count count = {{0}};
    if (w->has_fp64)
        count.fp64.part = part;
    else
        count.fp32.part = part;
    return count;
}

static GrB_Info new_counts(Workspace *w, Counts *c) {
    const Count zero = count_of(w, 0);
    GrB_BinaryOp pass;
    GrB_Monoid sum;
    TRY(new_type(w, &c->count, w->has_fp64 ? sizeof zero.fp64 : sizeof zero.fp32, "Count",
                 WITH_REAL(
                     w, typedef struct {
                         Real part;
                         int exponent;
                     } Count;)));
    TRY(new_binary(w, &c->add, c->count, c->count, c->count, "add",
                   "void add(Count *z, const Count *x, const Count *y) {"
                   "    const int gap = x->exponent - y->exponent;"
                   "    Count sum = {x->part + y->part, x->part == 0 ? y->exponent : x->exponent};"
                   "    if (gap != 0 && x->part != 0 && y->part != 0)"
                   "        sum = gap > 0 ? (Count){x->part + ldexp(y->part, -gap), x->exponent}"
                   "                      : (Count){y->part + ldexp(x->part, gap), y->exponent};"
                   "    *z = sum.part > 0x1p40f ? (Count){sum.part * 0x1p-40f, sum.exponent + 40} : sum;"
                   "}"));
    TRY(new_binary(w, &pass, c->count, c->count, GrB_BOOL, "pass",
                   "void pass(Count *z, const Count *x, const bool *edge) { *z = *x; }"));
    TRY(new_unary(w, &c->invert, c->count, c->count, "invert",
                  "void invert(Count *z, const Count *x) { *z = (Count){1 / x->part, -x->exponent}; }"));
    TRY(new_binary(w, &c->multiply, REAL(w, GrB_), c->count, c->count, "multiply",
                   "void multiply(Real *z, const Count *x, const Count *y) { *z = ldexp(x->part * y->part, x->exponent "
                   "+ y->exponent); }"));
    TRY(new_monoid(w, &sum, c->add, &zero));
    return new_semiring(w, &c->step, sum, pass);
}

typedef struct Level {
    struct Level *nearer;
    GrB_Matrix paths; /* the number of shortest paths from each source to each vertex at this distance */
} Level;

typedef struct {
    const Counts *counts;
    Batch *batch;
    /* Levels' dependencies are merged as a binary counter carries, so that a deep search stays near linear. */
    GrB_Matrix tiers[MERGED_TIERS];
    uint64_t merged;
} Search;

static GrB_Info new_level(Workspace *w, const Search *s, Level **level) {
    Level *farther = new_array(w, 1, sizeof *farther);
    if (!farther) return GrB_OUT_OF_MEMORY;
    farther->nearer = *level;
    *level = farther;
    return new_matrix_of_size(w, s->counts->count, s->batch->size, w->n, &farther->paths);
}

static GrB_Info new_first_level(Workspace *w, const Search *s, Level **level) {
    GrB_Index *rows = new_array(w, 2 * s->batch->size, sizeof *rows);
    GrB_Scalar one;
    if (!rows) return GrB_OUT_OF_MEMORY;
    for (GrB_Index i = 0; i < s->batch->size; i++) rows[i] = i, rows[s->batch->size + i] = source_in(s->batch, i);
    const Count value = count_of(w, 1);
    TRY(new_scalar(w, s->counts->count, &one));
    TRY(GrB_Scalar_setElement_UDT(one, &value));
    TRY(new_level(w, s, level));
    return GxB_Matrix_build_Scalar((*level)->paths, rows, rows + s->batch->size, one, s->batch->size);
}

/* Ends with an empty level. */
static GrB_Info count_paths(Workspace *w, const Search *s, Level **level) {
    GrB_Matrix seen;
    TRY(new_matrix_of_size(w, GrB_BOOL, s->batch->size, w->n, &seen));
    TRY(GrB_assign(seen, NULL, NULL, (bool)false, GrB_ALL, s->batch->size, GrB_ALL, w->n, NULL));
    for (GrB_Index count = 1; count > 0;) {
        const GrB_Matrix frontier = (*level)->paths;
        TRY(GrB_assign(seen, frontier, NULL, (bool)true, GrB_ALL, s->batch->size, GrB_ALL, w->n, GrB_DESC_S));
        TRY(new_level(w, s, level));
        TRY(GrB_mxm((*level)->paths, seen, NULL, s->counts->step, frontier, w->A, GrB_DESC_RC));
        TRY(GrB_Matrix_nvals(&count, (*level)->paths));
        TRY(clgb_Progress_step(s->batch->done, s->batch->total));
    }
    return GrB_Matrix_clear(seen);
}

static GrB_Info merge_dependencies(Workspace *w, Search *s, GrB_Matrix *dependencies) {
    size_t tier = 0;
    for (; s->merged >> tier & 1; tier++) {
        TRY(GrB_eWiseAdd(*dependencies, NULL, NULL, REAL(w, GrB_PLUS_), *dependencies, s->tiers[tier], NULL));
        TRY(GrB_Matrix_clear(s->tiers[tier]));
    }
    if (!s->tiers[tier]) TRY(new_matrix_of_size(w, REAL(w, GrB_), s->batch->size, w->n, &s->tiers[tier]));
    const GrB_Matrix spare = s->tiers[tier];
    s->tiers[tier] = *dependencies;
    *dependencies = spare;
    s->merged++;
    return GrB_SUCCESS;
}

/* A vertex's share is (1 + its dependency) / its paths: 1 / its paths, and the shares of the vertices that follow it.
 */
static GrB_Info add_dependencies(Workspace *w, Search *s, GrB_Vector scores) {
    const Counts *c = s->counts;
    Level *level = NULL;
    GrB_Matrix shares;
    GrB_Matrix dependencies;
    TRY(new_first_level(w, s, &level));
    TRY(count_paths(w, s, &level));
    TRY(new_matrix_of_size(w, c->count, s->batch->size, w->n, &shares));
    TRY(new_matrix_of_size(w, REAL(w, GrB_), s->batch->size, w->n, &dependencies));
    for (level = level->nearer; level && level->nearer; level = level->nearer) {
        TRY(GrB_mxm(shares, NULL, NULL, c->step, shares, w->A, GrB_DESC_T1));
        TRY(GrB_eWiseMult(dependencies, NULL, NULL, c->multiply, shares, level->paths, NULL));
        TRY(GrB_apply(shares, level->paths, c->add, c->invert, level->paths, GrB_DESC_RS));
        TRY(GrB_Matrix_clear(level->paths));
        TRY(merge_dependencies(w, s, &dependencies));
        TRY(clgb_Progress_step(s->batch->done + s->batch->size / 2, s->batch->total));
    }
    s->batch->has_changed_scores = true;
    for (size_t tier = 0; s->merged >> tier; tier++)
        TRY(GrB_reduce(scores, NULL, REAL(w, GrB_PLUS_), REAL(w, GrB_PLUS_MONOID_), s->tiers[tier], GrB_DESC_T0));
    return GrB_SUCCESS;
}

GrB_Info add_deep_batch(Workspace *w, Batch *b, GrB_Vector scores) {
    Counts counts;
    TRY(new_counts(w, &counts));
    return add_dependencies(w, &(Search){&counts, .batch = b}, scores);
}
