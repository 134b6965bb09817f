#include "ops/product_pushed.h"

#include "ops/product.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "storage/convert.h"
#include "storage/lines.h"
#include "storage/transpose.h"

#include "kernel_sources.h"

enum { PART = 32 }; /* where a column's terms cover an aligned stretch of this many, it is folded apart */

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

/* The rows of `a` that x lists, as slots for their terms. */
typedef struct {
    Ring ring;
    Entries a, x;
    StoredMask mask;
    uint64_t slots;
    uint64_t stride; /* each row has this many slots; or 0, and `spans` has one for each term */
    Spans spans;
} Push;

/* Where the rows are few and short, padding them spares counting the terms, and the wait for that. */
static GrB_Info find_slots(Scope *scope, Store *matrix, Push *p) {
    TRY(bound_row_length(scope, matrix, &p->stride));
    if (p->a.layout == LAYOUT_CSR && !ring_runs_on_host(p->ring) &&
        p->stride <= few_keys(scope->context) / p->x.count) {
        p->slots = p->stride * p->x.count;
        return GrB_SUCCESS;
    }
    p->stride = 0;
    TRY(find_rows(scope, &p->a, p->x.cols, (Sequence){0}, p->x.count, &p->spans));
    p->slots = p->spans.pairs;
    return GrB_SUCCESS;
}

/* The stable sort keeps each result's terms in the order of the inner index. The result has room for the worst case,
 * so the one read comes last. */
static GrB_Info push(Scope *scope, const Push *p, Entries *t) {
    const bool wide = p->a.wide;
    const uint64_t ncols = p->a.ncols;
    KernelMask mask;
    Prelude prelude;
    Program *program;
    Faults faults;
    TRY(view_mask(scope, &p->mask, wide, &mask));
    TRY(prelude_open(scope, wide, &prelude));
    prelude_ring(&prelude, p->ring, p->a.type, p->x.type);
    prelude_flag(&prelude, "GUARDED", ring_is_guarded(p->ring));
    text_printf(prelude.settings, "#define PART %d\n", PART);
    TRY(program_get(scope, kernel_ops_spmv_pushed, &prelude, &program));
    TRY(faults_open(scope, p->ring.multiply, p->ring.add, p->slots, &faults));

    Buffer *cols;
    Buffer *terms;
    Buffer *order = NULL;
    TRY(buffer_new(scope, p->slots, index_size(wide), &cols));
    TRY(buffer_new(scope, p->slots, t->type->size, &terms));
    TRY(launch(scope, program, "list_terms", divide_up(p->slots, LANES),
               ARGS(IDX(p->slots), IDX(p->stride), SPANS_ARGS(p->spans), IDX(ncols), OPERAND_ARGS(&p->a),
                    OPERAND_ARGS(&p->x), MASK_ARGS(mask), BUF(faults.status), BUF(cols), BUF(terms))));
    TRY(sort_by_key(scope, wide, p->slots, ncols + (p->stride > 0), &cols, &order));

    Selection firsts;
    Buffer *parts;
    Buffer *answer;
    Status status;
    t->wide = wide;
    TRY(selection_new(scope, wide, tiles_of(p->slots), &firsts));
    TRY(buffer_new(scope, p->slots / PART, t->type->size, &parts));
    TRY(buffer_new(scope, smaller(p->slots, ncols), index_size(wide), &t->cols));
    TRY(buffer_new(scope, smaller(p->slots, ncols), t->type->size, &t->values));
    TRY(status_new(scope, 1, &answer));
#define SORTED_ARGS IDX(p->slots), BUF(cols), BUF(order), BUF(terms), BUF(faults.status)
    TRY(launch(scope, program, "select_columns", firsts.tiles,
               ARGS(SORTED_ARGS, IDX(ncols), MASK_ARGS(mask), BUF(parts), SELECTION_ARGS(firsts))));
    TRY(scan(scope, wide, firsts.bases, firsts.tiles, answer));
    TRY(launch(scope, program, "fold_columns", divide_up(p->slots, LANES),
               ARGS(SORTED_ARGS, BUF(parts), SELECTION_ARGS(firsts), BUF(t->cols), BUF(t->values))));
    TRY(status_read(answer, &status));
    t->count = status.total;
    return faults_check(&faults);
}

GrB_Info push_if_cheaper(Scope *scope, const Target *target, Ring ring, Store *matrix, bool transposed, Store *x,
                         bool *pushed) {
    const Tuning *tuning = scope->context->tuning;
    const bool is_forced = target->options.direction == CLGB_PUSH;
    const uint64_t budget = is_forced ? UINT64_MAX : term_budget(tuning, &matrix->entries);
    Push p = {ring, .x = x->entries};
    *pushed = false;
    if (target->options.direction == CLGB_PULL || budget == 0 || matrix->entries.count == 0) return GrB_SUCCESS;
    TRY(count_entries(scope, &p.x));
    if (p.x.count == 0 || !(is_forced || looks_cheaper(tuning, matrix, transposed, &p.x))) return GrB_SUCCESS;

    if (transposed) TRY(store_transpose(scope, &matrix));
    p.a = matrix->entries;
    TRY(convert_to_list(scope, &p.x, false));
    TRY(convert_to_one_width(scope, (Entries *[]){&p.a, &p.x, NULL}, 0));
    TRY(find_slots(scope, matrix, &p));
    if (p.slots > budget) return GrB_SUCCESS;

    Entries result = no_entries(&target->output->shape, ring.add->ztype);
    TRY(target_mask(scope, target, &p.mask));
    if (p.slots > 0)
        TRY(ring_runs_on_host(ring) ? push_listed(scope, ring, p.a, &p.x, &p.spans, &p.mask, &result)
                                    : push(scope, &p, &result));
    TRY(convert_width(scope, &result, needs_wide(scope, result.ncols)));
    *pushed = true;
    return target_write(scope, target, &result, true);
}
