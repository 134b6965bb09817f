#include "world.h"

#ifndef GxB_SUITESPARSE_GRAPHBLAS
#include <clgraphblas.h>
#endif

static void must(GrB_Info info) {
    if (info == GrB_SUCCESS) return;
    printf(" setting up failed with %d\n", info);
    exit(1);
}

static void object_free(Object *o) {
    GrB_free(&o->vector);
    GrB_free(&o->matrix);
    *o = (Object){0};
}

void world_reset(World *w) {
    static const GrB_Index sizes[] = {0, 1, 1, 2, 3, 4, 5, 7, 8, 12, 33, LONGEST};
    for (size_t i = 0; i < OBJECTS; i++) object_free(&w->objects[i]);
    for (size_t i = 0; i < COUNT(w->sizes); i++) w->sizes[i] = PICK(&w->random, sizes);
    if (one_in(&w->random, 2)) w->sizes[1] = w->sizes[0];
    if (one_in(&w->random, 6)) w->sizes[2] = HUGE_SIZE;
}

bool spoil(World *w) {
    if (--w->calls_to_fault == 0) printf(" (spoilt)");
    return w->calls_to_fault == 0;
}

GrB_Index random_size(World *w) { return PICK(&w->random, w->sizes); }

/* Few of a huge dimension's indices are used, so that entries meet. */
GrB_Index random_index(World *w, GrB_Index size) {
    static const GrB_Index far[] = {0, 1, 1ULL << 31, (1ULL << 32) + 1, 1ULL << 59, GrB_INDEX_MAX};
    return size == HUGE_SIZE ? PICK(&w->random, far) : size ? random_below(&w->random, size) : 0;
}

double random_value(World *w) { return ((double)random_below(&w->random, 15) - 4) / 2; }

const Tuples *random_tuples(World *w, GrB_Index nrows, GrB_Index ncols) {
    static const double densities[] = {0, 0.05, 0.3, 0.3, 1, 2.5};
    static Tuples t;
    if (ncols == AS_VECTOR) ncols = 1;
    const GrB_Index positions = (nrows == HUGE_SIZE ? 6 : nrows) * (ncols == HUGE_SIZE ? 6 : ncols);
    const bool is_full = nrows != HUGE_SIZE && ncols != HUGE_SIZE && one_in(&w->random, 5);
    t.count = is_full ? positions : (GrB_Index)(PICK(&w->random, densities) * (double)positions);
    for (GrB_Index k = 0; k < t.count; k++) {
        t.rows[k] = is_full ? k / ncols : random_index(w, nrows);
        t.cols[k] = is_full ? k % ncols : random_index(w, ncols);
        t.values[k] = random_value(w);
    }
    return &t;
}

static void choose_format(World *w, const Object *o) {
    const uint64_t choice = random_below(&w->random, 5);
#ifdef GxB_SUITESPARSE_GRAPHBLAS
    (void)o, (void)choice;
#else
    if (choice > 2 || (choice > 0 && w->sizes[2] == HUGE_SIZE)) return;
    must(o->vector ? clgb_Vector_set_format(o->vector, choice ? CLGB_DENSE : CLGB_SPARSE)
                   : clgb_Matrix_set_format(o->matrix, choice == 2 ? CLGB_DENSE
                                                       : choice    ? CLGB_CSR
                                                                   : CLGB_COO));
#endif
}

static void fill(World *w, const Object *o) {
    const Tuples *t = random_tuples(w, o->nrows, o->ncols);
    GrB_Scalar one_value;
    must(GrB_Scalar_new(&one_value, o->domain->type));
    must(GrB_Scalar_setElement_FP64(one_value, random_value(w)));
    if (one_in(&w->random, 5))
        must(o->vector ? GxB_Vector_build_Scalar(o->vector, t->rows, one_value, t->count)
                       : GxB_Matrix_build_Scalar(o->matrix, t->rows, t->cols, one_value, t->count));
    else
        must(o->vector ? GrB_Vector_build_FP64(o->vector, t->rows, t->values, t->count, GrB_SECOND_FP64)
                       : GrB_Matrix_build_FP64(o->matrix, t->rows, t->cols, t->values, t->count, GrB_SECOND_FP64));
    GrB_free(&one_value);
}

static void remake(World *w, Object *o, GrB_Index nrows, GrB_Index ncols, const Domain *domain) {
    object_free(o);
    *o = (Object){NULL, NULL, nrows, ncols, domain, true};
    must(ncols == AS_VECTOR ? GrB_Vector_new(&o->vector, domain->type, nrows)
                            : GrB_Matrix_new(&o->matrix, domain->type, nrows, ncols));
    choose_format(w, o);
    if (domain != &w->palette.opaque) fill(w, o);
}

static Object *unused_object(World *w) {
    Object *o;
    do o = &PICK(&w->random, w->objects);
    while (o->in_use);
    return o;
}

Object *sound_operand(World *w, GrB_Index nrows, GrB_Index ncols) {
    for (int attempt = 0; attempt < OBJECTS; attempt++) {
        Object *o = &PICK(&w->random, w->objects);
        if (!o->domain || o->domain == &w->palette.opaque || o->nrows != nrows || o->ncols != ncols) continue;
        o->in_use = true;
        return o;
    }
    Object *o = unused_object(w);
    remake(w, o, nrows, ncols, one_in(&w->random, 12) ? &w->palette.other : &w->palette.usual);
    return o;
}

Object *operand(World *w, GrB_Index nrows, GrB_Index ncols) {
    static Object null;
    if (!spoil(w)) return sound_operand(w, nrows, ncols);
    const uint64_t fault = random_below(&w->random, 4);
    if (fault == 0) return &null;
    if (nrows == 0 || ncols == 0) return sound_operand(w, nrows, ncols);
    Object *o = unused_object(w);
    remake(w, o, fault == 1 ? nrows : nrows == 3 ? 2 : 3, ncols, fault == 1 ? &w->palette.opaque : &w->palette.usual);
    /* SuiteSparse skips some checks for an object that is empty or full. */
    if (fault == 1)
        must(o->vector ? GrB_Vector_setElement_UDT(o->vector, &(uint64_t){1}, 0)
                       : GrB_Matrix_setElement_UDT(o->matrix, &(uint64_t){1}, 0, 0));
    if (fault > 1)
        must(o->vector ? GrB_Vector_setElement_FP64(o->vector, 1, 0) : GrB_Matrix_setElement_FP64(o->matrix, 1, 0, 0));
    if (fault > 1) must(o->vector ? GrB_Vector_removeElement(o->vector, 1) : GrB_Matrix_removeElement(o->matrix, 1, 0));
    return o;
}

Object *adopt(World *w, GrB_Matrix matrix, const Domain *domain) {
    Object *o = unused_object(w);
    object_free(o);
    *o = (Object){NULL, matrix, .domain = domain};
    if (!matrix) o->domain = NULL;
    if (matrix) must(GrB_Matrix_nrows(&o->nrows, matrix));
    if (matrix) must(GrB_Matrix_ncols(&o->ncols, matrix));
    return o;
}

/* Sums of products of such values are exact in a float, in any order. */
static bool is_tame(double value) { return fabs(value) <= 64 && value * 4 == floor(value * 4); }

static Tuples printed;

static int by_position(const void *left, const void *right) {
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    const GrB_Index *key = printed.rows[a] != printed.rows[b] ? printed.rows : printed.cols;
    return (key[a] > key[b]) - (key[a] < key[b]);
}

static bool print_entries(const Object *o, Exactness exactness) {
    static size_t order[MOST_TUPLES];
    static uint64_t integers[MOST_TUPLES];
    bool tame = true;
    printed.count = MOST_TUPLES;
    must(o->vector
             ? GrB_Vector_extractTuples_FP64(printed.rows, printed.values, &printed.count, o->vector)
             : GrB_Matrix_extractTuples_FP64(printed.rows, printed.cols, printed.values, &printed.count, o->matrix));
    if (o->domain->class != REAL)
        must(o->vector ? GrB_Vector_extractTuples_UINT64(NULL, integers, &printed.count, o->vector)
                       : GrB_Matrix_extractTuples_UINT64(NULL, NULL, integers, &printed.count, o->matrix));
    for (size_t k = 0; k < printed.count; k++) order[k] = k;
    qsort(order, printed.count, sizeof *order, by_position);
    for (size_t place = 0; place < printed.count; place++) {
        const size_t k = order[place];
        printf(" %" PRIu64 ",%" PRIu64, printed.rows[k], o->vector ? 0 : printed.cols[k]);
        if (exactness == EXACT && o->domain->class != REAL)
            printf("=%" PRId64, (int64_t)integers[k]);
        else if (exactness != ARBITRARY)
            printf("%c%.17g", exactness == EXACT ? '=' : '~', isnan(printed.values[k]) ? NAN : printed.values[k] + 0);
        tame &= is_tame(printed.values[k]);
        if (printed.values[k] == 0 &&
            signbit(printed.values[k])) /* the order of a sum decides that sign, and a division would show it */
            must(o->vector ? GrB_Vector_setElement_FP64(o->vector, 0, printed.rows[k])
                           : GrB_Matrix_setElement_FP64(o->matrix, 0, printed.rows[k], printed.cols[k]));
    }
    return tame;
}

void report(World *w, Object *o, Exactness exactness, bool failed) {
    if (!o->domain || o->domain == &w->palette.opaque) return;
    if (!failed) printf(" %s:", o->domain->name);
    if (failed || !print_entries(o, exactness) || exactness != EXACT) remake(w, o, o->nrows, o->ncols, o->domain);
}
