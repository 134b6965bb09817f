#include "ops/spgemm/factors.h"

#include "ops/spgemm/choice.h"
#include "storage/part.h"
#include "storage/view.h"

/* About how many entries lie in so many of a factor's lines. */
static uint64_t guess_lines(const Factor *factor, Axis axis, uint64_t lines) {
    const uint64_t all = larger(cols_of(factor->matrix, (axis == ROWS) != factor->transposed), 1);
    const uint64_t length = divide_up(container_size(factor->matrix), all);
    return length && lines > UINT64_MAX / length ? UINT64_MAX : lines * length;
}

uint64_t guess_terms_of(const Factor *a, const Factor *b) {
    return smaller(guess_lines(b, ROWS, container_size(a->matrix)), guess_lines(a, COLUMNS, container_size(b->matrix)));
}

/* Only the lines that a small matrix names, if the factor dwarfs them. */
static GrB_Info read_lines(Scope *scope, const Factor *factor, Axis axis, const Store *small, Axis naming,
                           Store **store) {
    const uint64_t wanted = guess_lines(factor, axis, small->entries.count);
    if (!dwarfs(scope->context, container_size(factor->matrix), wanted)) return GrB_SUCCESS;
    return part_in_lines(scope, factor->matrix, factor->transposed, axis, &small->entries, naming, store);
}

/* A mask names whole lines of a dense factor, along `axis`. Its lines of the other factor may reach much less of it. */
static GrB_Info read_reached_lines(Scope *scope, const Store *lead, Axis axis, const Factor *dense, const Factor *other,
                                   Store **dense_part, Store **other_part) {
    const Axis across = axis == ROWS ? COLUMNS : ROWS;
    const uint64_t named = smaller(guess_lines(dense, axis, lead->entries.count), container_size(dense->matrix));
    if (!is_dense_matrix(&dense->now.base->entries) ||
        !dwarfs(scope->context, named, guess_lines(dense, across, guess_lines(other, across, lead->entries.count))) ||
        listing_pays(dense->now.base, dense->transposed))
        return GrB_SUCCESS;
    TRY(part_in_lines(scope, other->matrix, other->transposed, across, &lead->entries, across, other_part));
    return read_lines(scope, dense, across, *other_part, axis, dense_part);
}

static GrB_Info read_masked_lines(Scope *scope, const Store *lead, const Factor *a, const Factor *b, MatrixProduct *p) {
    TRY(read_reached_lines(scope, lead, ROWS, a, b, &p->a_store, &p->b_store));
    if (!p->b_store) TRY(read_reached_lines(scope, lead, COLUMNS, b, a, &p->b_store, &p->a_store));
    if (!p->a_store && (a->now.delta || !a->now.base->pattern))
        TRY(read_lines(scope, a, ROWS, lead, ROWS, &p->a_store));
    if (!p->b_store && (b->now.delta || !b->now.base->pattern))
        TRY(read_lines(scope, b, COLUMNS, lead, COLUMNS, &p->b_store));
    return GrB_SUCCESS;
}

static bool has_few_dense_rows(const Scope *scope, const Factor *a, const Factor *b, Semiring semiring,
                               const Options *options) {
    const Entries *dense = &a->now.base->entries;
    return is_dense_matrix(dense) && !a->transposed && b->now.base->pattern && !b->now.delta &&
           options->method == CLGB_CHOSEN && !semiring_is_guarded(semiring) && !semiring.multiply->positional &&
           keeps_rows_dense(scope->context->tuning, dense->nrows, dense->ncols, cols_of(b->matrix, b->transposed),
                            b->now.base->entries.count);
}

/* The methods cost by A, or by a mask that lists the result, and find the rest in place. So a part of a factor is
 * taken only where that spares merging its delta, listing it, or visiting all of A. */
GrB_Info read_factors(Scope *scope, Factor *a, Factor *b, MatrixProduct *p, Options *options) {
    const Store *lead = mask_lists_result(&p->mask) ? p->mask.store : NULL;
    TRY(container_snapshot(scope, a->matrix, &a->now));
    TRY(container_snapshot(scope, b->matrix, &b->now));
    if (has_few_dense_rows(scope, a, b, p->semiring, options)) {
        p->a_store = a->now.base;
        p->b_store = b->now.base;
        return GrB_SUCCESS;
    }
    if (lead) TRY(read_masked_lines(scope, lead, a, b, p));
    if (!lead &&
        dwarfs(scope->context, container_size(a->matrix), guess_lines(a, COLUMNS, container_size(b->matrix)))) {
        TRY(read_operand(scope, b->matrix, b->transposed, &p->b_store));
        TRY(read_lines(scope, a, COLUMNS, p->b_store, ROWS, &p->a_store));
    }
    if (!p->a_store) TRY(read_operand(scope, a->matrix, a->transposed, &p->a_store));
    if (!p->b_store &&
        (b->now.delta || b->now.base->entries.present || (!b->now.base->pattern && !p->a_store->entries.offsets)))
        TRY(read_lines(scope, b, ROWS, p->a_store, COLUMNS, &p->b_store));
    if (p->b_store) {
        options->transpose_second = false;
        return GrB_SUCCESS;
    }
    TRY(container_read_stored(scope, b->matrix, &p->b_store));
    return p->b_store->entries.present ? store_sparse_view(scope, &p->b_store) : GrB_SUCCESS;
}
