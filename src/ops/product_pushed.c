#include "ops/product_pushed.h"

#include "ops/terms.h"
#include "primitives/array.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/lines.h"
#include "storage/transpose.h"

/* The most terms that can be pushed in the time that it takes to visit the whole matrix. */
static uint64_t term_budget(const Tuning *tuning, const Entries *a) {
    return a->count > tuning->push_overhead ? (a->count - tuning->push_overhead) / tuning->push_cost : 0;
}

/* Guesses from the mean row. Only a matrix that keeps meeting sparse vectors is worth transposing. */
static bool looks_cheaper(const Tuning *tuning, Store *matrix, bool transposed, const Entries *x) {
    const double terms_per_entry = 1 + (double)matrix->entries.count / (double)x->ncols;
    if ((double)x->count * terms_per_entry > (double)term_budget(tuning, &matrix->entries)) return false;
    if (!transposed || atomic_load(&matrix->sparse_products) >= tuning->products_before_transposing) return true;
    atomic_fetch_add(&matrix->sparse_products, 1);
    return false;
}

/* `rows` are those of `a` that x lists. The stable sort keeps each result's terms in the order of the inner index. */
static GrB_Info push(Scope *scope, Ring ring, Entries a, const Entries *x, const Spans *rows, const StoredMask *mask,
                     Entries *t) {
    const Operator *multiply = ring.multiply;
    const uint64_t count = rows->pairs;
    Expansion pairs;
    MapOperand from_a;
    MapOperand from_x;
    *t = (Entries){multiply->ztype, LAYOUT_SPARSE, 1, a.ncols, count, .wide = a.wide};
    TRY(expand(scope, rows, 0, count, a.wide, &pairs));
    TRY(array_gather(scope, a.wide, a.cols, index_size(a.wide), pairs.positions, count, &t->cols));
    a.rows = a.cols = NULL; /* the terms have both indices already */
    TRY(gather_operand(scope, multiply, &a, pairs.positions, count, &from_a));
    TRY(gather_operand(scope, multiply, x, pairs.sources, count, &from_x));
    Mapping mapping;
    TRY(map_vector_terms(scope, ring, from_a, from_x, t, from_x.cols, &mapping));
    TRY(evaluate_terms(scope, mapping, mask, t));
    if (t->count == 0) return GrB_SUCCESS;
    TRY(sort_entries(scope, t, false));
    return fold_repeats(scope, t, ring.add);
}

GrB_Info push_if_cheaper(Scope *scope, const Target *target, Ring ring, Store *matrix, bool transposed, Store *x,
                         bool *pushed) {
    const Tuning *tuning = scope->context->tuning;
    const bool is_forced = target->options.direction == CLGB_PUSH;
    const uint64_t budget = is_forced ? matrix->entries.count : term_budget(tuning, &matrix->entries);
    Entries frontier = x->entries;
    *pushed = false;
    if (target->options.direction == CLGB_PULL || budget == 0) return GrB_SUCCESS;
    TRY(count_entries(scope, &frontier));
    if (frontier.count == 0 || !(is_forced || looks_cheaper(tuning, matrix, transposed, &frontier))) return GrB_SUCCESS;

    Spans rows;
    if (transposed) TRY(store_transpose(scope, &matrix));
    Entries a = matrix->entries;
    TRY(convert_to_list(scope, &frontier, false));
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &frontier, NULL}, 0));
    TRY(find_rows(scope, &a, frontier.cols, (Sequence){0}, frontier.count, &rows));
    if (rows.pairs > budget) return GrB_SUCCESS;

    StoredMask mask;
    Entries result = no_entries(&target->output->shape, ring.add->ztype);
    TRY(target_mask(scope, target, &mask));
    if (rows.pairs > 0) TRY(push(scope, ring, a, &frontier, &rows, &mask, &result));
    TRY(convert_width(scope, &result, needs_wide(scope, result.ncols)));
    *pushed = true;
    return target_write(scope, target, &result, true);
}
