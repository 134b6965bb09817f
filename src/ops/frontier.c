/* Chooses between pushing, searching, and leaving the product to the general kernel. */
#include "ops/frontier.h"

#include "primitives/sort.h"
#include "storage/convert.h"
#include "storage/transpose.h"

enum { LONGEST_PADDED_ROW = 32 };
enum { SEARCH_TERMS_PER_ROW = 2 }; /* a pull that stops early costs by the rows, however long they are */
/* One work-group searches a long row, which must not hold up the rest. */
enum { LONGEST_SEARCHED_ROW = 32768, ENTRIES_PER_SEARCHED_ROW = 512 };

static bool suits_search(const Scope *scope, const Target *target, Ring ring, const Entries *a, const Entries *x) {
    const bool is_small = a->count + a->nrows <= scope->context->tuning->small_product;
    return (!is_small || target->options.direction != GrB_DEFAULT) && !a->wide && a->layout == LAYOUT_CSR &&
           matrix_layout_for(a->ncols, a->count) == LAYOUT_CSR && first_term_decides(ring, a, x);
}

/* The most terms that can be pushed in the time that a pull takes. */
static uint64_t term_budget(const Tuning *tuning, GrB_Desc_Value direction, const Entries *a, bool searches) {
    if (direction != GrB_DEFAULT) return direction == CLGB_PUSH ? UINT64_MAX : 0;
    if (searches)
        return smaller(a->count / tuning->search_push_cost, SEARCH_TERMS_PER_ROW * larger(a->nrows, a->ncols));
    return a->count > tuning->push_overhead ? (a->count - tuning->push_overhead) / tuning->push_cost : 0;
}

/* Guesses from the mean row. Only a matrix that keeps meeting sparse vectors is worth transposing. */
static bool looks_cheaper(const Tuning *tuning, Store *matrix, bool transposed, const Entries *x, uint64_t budget) {
    if (budget == UINT64_MAX) return true;
    const double terms_per_entry = 1 + (double)matrix->entries.count / (double)x->ncols;
    if ((double)x->count * terms_per_entry > (double)budget) return false;
    if (!transposed || atomic_load(&matrix->sparse_products) >= tuning->products_before_transposing) return true;
    atomic_fetch_add(&matrix->sparse_products, 1);
    return false;
}

static GrB_Info find_forward(Scope *scope, Store *matrix, bool transposed, Step *step) {
    Entries x = step->x->entries;
    if (step->budget == 0) return GrB_SUCCESS;
    TRY(count_entries(scope, &x));
    if (x.count == 0 || !looks_cheaper(scope->context->tuning, matrix, transposed, &x, step->budget))
        return GrB_SUCCESS;
    step->x_count = x.count;
    step->forward = matrix;
    return transposed ? store_transpose(scope, &step->forward) : GrB_SUCCESS;
}

static GrB_Info find_backward(Scope *scope, Store *matrix, bool transposed, Step *step) {
    uint64_t longest;
    if (!transposed) TRY(store_transpose(scope, &matrix));
    TRY(bound_row_length(scope, matrix, &longest));
    if (longest <= LONGEST_SEARCHED_ROW + matrix->entries.count / ENTRIES_PER_SEARCHED_ROW) step->backward = matrix;
    return GrB_SUCCESS;
}

/* Where the rows are few and short, padding them spares counting the terms, and the wait for that. Against a search,
 * it also spares a pass over every position. */
static bool suits_padding(const Scope *scope, const Step *step, uint64_t longest, bool searches) {
    const Entries *a = &step->forward->entries;
    const uint64_t if_short = longest <= LONGEST_PADDED_ROW ? few_keys(scope->context) : 0;
    const uint64_t if_wide = searches ? a->ncols / scope->context->tuning->positions_per_term : 0;
    return a->layout == LAYOUT_CSR && !ring_runs_on_host(step->ring) &&
           longest <= smaller(larger(if_short, if_wide), step->budget) / step->x_count;
}

static GrB_Info multiply(Scope *scope, const Target *target, Step step, Store *matrix, bool transposed, Entries *t,
                         bool *done) {
    const Tuning *tuning = scope->context->tuning;
    const Entries *a = &matrix->entries;
    const bool searches = suits_search(scope, target, step.ring, a, &step.x->entries);
    uint64_t longest = 0;
    step.budget = term_budget(tuning, target->options.direction, a, searches);
    TRY(find_forward(scope, matrix, transposed, &step));
    if (!step.forward && !searches) return GrB_SUCCESS;
    TRY(target_mask(scope, target, &step.mask));
    if (step.forward) TRY(bound_row_length(scope, step.forward, &longest));
    if (step.forward && suits_padding(scope, &step, longest, searches))
        return push_by_sorting(scope, &step, longest, t, done);

    const bool surely_pushes = step.forward && longest <= step.budget / step.x_count;
    if (searches && !surely_pushes) TRY(find_backward(scope, matrix, transposed, &step));
    *done = searches && (surely_pushes || step.backward);
    if (*done) return search(scope, &step, t);
    step.budget = term_budget(tuning, target->options.direction, a, false);
    return step.forward ? push_by_sorting(scope, &step, 0, t, done) : GrB_SUCCESS;
}

GrB_Info multiply_frontier(Scope *scope, const Target *target, Ring ring, Store *matrix, bool transposed, Store *x,
                           bool *done) {
    Entries result = no_entries(&target->output->shape, ring.add->ztype);
    *done = false;
    if (matrix->entries.count == 0 || x->entries.count == 0) return GrB_SUCCESS;
    TRY(multiply(scope, target, (Step){.ring = ring, .x = x}, matrix, transposed, &result, done));
    if (!*done) return GrB_SUCCESS;
    TRY(convert_width(scope, &result, needs_wide(scope, result.ncols)));
    return target_write(scope, target, &result, true);
}
