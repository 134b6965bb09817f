#include "ops/spgemm/product.h"
#include "ops/write.h"
#include "storage/convert.h"
#include "storage/filter.h"

/* The roads that go by rows ignore the mask, and an operator that could be noticed must not see what it drops. */
static bool may_go_by_rows(const MatrixProduct *p) {
    return p->a.layout == LAYOUT_CSR && p->b.layout == LAYOUT_CSR && p->b.ncols <= INT32_MAX &&
           !semiring_runs_on_host(p->semiring) && !(p->mask.store && semiring_is_guarded(p->semiring));
}

/* A long row is swept in windows of columns. */
static bool is_too_wide_to_sweep(const Entries *b) {
    enum { MOST_COLUMNS_PER_ENTRY = 64, FREE_COLUMNS = 1 << 20 };
    return b->ncols > MOST_COLUMNS_PER_ENTRY * b->count + FREE_COLUMNS;
}

static GrB_Info unpin(Scope *scope, Store **store) {
    return store_in_layout(scope, store, matrix_layout_for((*store)->entries.nrows, (*store)->entries.count));
}

static GrB_Info multiply(Scope *scope, MatrixProduct *p, Container *B, bool transpose_b, Entries *result) {
    const bool by_dots = mask_lists_result(&p->mask) && !semiring_runs_on_host(p->semiring);
    TRY(read_operand(scope, B, transpose_b != by_dots, &p->b_store));
    TRY(unpin(scope, &p->a_store));
    TRY(unpin(scope, &p->b_store));
    p->a = p->a_store->entries;
    p->b = p->b_store->entries;
    if (p->a.count == 0 || p->b.count == 0) return GrB_SUCCESS;
    if (by_dots) {
        *result = p->mask.store->entries;
        if (!p->mask.structural) TRY(keep_admitted(scope, result, &p->mask));
        return masked_dots(scope, p, result);
    }
    if (may_go_by_rows(p) && p->b.count / p->b.ncols == p->b.nrows) {
        TRY(spmm(scope, p, result));
    } else {
        TRY(convert_to_one_width(scope, (Entries *[]){&p->a, &p->b, NULL}, 0));
        bool done = false;
        if (may_go_by_rows(p) && !is_too_wide_to_sweep(&p->b)) TRY(gustavson(scope, p, result, &done));
        if (!done) return expand_sort_compress(scope, p, result);
    }
    return keep_admitted(scope, result, &p->mask);
}

/* C<Mask> = accum(C, A * B) */
static GrB_Info mxm(Scope *scope, Target target, GrB_Semiring semiring, Container *A, Container *B) {
    REQUIRE(semiring, "the semiring");
    const bool transpose_a = target.options.transpose_first;
    const bool transpose_b = target.options.transpose_second;
    MatrixProduct p = {.semiring = {semiring->add->op, semiring->multiply, false}};
    TRY(check_operands(scope, p.semiring.multiply, A, B));
    TRY(target_check(scope, &target, p.semiring.add->ztype, rows_of(A, transpose_a), cols_of(B, transpose_b)));
    TRY(check_dimensions(B, transpose_b, "the second input", cols_of(A, transpose_a), cols_of(B, transpose_b)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Entries result = no_entries(&target.output->shape, p.semiring.add->ztype);
    TRY(read_operand(scope, A, transpose_a, &p.a_store));
    TRY(target_mask(scope, &target, &p.mask));
    TRY(multiply(scope, &p, B, transpose_b, &result));
    return target_write(scope, &target, &result, true);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(C, mxm(&scope, TARGET(C, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(B)));
}
