#include "ops/spgemm.h"
#include "ops/write.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/lines.h"

/* A row's bitmap must be cleared and read whatever the row holds, so it pays only where rows have many terms. */
static bool bitmaps_pay(const MatrixProduct *p, const Spans *terms) {
    enum { TERMS_PER_WORD = 2 };
    return p->a.layout == LAYOUT_CSR && p->b.ncols <= WIDEST_BITMAP &&
           terms->pairs / p->a.nrows >= TERMS_PER_WORD * (1 + p->b.ncols / 32);
}

static GrB_Info multiply(Scope *scope, MatrixProduct *p, Container *B, bool transpose_b, Entries *result) {
    const bool on_device = !ring_runs_on_host(p->ring);
    if (on_device && mask_lists_result(&p->mask)) {
        *result = p->mask.store->entries;
        if (!p->mask.structural) TRY(keep_admitted(scope, result, &p->mask));
    } else {
        Store *b;
        Spans terms;
        TRY(read_operand(scope, B, transpose_b, &b));
        p->b = b->entries;
        TRY(convert_to_one_width(scope, (Entries *[]){&p->a, &p->b, NULL}, 0));
        TRY(find_rows(scope, &p->b, p->a.cols, (Sequence){0}, p->a.count, &terms));
        if (!on_device || !bitmaps_pay(p, &terms)) return multiply_by_sorting(scope, p, &terms, result);
        TRY(find_pattern(scope, p, &terms, result));
        TRY(keep_admitted(scope, result, &p->mask));
    }
    Store *b_transposed;
    TRY(read_operand(scope, B, !transpose_b, &b_transposed));
    return multiply_by_dots(scope, p, b_transposed->entries, result);
}

/* C<Mask> = accum(C, A * B) */
static GrB_Info mxm(Scope *scope, Target target, GrB_Semiring semiring, Container *A, Container *B) {
    REQUIRE(semiring, "the semiring");
    const bool transpose_a = target.options.transpose_first;
    const bool transpose_b = target.options.transpose_second;
    MatrixProduct p = {.ring = {semiring->add->op, semiring->multiply, false}};
    TRY(check_operands(scope, p.ring.multiply, A, B));
    TRY(target_check(scope, &target, p.ring.add->ztype, rows_of(A, transpose_a), cols_of(B, transpose_b)));
    TRY(check_dimensions(B, transpose_b, "the second input", cols_of(A, transpose_a), cols_of(B, transpose_b)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Store *a;
    Store *b;
    Entries result = no_entries(&target.output->shape, p.ring.add->ztype);
    TRY(read_operand(scope, A, transpose_a, &a));
    TRY(container_read(scope, B, &b));
    TRY(target_mask(scope, &target, &p.mask));
    TRY(store_view(scope, a, matrix_layout_for(a->entries.nrows, a->entries.count), &p.a));
    if (a->entries.count > 0 && b->entries.count > 0) TRY(multiply(scope, &p, B, transpose_b, &result));
    return target_write(scope, &target, &result, true);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(C, mxm(&scope, TARGET(C, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(B)));
}
