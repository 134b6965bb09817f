#include "ops/spgemm/choice.h"
#include "ops/spgemm/factors.h"
#include "ops/spmv/push.h"
#include "runtime/method.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/transpose.h"
#include "storage/view.h"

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
        .a_is_dense = is_dense_matrix(a),
        .b_is_full = b->count / b->ncols == b->nrows,
        .needs_positions = p->semiring.multiply->positional,
        .rows = a->nrows,
        .inner = a->ncols,
        .b_cols = ncols,
        .a_count = a->count,
        .b_count = b->count,
        .sum_bytes = p->semiring.add->ztype->size,
    };
}

static GrB_Info find_diagonal(Scope *scope, const MatrixProduct *p, SpgemmFacts *facts, bool *is_first) {
    *is_first = false;
    if (facts->runs_on_host || facts->must_heed_mask || facts->needs_positions) return GrB_SUCCESS;
    if (facts->mask_lists_result && facts->asked != CLGB_SCALING) return GrB_SUCCESS;
    TRY(find_if_diagonal(scope, p->b_store, &facts->has_diagonal));
    if (!facts->has_diagonal && !facts->b_is_full) TRY(find_if_diagonal(scope, p->a_store, is_first));
    facts->has_diagonal |= *is_first;
    return GrB_SUCCESS;
}

/* As in a search from several sources. The frontier is opened if there is a stride or there are terms. */
static GrB_Info measure_few_rows(Scope *scope, const MatrixProduct *p, bool transpose_b, SpgemmFacts *facts,
                                 Frontier *frontier) {
    const Tuning *tuning = scope->context->tuning;
    Store *a = p->a_store;
    Store *b = p->b_store;
    const uint64_t rows = facts->rows;
    const uint64_t count = facts->a_count;
    const bool is_asked = facts->asked == CLGB_SPMSPV || facts->asked == CLGB_VECTOR_PRODUCTS;
    const bool may_pay = rows <= tuning->most_pushed_rows && facts->asked != CLGB_GUSTAVSON &&
                         choose_spgemm(tuning, facts) == CLGB_GUSTAVSON;
    if (facts->runs_on_host || !facts->have_offsets || rows * facts->b_cols >= INT32_MAX || !(is_asked || may_pay))
        return GrB_SUCCESS;
    uint64_t longest;
    TRY(store_sparse_view(scope, &b));
    if (transpose_b) TRY(store_transpose(scope, &b));
    TRY(unpin(scope, &b));
    TRY(bound_row_length(scope, b, &longest));
    const bool may_chain = may_chain_terms(tuning, p->semiring, b->pattern, rows * facts->b_cols);
    const bool pads = longest <= tuning->most_pushed_terms / count &&
                      suits_stride(tuning, longest, divide_up(facts->b_count, facts->inner),
                                   may_chain && longest <= tuning->longest_chained_push / count);
    const bool are_short =
        pads ? count / rows <= tuning->longest_unbinned_row : longest <= rows * tuning->longest_merge / count;
    if (are_short && !is_asked) return GrB_SUCCESS;
    TRY(unpin(scope, &a));
    TRY(frontier_open(scope, &b->entries, &a->entries, pads ? longest : 0, frontier));
    frontier->may_chain = may_chain;
    facts->is_measured = true;
    facts->stride = frontier->stride;
    facts->terms = pads ? 0 : frontier->slots;
    return GrB_SUCCESS;
}

static GrB_Info push_rows(Scope *scope, const MatrixProduct *p, const Frontier *frontier, Entries *result) {
    const Semiring from_the_left = {p->semiring.add, p->semiring.multiply, true, p->semiring.identity};
    return push(scope, from_the_left, p->b_store->pattern, frontier, &p->mask, result);
}

static GrB_Info multiply(Scope *scope, MatrixProduct *p, const Options *options, Entries *result) {
    SpgemmFacts facts = facts_of(p, options->method, options->transpose_second);
    bool scales_rows = false;
    Frontier frontier;
    if (!facts.a_is_dense) {
        TRY(find_diagonal(scope, p, &facts, &scales_rows));
        TRY(measure_few_rows(scope, p, options->transpose_second, &facts, &frontier));
    }
    const clgb_Method method = choose_spgemm(scope->context->tuning, &facts);
    const bool is_own_transpose = method == CLGB_SCALING && !scales_rows;
    if (method != CLGB_SPMM) TRY(store_sparse_view(scope, &p->b_store));
    if (options->transpose_second != (method == CLGB_MASKED_DOTS) && !is_own_transpose)
        TRY(store_transpose(scope, &p->b_store));
    if (method != CLGB_SCALING && !facts.a_is_dense) TRY(unpin(scope, &p->a_store));
    if (method != CLGB_SCALING && method != CLGB_SPMM) TRY(unpin(scope, &p->b_store));
    p->a = p->a_store->entries;
    p->b = p->b_store->entries;
    method_chosen(method);
    if (method == CLGB_MASKED_DOTS) {
        *result = p->mask.store->entries;
        if (!p->mask.structural) TRY(keep_admitted(scope, result, &p->mask));
        return masked_dots(scope, p, result);
    }
    if (method == CLGB_SPMSPV) return push_rows(scope, p, &frontier, result);
    if (method == CLGB_VECTOR_PRODUCTS) {
        TRY(vector_products(scope, p, result));
        method_chosen(method); /* in place of its rows' */
        return GrB_SUCCESS;
    }
    if (method == CLGB_EXPAND_SORT_COMPRESS || method == CLGB_GUSTAVSON || method == CLGB_SPLIT_K)
        TRY(convert_to_one_width(scope, (Entries *[]){&p->a, &p->b, NULL}, 0));
    if (method == CLGB_EXPAND_SORT_COMPRESS) return expand_sort_compress(scope, p, result);
    if (method == CLGB_SCALING) TRY(scale(scope, p, scales_rows, result));
    if (method == CLGB_SPMM) TRY(spmm(scope, p, result));
    if (method == CLGB_SPLIT_K) TRY(split_k(scope, p, result));
    if (method == CLGB_GUSTAVSON) TRY(gustavson(scope, p, result));
    return keep_admitted(scope, result, &p->mask);
}

/* C<Mask> = accum(C, A * B) */
static GrB_Info mxm(Scope *scope, Target target, GrB_Semiring semiring, Container *A, Container *B) {
    REQUIRE(semiring, "the semiring");
    const bool transpose_a = target.options.transpose_first;
    const bool transpose_b = target.options.transpose_second;
    MatrixProduct p = {.semiring = {semiring->add->op, semiring->multiply, false, semiring->add->identity}};
    TRY(check_operands(scope, &p.semiring.multiply, A, B));
    TRY(target_check(scope, &target, p.semiring.add->ztype, rows_of(A, transpose_a), cols_of(B, transpose_b)));
    TRY(check_dimensions(B, transpose_b, "the second input", cols_of(A, transpose_a), cols_of(B, transpose_b)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Entries result = no_entries(&target.output->shape, p.semiring.add->ztype);
    Factor a = {.matrix = A, .transposed = transpose_a};
    Factor b = {.matrix = B, .transposed = transpose_b};
    const uint64_t terms = guess_terms_of(&a, &b);
    /* A dense mask is looked into where it is, unless listing it would bound the work. A sparse one that dwarfs the
     * product is looked into afterwards. */
    const bool bounds_little = target.mask && container_is_dense(target.mask) &&
                               (target.options.complement || result.nrows <= scope->context->tuning->most_pushed_rows);
    const bool reads_mask = !target.mask || semiring_is_guarded(p.semiring) ||
                            target.options.method == CLGB_MASKED_DOTS ||
                            !(bounds_little || dwarfs(scope->context, container_size(target.mask), terms));
    const bool masks_first = reads_mask || container_is_dense(target.mask);
    Options options = target.options;
    if (masks_first)
        TRY(reads_mask ? target_mask(scope, &target, &p.mask) : target_mask_within(scope, &target, NULL, &p.mask));
    TRY(read_factors(scope, &a, &b, &p, &options));
    if (p.a_store->entries.count && p.b_store->entries.count) TRY(multiply(scope, &p, &options, &result));
    return target_write(scope, &target, &result, masks_first);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc) {
    RETURN_SCOPED(C, mxm(&scope, TARGET(C, mask, accum, desc), semiring, CONTAINER(A), CONTAINER(B)));
}
