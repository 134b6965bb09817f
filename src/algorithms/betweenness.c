/* Brandes's method, for a batch of sources at a time: each has a row in the matrix of a level. */
#include "steps.h"

/* A batch has about so many pairs of a source and a vertex, or of a source and an edge. */
enum { BATCH_VERTICES = 1 << 26, BATCH_EDGES = 1 << 28, MERGED_TIERS = 64 };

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
    GrB_Index size, done, total;
    /* Levels' dependencies are merged as a binary counter carries, so that a deep search stays near linear. */
    GrB_Matrix tiers[MERGED_TIERS];
    uint64_t merged;
} Batch;

static GrB_Info new_level(Workspace *w, const Batch *b, Level **level) {
    Level *farther = new_array(w, 1, sizeof *farther);
    if (!farther) return GrB_OUT_OF_MEMORY;
    farther->nearer = *level;
    *level = farther;
    return new_matrix_of_size(w, b->counts->count, b->size, w->n, &farther->paths);
}

static GrB_Info new_first_level(Workspace *w, const Batch *b, const GrB_Index *sources, Level **level) {
    GrB_Index *rows = new_array(w, 2 * b->size, sizeof *rows);
    GrB_Scalar one;
    if (!rows) return GrB_OUT_OF_MEMORY;
    for (GrB_Index i = 0; i < b->size; i++)
        rows[i] = i, rows[b->size + i] = sources ? sources[b->done + i] : b->done + i;
    const Count value = count_of(w, 1);
    TRY(new_scalar(w, b->counts->count, &one));
    TRY(GrB_Scalar_setElement_UDT(one, &value));
    TRY(new_level(w, b, level));
    return GxB_Matrix_build_Scalar((*level)->paths, rows, rows + b->size, one, b->size);
}

/* Ends with an empty level. */
static GrB_Info count_paths(Workspace *w, const Batch *b, Level **level) {
    GrB_Matrix seen;
    TRY(new_matrix_of_size(w, GrB_BOOL, b->size, w->n, &seen));
    TRY(GrB_assign(seen, NULL, NULL, (bool)false, GrB_ALL, b->size, GrB_ALL, w->n, NULL));
    for (GrB_Index count = 1; count > 0;) {
        const GrB_Matrix frontier = (*level)->paths;
        TRY(GrB_assign(seen, frontier, NULL, (bool)true, GrB_ALL, b->size, GrB_ALL, w->n, GrB_DESC_S));
        TRY(new_level(w, b, level));
        TRY(GrB_mxm((*level)->paths, seen, NULL, b->counts->step, frontier, w->A, GrB_DESC_RC));
        TRY(GrB_Matrix_nvals(&count, (*level)->paths));
        TRY(clgb_Progress_step(b->done, b->total));
    }
    return GrB_Matrix_clear(seen);
}

static GrB_Info merge_dependencies(Workspace *w, Batch *b, GrB_Matrix *dependencies) {
    size_t tier = 0;
    for (; b->merged >> tier & 1; tier++) {
        TRY(GrB_eWiseAdd(*dependencies, NULL, NULL, REAL(w, GrB_PLUS_), *dependencies, b->tiers[tier], NULL));
        TRY(GrB_Matrix_clear(b->tiers[tier]));
    }
    if (!b->tiers[tier]) TRY(new_matrix_of_size(w, REAL(w, GrB_), b->size, w->n, &b->tiers[tier]));
    const GrB_Matrix spare = b->tiers[tier];
    b->tiers[tier] = *dependencies;
    *dependencies = spare;
    b->merged++;
    return GrB_SUCCESS;
}

/* A vertex's share is (1 + its dependency) / its paths: 1 / its paths, and the shares of the vertices that follow it.
 */
static GrB_Info add_batch(Workspace *w, Batch *b, const GrB_Index *sources, GrB_Vector scores) {
    const Counts *c = b->counts;
    Level *level = NULL;
    GrB_Matrix shares;
    GrB_Matrix dependencies;
    TRY(new_first_level(w, b, sources, &level));
    TRY(count_paths(w, b, &level));
    TRY(new_matrix_of_size(w, c->count, b->size, w->n, &shares));
    TRY(new_matrix_of_size(w, REAL(w, GrB_), b->size, w->n, &dependencies));
    for (level = level->nearer; level && level->nearer; level = level->nearer) {
        TRY(GrB_mxm(shares, NULL, NULL, c->step, shares, w->A, GrB_DESC_T1));
        TRY(GrB_eWiseMult(dependencies, NULL, NULL, c->multiply, shares, level->paths, NULL));
        TRY(GrB_apply(shares, level->paths, c->add, c->invert, level->paths, GrB_DESC_RS));
        TRY(GrB_Matrix_clear(level->paths));
        TRY(merge_dependencies(w, b, &dependencies));
        TRY(clgb_Progress_step(b->done + b->size / 2, b->total));
    }
    for (size_t tier = 0; b->merged >> tier; tier++)
        TRY(GrB_reduce(scores, NULL, REAL(w, GrB_PLUS_), REAL(w, GrB_PLUS_MONOID_), b->tiers[tier], GrB_DESC_T0));
    return GrB_SUCCESS;
}

/* The pairs that each vertex could lie between. A source is not its own. */
static GrB_Info new_pairs(Workspace *w, const GrB_Index *sources, GrB_Index count, GrB_Vector *pairs) {
    const double targets = w->n > 2 ? (double)w->n - 2 : 1;
    const double as_source = (count > 1 ? (double)count - 1 : 1) * targets;
    TRY(new_filled(w, REAL(w, GrB_), sources ? (double)count * targets : as_source, pairs));
    if (!sources) return GrB_SUCCESS;
    bool *is_source = new_array(w, w->n, sizeof *is_source);
    if (!is_source) return GrB_OUT_OF_MEMORY;
    if (count == 0) return clgb_fail(GrB_INVALID_VALUE, "%s: there is no source", w->call);
    for (GrB_Index i = 0; i < count; is_source[sources[i++]] = true) {
        TRY(check_source(w, sources[i]));
        if (is_source[sources[i]])
            return clgb_fail(GrB_INVALID_VALUE, "%s: the source %" PRIu64 " is listed twice", w->call, sources[i]);
    }
    return GrB_assign(*pairs, NULL, NULL, as_source, sources, count, NULL);
}

static GrB_Info betweenness(Workspace *w, GrB_Vector *result, const GrB_Index *sources, GrB_Index count) {
    Counts counts;
    GrB_Vector scores;
    GrB_Vector pairs;
    GrB_Index edges;
    TRY(new_pairs(w, sources, count, &pairs));
    TRY(new_counts(w, &counts));
    TRY(new_filled(w, REAL(w, GrB_), 0, &scores));
    TRY(GrB_Matrix_nvals(&edges, w->A));
    GrB_Index most = count;
    while (most > 1 && (most * w->n > BATCH_VERTICES || edges > BATCH_EDGES / most)) most = (most + 1) / 2;
    for (GrB_Index done = 0; done < count;) {
        Batch batch = {&counts, count - done < most ? count - done : most, done, count, {0}, 0};
        Workspace inner = workspace_nested(w);
        const GrB_Info info = workspace_close(&inner, add_batch(&inner, &batch, sources, scores));
        if (info == GrB_OUT_OF_MEMORY && batch.merged == 0 && most > 1) { /* no score has changed yet */
            most = (most + 1) / 2;
            continue;
        }
        TRY(info);
        done += batch.size;
    }
    TRY(GrB_eWiseMult(scores, NULL, NULL, REAL(w, GrB_DIV_), scores, pairs, NULL));
    return GrB_Vector_dup(result, scores);
}

GrB_Info clgb_betweenness(GrB_Vector *scores, GrB_Matrix A, const GrB_Index *sources, GrB_Index count) {
    RETURN_IN_WORKSPACE(scores, A, betweenness(&w, scores, sources, sources ? count : w.n));
}

/* Selection sampling (Knuth's algorithm S). */
GrB_Info clgb_sample_vertices(GrB_Index *vertices, GrB_Index count, GrB_Index n, uint64_t seed) {
    if (!vertices) return clgb_fail(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    if (count > n || n > INT32_MAX)
        return clgb_fail(GrB_INVALID_VALUE, "%s: %" PRIu64 " of a graph's %" PRIu64 " vertices cannot be chosen",
                         __func__, count, n);
    for (GrB_Index vertex = 0, chosen = 0; chosen < count; vertex++)
        if (next_random(&seed) % (n - vertex) < count - chosen) vertices[chosen++] = vertex;
    return GrB_SUCCESS;
}
