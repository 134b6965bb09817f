/* A matrix and a vector. A u **pulls** the ghosts of u, and u A **pushes** its results at the ghosts to their owners.
 * Either way the device multiplies the inner piece while those travel. */
#include "mpi/matrix.h"

typedef struct {
    clgb_DMatrix A;
    GrB_Semiring semiring; /* NULL for a reduction */
    GrB_Monoid monoid;
    GrB_Vector u, mask;
    GrB_Descriptor desc;
    bool is_vxm;
    /* What follows from those: */
    bool pushes;
    int32_t sees_positions;
    GrB_BinaryOp add;
    GrB_Type type;
    GrB_Vector sums;
} Product;

static GrB_Info multiply(const Product *p, GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix M,
                         GrB_Vector u, GrB_Descriptor desc) {
    if (!p->semiring) return GrB_Matrix_reduce_Monoid(out, mask, accum, p->monoid, M, desc);
    return p->is_vxm ? GrB_vxm(out, mask, accum, p->semiring, u, M, desc)
                     : GrB_mxv(out, mask, accum, p->semiring, M, u, desc);
}

/* The call's transposition, and nothing about its mask. */
static GrB_Descriptor unmasked(const Product *p) {
    return p->pushes == p->is_vxm ? NULL : p->is_vxm ? GrB_DESC_T1 : GrB_DESC_T0;
}

/* An operator that reads positions must see those of the whole matrix. */
static GrB_Info multiply_in_place(Workspace *w, const Product *p, GrB_Vector out, GrB_BinaryOp accum,
                                  const Piece *piece, GrB_Vector u) {
    const clgb_DMatrix A = p->A;
    const Places results = p->pushes ? piece->cols : piece->rows;
    GrB_Type type;
    GrB_Matrix block;
    GrB_Vector whole_u;
    GrB_Vector whole_out;
    TRY(GxB_Vector_type(&type, u));
    TRY(new_matrix_of_size(w, A->type, A->nrows, A->ncols, &block));
    TRY(new_vector_of_size(w, type, p->pushes ? A->nrows : A->ncols, &whole_u));
    TRY(new_vector_of_size(w, p->type, p->pushes ? A->ncols : A->nrows, &whole_out));
    TRY(place_piece(block, piece));
    TRY(place_vector(whole_u, u, p->pushes ? piece->rows : piece->cols));
    TRY(multiply(p, whole_out, NULL, NULL, block, whole_u, unmasked(p)));
    return GrB_Vector_extract(out, NULL, accum, whole_out, PLACES(results), NULL);
}

/* The mask only saves work here, and only this rank's part has one. */
static GrB_Info multiply_piece(Workspace *w, const Product *p, GrB_Vector out, GrB_BinaryOp accum, const Piece *piece,
                               GrB_Vector u) {
    if (p->sees_positions) return multiply_in_place(w, p, out, accum, piece, u);
    return out == p->sums ? multiply(p, out, p->mask, accum, piece->M, u, p->desc)
                          : multiply(p, out, NULL, accum, piece->M, u, unmasked(p));
}

static GrB_Info multiply_inner(Workspace *w, const void *state) {
    const Product *p = state;
    return multiply_piece(w, p, p->sums, NULL, &p->A->inner, p->u);
}

static GrB_Info pull(Workspace *w, const Product *p) {
    enum { FEW_ROWS = 32 };
    const Piece *outer = &p->A->outer;
    GrB_Vector ghosts = NULL;
    GrB_Vector more;
    GrB_Index entries;
    TRY(p->u ? halo_pull(w, p->A->halo, p->u, (Meanwhile){multiply_inner, p}, &ghosts) : multiply_inner(w, p));
    TRY(GrB_Matrix_nvals(&entries, outer->M));
    if (entries > outer->rows.length / FEW_ROWS) return multiply_piece(w, p, p->sums, p->add, outer, ghosts);
    /* A product that accumulates would pass over every row, where these few sums go in place. */
    TRY(new_vector_of_size(w, p->type, outer->rows.length, &more));
    TRY(multiply_piece(w, p, more, NULL, outer, ghosts));
    return GrB_assign(p->sums, NULL, p->add, more, GrB_ALL, outer->rows.length, NULL);
}

static GrB_Info push(Workspace *w, const Product *p) {
    const clgb_DMatrix A = p->A;
    GrB_Vector ghosts;
    GrB_Vector arrived;
    TRY(new_vector_of_size(w, p->type, A->outer.cols.length, &ghosts));
    TRY(new_vector_of_size(w, p->type, A->inner.cols.length, &arrived));
    TRY(multiply_piece(w, p, ghosts, NULL, &A->outer, p->u));
    TRY(halo_push(w, A->halo, ghosts, p->add, (Meanwhile){multiply_inner, p}, arrived));
    return GrB_assign(p->sums, NULL, p->add, arrived, GrB_ALL, A->inner.cols.length, NULL);
}

static GrB_Info check_part(const Workspace *w, GrB_Vector v, const char *what, Places places) {
    GrB_Index size;
    REQUIRE(w, v, what);
    TRY(GrB_Vector_size(&size, v));
    if (size == places.length) return GrB_SUCCESS;
    return clgb_fail(GrB_DIMENSION_MISMATCH,
                     "%s: this rank's part of %s has size %" PRIu64 ", and the matrix needs %" PRIu64, w->call, what,
                     size, places.length);
}

static GrB_Info product(Workspace *w, GrB_Vector out, GrB_BinaryOp accum, Product p) {
    const clgb_DMatrix A = p.A;
    int32_t transposition = GrB_DEFAULT;
    REQUIRE(w, p.semiring || p.monoid, "the operator");
    if (A->team->size == 1) return multiply(&p, out, p.mask, accum, A->block ? A->block : A->inner.M, p.u, p.desc);
    if (p.desc) TRY(GrB_get(p.desc, &transposition, p.is_vxm ? GrB_INP1_FIELD : GrB_INP0_FIELD));
    p.pushes = p.is_vxm != (transposition == GrB_TRAN);
    const Places results = own_places(A->team, p.pushes ? A->col_starts : A->row_starts);
    TRY(check_part(w, out, "the output", results));
    if (p.semiring)
        TRY(check_part(w, p.u, "the vector", own_places(A->team, p.pushes ? A->row_starts : A->col_starts)));
    if (p.semiring) TRY(GxB_Semiring_add(&p.monoid, p.semiring));
    if (p.semiring) TRY(GrB_get(p.semiring, &p.sees_positions, CLGB_READS_POSITIONS));
    TRY(monoid_parts(p.monoid, &p.add, &p.type));
    TRY(cut_into_pieces(w, A));
    TRY(new_vector_of_size(w, p.type, results.length, &p.sums));
    TRY(p.pushes ? push(w, &p) : pull(w, &p));
    return GrB_assign(out, p.mask, accum, p.sums, GrB_ALL, results.length, p.desc);
}

GrB_Info clgb_DMatrix_mxv(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, clgb_DMatrix A,
                          GrB_Vector u, GrB_Descriptor desc) {
    RETURN_AGREED(TEAM_OF(A), product(&w, out, accum, (Product){A, semiring, NULL, u, mask, desc, .is_vxm = false}), 0);
}

GrB_Info clgb_DMatrix_vxm(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u,
                          clgb_DMatrix A, GrB_Descriptor desc) {
    RETURN_AGREED(TEAM_OF(A), product(&w, out, accum, (Product){A, semiring, NULL, u, mask, desc, .is_vxm = true}), 0);
}

GrB_Info clgb_DMatrix_reduce_rows(GrB_Vector out, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                                  clgb_DMatrix A, GrB_Descriptor desc) {
    RETURN_AGREED(TEAM_OF(A), product(&w, out, accum, (Product){A, NULL, monoid, NULL, mask, desc, .is_vxm = false}),
                  0);
}
