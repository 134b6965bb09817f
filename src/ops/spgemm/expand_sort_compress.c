/* Expand, sort and compress (Bell, Dalton and Olson). */
#include "ops/spgemm/product.h"
#include "ops/terms.h"
#include "primitives/array.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/lines.h"

static GrB_Info multiply_batch(Scope *scope, const MatrixProduct *p, const Spans *terms, uint64_t first, uint64_t count,
                               Entries *t) {
    const Operator *multiply = p->semiring.multiply;
    const bool wide = p->a.wide;
    Expansion pairs;
    Mapping mapping = {multiply, count, .wide = wide};
    *t = (Entries){multiply->ztype, LAYOUT_COO, p->a.nrows, p->b.ncols, count, .wide = wide};
    TRY(expand(scope, terms, first, count, wide, &pairs));
    TRY(array_gather(scope, wide, p->a.rows, index_size(wide), pairs.sources, count, &t->rows));
    TRY(array_gather(scope, wide, p->b.cols, index_size(wide), pairs.positions, count, &t->cols));
    TRY(gather_operand(scope, multiply, &p->a, pairs.sources, count, &mapping.x));
    TRY(gather_operand(scope, multiply, &p->b, pairs.positions, count, &mapping.y));
    TRY(evaluate_terms(scope, mapping, &p->mask, t));
    const Operator add = regrouping(p->semiring.add);
    return build_entries(scope, t, &add, t->type);
}

/* Replaces the caller's reference to the sum. */
static GrB_Info add_batch(Scope *scratch, const MatrixProduct *p, const Spans *terms, uint64_t first, uint64_t count,
                          Store **sum) {
    Entries entries;
    Store *store;
    TRY(multiply_batch(scratch, p, terms, first, count, &entries));
    TRY(store_new(scratch, &entries, &store));
    if (*sum) {
        const Rule add = {RULE_ADD, entries.type, .op = p->semiring.add};
        TRY(merge(scratch, &add, *sum, store, &(StoredMask){0}, &entries));
        TRY(store_new(scratch, &entries, &store));
    }
    release(*sum);
    *sum = retain(store);
    return GrB_SUCCESS;
}

GrB_Info expand_sort_compress(Scope *scope, const MatrixProduct *product, Entries *result) {
    Spans terms;
    MatrixProduct p = *product;
    Store *sum = NULL;
    GrB_Info info = GrB_SUCCESS;
    TRY(find_rows(scope, &p.b, p.a.cols, (Sequence){0}, p.a.count, &terms));
    TRY(convert_to_list(scope, &p.a, false));
    if (p.semiring.multiply->positional) TRY(convert_to_list(scope, &p.b, false));
    /* A batch is as large as the result so far, so that memory follows the result and merging costs no more than
     * sorting. The first ones take about as much as the inputs. */
    const Tuning *tuning = scope->context->tuning;
    const uint64_t least = larger(tuning->fewest_sorted_terms, (p.a.count + p.b.count) / tuning->entries_per_term);
    for (uint64_t first = 0, count; first < terms.pairs && info == GrB_SUCCESS; first += count) {
        Scope scratch = scope_nested(scope);
        count = smaller(smaller(terms.pairs - first, tuning->most_sorted_terms),
                        larger(least, sum ? sum->entries.count : 0));
        info = scope_close(&scratch, add_batch(&scratch, &p, &terms, first, count, &sum));
    }
    if (sum) *result = sum->entries;
    TRY(scope_hold(scope, sum));
    return info;
}
