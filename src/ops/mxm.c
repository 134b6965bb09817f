#include "ops/spgemm/choice.h"
#include "ops/spgemm/product.h"
#include "ops/write.h"
#include "runtime/method.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/transpose.h"

static GrB_Info unpin(Scope *scope, Store **store) {
    return store_in_layout(scope, store, matrix_layout_for((*store)->entries.nrows, (*store)->entries.count));
}

static SpgemmFacts facts_of(const MatrixProduct *p, clgb_Method asked, bool transpose_b) {
    const Entries *a = &p->a_store->entries;
    const Entries *b = &p->b_store->entries;
    const GrB_Index ncols = transpose_b ? b->nrows : b->ncols;
    return (SpgemmFacts){
        .asked = asked,
        .runs_on_host = semiring_runs_on_host(p->semiring),
        .mask_lists_result = mask_lists_result(&p->mask),
        .must_heed_mask = p->mask.store && semiring_is_guarded(p->semiring),
        .have_offsets = matrix_layout_for(a->nrows, a->count) == LAYOUT_CSR &&
                        matrix_layout_for(a->ncols, b->count) == LAYOUT_CSR && larger(a->nrows, ncols) <= INT32_MAX,
        .b_is_full = b->count / b->ncols == b->nrows,
    };
}

static GrB_Info multiply(Scope *scope, MatrixProduct *p, const Options *options, Entries *result) {
    const SpgemmFacts facts = facts_of(p, options->method, options->transpose_second);
    const clgb_Method method = choose_spgemm(&facts);
    if (options->transpose_second != (method == CLGB_MASKED_DOTS)) TRY(store_transpose(scope, &p->b_store));
    TRY(unpin(scope, &p->a_store));
    TRY(unpin(scope, &p->b_store));
    p->a = p->a_store->entries;
    p->b = p->b_store->entries;
    method_chosen(method);
    if (method == CLGB_MASKED_DOTS) {
        *result = p->mask.store->entries;
        if (!p->mask.structural) TRY(keep_admitted(scope, result, &p->mask));
        return masked_dots(scope, p, result);
    }
    if (method != CLGB_SPMM) TRY(convert_to_one_width(scope, (Entries *[]){&p->a, &p->b, NULL}, 0));
    if (method == CLGB_EXPAND_SORT_COMPRESS) return expand_sort_compress(scope, p, result);
    TRY((method == CLGB_SPMM ? spmm : gustavson)(scope, p, result));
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
    TRY(read_operand(scope, B, false, &p.b_store));
    if (p.a_store->entries.count && p.b_store->entries.count) TRY(multiply(scope, &p, &target.options, &result));
    return target_write(scope, &target, &result, true);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(C, mxm(&scope, TARGET(C, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(B)));
}
