#include "extensions.h"

/* What subassign does with a repeated index is not defined. */
static bool repeats(const Indices *list) {
    for (GrB_Index k = 0; list->count == list->length && list->items != GrB_ALL && k < list->length; k++)
        for (GrB_Index earlier = 0; earlier < k; earlier++)
            if (list->items[earlier] == list->items[k]) return true;
    return false;
}

static bool choose_distinct(World *w, GrB_Index size, Indices *list) {
    for (int attempt = 0; attempt < 3; attempt++) {
        choose_indices(w, size, false, list);
        if (!repeats(list)) return true;
    }
    return false;
}

void subassign(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    Indices rows;
    Indices cols = {.length = AS_VECTOR};
    if (!choose_distinct(w, m, &rows) || (n != AS_VECTOR && !choose_distinct(w, n, &cols))) return;
    Write t = write_to(w, rows.length, cols.length, NULL);
    t.output = operand(w, m, n);
    const Object *A = one_in(&w->random, 2) ? input(w, &t, 0, rows.length, cols.length) : NULL;
    const double value = random_value(w);
#define SUBASSIGN(Kind, field, first, ...)                                                                             \
    (A ? GxB_##Kind##_subassign(first(t), A->field, __VA_ARGS__, t.desc)                                               \
       : GxB_##Kind##_subassign_FP64(first(t), value, __VA_ARGS__, t.desc))
    finish(w,
           any_index_error(n == AS_VECTOR
                               ? SUBASSIGN(Vector, vector, VECTORS, rows.items, rows.count)
                               : SUBASSIGN(Matrix, matrix, MATRICES, rows.items, rows.count, cols.items, cols.count)),
           t.output, EXACT);
}

void subassign_line(World *w) {
    const GrB_Index length = random_size(w);
    const GrB_Index lines = random_size(w);
    const bool is_row = one_in(&w->random, 2);
    Indices list;
    if (lines == 0 || !choose_distinct(w, length, &list)) return;
    const Write t = write_to(w, is_row ? lines : length, is_row ? length : lines, &list.length);
    const Object *u = operand(w, list.length, AS_VECTOR);
    const GrB_Index line = choose_line(w, lines);
    const GrB_Info info = is_row ? GxB_Row_subassign(t.output->matrix, t.mask->vector, t.accum, u->vector, line,
                                                     list.items, list.count, t.desc)
                                 : GxB_Col_subassign(t.output->matrix, t.mask->vector, t.accum, u->vector, list.items,
                                                     list.count, line, t.desc);
    finish(w, any_index_error(info), t.output, EXACT);
}

static Object *sound_matrix(World *w) {
    const GrB_Index m = random_size(w);
    return sound_operand(w, m, random_size(w));
}

static GrB_Matrix matrix_like(const Object *A, GrB_Type type) {
    GrB_Matrix C = NULL;
    GrB_Matrix_new(&C, type, A->nrows, A->ncols);
    return C;
}

static void finish_new(World *w, GrB_Info info, GrB_Matrix C, const Domain *domain) {
    finish(w, info, adopt(w, C, domain), EXACT);
}

void sort(World *w) {
    const Object *A = sound_matrix(w);
    const Domain *domain = A->domain;
    if (is_empty(A)) return;
    GrB_Matrix C = matrix_like(A, domain->type);
    GrB_Matrix P = matrix_like(A, GrB_INT64);
    const GrB_BinaryOp op = one_in(&w->random, 2) ? GrB_LT_FP64 : GrB_GT_INT8;
    const GrB_Info info = GxB_Matrix_sort(C, P, op, A->matrix, one_in(&w->random, 2) ? GrB_DESC_T0 : NULL);
    uint64_t sum = 0;
    GrB_Matrix_apply_IndexOp_INT64(P, NULL, GrB_TIMES_INT64, GrB_COLINDEX_INT64, P, 1, NULL);
    GrB_Matrix_reduce_UINT64(&sum, NULL, GrB_PLUS_MONOID_INT64, P, NULL);
    printf(" %" PRIu64, sum);
    GrB_free(&P);
    finish_new(w, info, C, domain);
}

/* The tiles go back in another order. */
void split_and_concat(World *w) {
    const Object *A = sound_matrix(w);
    const GrB_Index top = random_index(w, A->nrows);
    const GrB_Index left = random_index(w, A->ncols);
    const GrB_Index heights[] = {top, A->nrows - top + spoil(w)};
    const GrB_Index widths[] = {left, A->ncols - left};
    GrB_Matrix tiles[4] = {0};
    GrB_Matrix C = matrix_like(A, w->palette.usual.type);
    GrB_Info info = GxB_Matrix_split(tiles, 2, 2, heights, widths, A->matrix, NULL);
    if (info == GrB_SUCCESS)
        info = GxB_Matrix_concat(C, (GrB_Matrix[]){tiles[3], tiles[2], tiles[1], tiles[0]}, 2, 2, NULL);
    for (size_t t = 0; t < COUNT(tiles); t++) GrB_free(&tiles[t]);
    finish_new(w, info, C, &w->palette.usual);
}

void reshape(World *w) {
    const Object *A = sound_matrix(w);
    GrB_Matrix C = NULL;
    if (A->nrows == HUGE_SIZE || A->ncols == HUGE_SIZE || is_empty(A)) return;
    const bool by_col = one_in(&w->random, 2);
    const GrB_Info info = GxB_Matrix_reshapeDup(&C, A->matrix, by_col, A->ncols, A->nrows + spoil(w), NULL);
    finish_new(w, info, C, A->domain);
}

void diagonal(World *w) {
    const Object *A = sound_matrix(w);
    const int64_t k = (int64_t)random_below(&w->random, 5) - 2;
    const GrB_Index skipped = (GrB_Index)(k < 0 ? -k : k);
    if (A->nrows <= skipped || A->ncols <= skipped) return;
    if (k != 0 && A->nrows == HUGE_SIZE && A->ncols == HUGE_SIZE) return; /* no operand is nearly huge */
    const GrB_Index down = A->nrows - (k < 0 ? skipped : 0);
    const GrB_Index across = A->ncols - (k < 0 ? 0 : skipped);
    Object *v = operand(w, down < across ? down : across, AS_VECTOR);
    finish(w, GxB_Vector_diag(v->vector, A->matrix, k, NULL), v, EXACT);
}

void old_select(World *w) {
    const GxB_SelectOp ops[] = {GxB_TRIL, GxB_OFFDIAG, GxB_NONZERO, GxB_GE_THUNK};
    const GxB_SelectOp op = PICK(&w->random, ops);
    const GrB_Index m = random_size(w);
    const GrB_Index n = random_size(w);
    const Write t = write_to(w, m, n, NULL);
    const Object *A = t.transposes[0] ? sound_operand(w, n, m) : sound_operand(w, m, n);
    w->calls_to_fault = -1; /* the versions of SuiteSparse differ over an empty thunk */
    GrB_Scalar thunk = scalar_new(w, false);
    finish(w, GxB_Matrix_select(MATRICES(t), op, A->matrix, op == GxB_NONZERO ? NULL : thunk, t.desc), t.output, EXACT);
    GrB_free(&thunk);
}

/* The columns come back as rows. */
void unpack_and_pack(World *w) {
    const Object *A = sound_matrix(w);
    GrB_Matrix C = NULL;
    GrB_Index *offsets, *lines, *indices;
    void *values;
    GrB_Type type;
    GrB_Index nrows, ncols, listed, sizes[4];
    if (is_empty(A)) return;
    GrB_Matrix_dup(&C, A->matrix);
    GrB_Info info = GxB_Matrix_export_HyperCSC(&C, &type, &nrows, &ncols, &offsets, &lines, &indices, &values,
                                               &sizes[0], &sizes[1], &sizes[2], &sizes[3], NULL, &listed, NULL, NULL);
    if (info == GrB_SUCCESS)
        info = GxB_Matrix_import_HyperCSR(&C, type, ncols, nrows, &offsets, &lines, &indices, &values, sizes[0],
                                          sizes[1], sizes[2], sizes[3], false, listed, false, NULL);
    finish_new(w, info, C, A->domain);
}

void iterate(World *w) {
    const Object *A = sound_matrix(w);
    GxB_Iterator it;
    uint64_t sum = 0; /* which does not depend on the order */
    if (is_empty(A)) return;
    GxB_Iterator_new(&it);
    printf(" %d", GxB_Matrix_Iterator_attach(it, A->matrix, NULL));
    for (GrB_Info info = GxB_Matrix_Iterator_seek(it, 0); info == GrB_SUCCESS; info = GxB_Matrix_Iterator_next(it)) {
        GrB_Index row, col;
        GxB_Matrix_Iterator_getIndex(it, &row, &col);
        sum += random_bits(&(Random){row * LONGEST + col});
    }
    printf(" %" PRIu64, sum);
    GxB_Iterator_free(&it);
}
