/* The product with a full matrix. Each row of A that has entries gives a full row, so nothing is merged or counted. */
#include "algebra/prelude.h"
#include "ops/spgemm/product.h"
#include "ops/spmv/plan.h"
#include "primitives/failures.h"
#include "storage/convert.h"
#include "storage/format.h"

#include "kernel_sources.h"

enum { FAN = 16 }; /* parts that are folded into one, at each level */

/* The columns for one work-item, which it loads and stores at once. */
static uint64_t run_for(const Tuning *tuning, const Entries *b, GrB_Type result) {
    if (b->type->class >= CLASS_COMPLEX || result->class >= CLASS_COMPLEX) return 1;
    uint64_t run = tuning->full_run_bytes / larger(larger(b->type->size, result->size), sizeof(float));
    while (b->ncols % run) run /= 2;
    return run;
}

static GrB_Info allocate_result(Scope *scope, const MatrixProduct *p, uint64_t filled_rows, Entries *c) {
    *c = (Entries){p->semiring.add->ztype, LAYOUT_CSR, p->a.nrows, p->b.ncols, .count = 0};
    if (__builtin_mul_overflow(filled_rows, c->ncols, &c->count))
        return FAIL(GrB_OUT_OF_MEMORY, "the result would have over 2^64 entries");
    c->wide = needs_wide(scope, larger(c->count, c->nrows));
    TRY(buffer_new(scope, c->nrows + 1, index_size(c->wide), &c->offsets));
    TRY(buffer_new(scope, c->count, c->type->size, &c->values));
    if (filled_rows == c->nrows && suits_dense(c, c->count, DENSE_MATRIX_FROM)) c->layout = LAYOUT_FULL_MATRIX;
    if (c->layout == LAYOUT_FULL_MATRIX) return GrB_SUCCESS;
    /* Full rows all have the same columns. Sharing a much longer array would keep it alive. */
    if (c->wide == p->b.wide && c->count <= p->b.count && c->count >= p->b.count / 4) c->cols = p->b.cols;
    return c->cols ? GrB_SUCCESS : buffer_new(scope, c->count, index_size(c->wide), &c->cols);
}

GrB_Info spmm(Scope *scope, const MatrixProduct *p, Entries *c) {
    const Tuning *tuning = scope->context->tuning;
    const Entries *a = &p->a;
    Entries b = p->b;
    const SpmvPlan *plan;
    TRY(spmv_plan(scope, p->a_store, &plan));
    TRY(spell_out_values(scope, &b));
    TRY(allocate_result(scope, p, plan->filled_rows, c));

    const uint64_t run = run_for(tuning, &b, c->type);
    const uint64_t lanes = b.ncols / run;
    unsigned lane_bits = 0;
    while ((uint64_t)1 << lane_bits < lanes) lane_bits++;
    Prelude prelude;
    Program *program;
    Failures failures;
    prelude_open(&prelude, a->wide);
    prelude_semiring(&prelude, p->semiring, a->type, b.type);
    prelude_type(&prelude, "Offset", index_type(c->wide));
    prelude_number(&prelude, "RUN", run);
    prelude_number(&prelude, "PART", tuning->full_part);
    prelude_number(&prelude, "FAN", FAN);
    TRY(program_get(scope, kernel_ops_spgemm_spmm, &prelude, &program));
    TRY(failures_open(scope, p->semiring.multiply, p->semiring.add, UINT64_MAX, &failures));

#define INPUT_ARGS                                                                                                     \
    BUF(a->cols), BUF(a->values), IDX(value_step(a)), BUF(b.values), U64(lanes), U32(lane_bits), BUF(plan->row_ends),  \
        BUF(failures.status)
    const size_t group = group_size_of(scope, program);
    uint64_t longest;
    TRY(bound_row_length(scope, p->a_store, &longest));
    const uint64_t most_parts = longest > tuning->longest_whole_row ? longest / tuning->full_part : 0;
    const uint64_t part_count = most_parts ? a->count / tuning->full_part : 0;
    Buffer *parts = NULL;
    if (part_count) TRY(buffer_new(scope, part_count, b.ncols * c->type->size, &parts));
    TRY(launch(scope, program, "multiply_parts", divide_up(part_count << lane_bits, group),
               ARGS(IDX(part_count), BUF(plan->row_ids), INPUT_ARGS, BUF(parts))));
    uint64_t span = 1;
    for (; most_parts / span > 2 * FAN; span *= FAN) {
        const uint64_t count = part_count / span / FAN;
        TRY(launch(scope, program, "fold_parts", divide_up(count << lane_bits, group),
                   ARGS(IDX(count), IDX(span), INPUT_ARGS, BUF(parts))));
    }
    TRY(launch(scope, program, "multiply_rows", divide_up((a->nrows + 1) << lane_bits, group),
               ARGS(IDX(a->nrows), BUF(a->offsets), INPUT_ARGS, BUF(parts), IDX(span), BUF(c->offsets),
                    BUF(c->cols == b.cols ? NULL : c->cols), BUF(c->values))));
    if (c->layout == LAYOUT_FULL_MATRIX) c->offsets = NULL;
    return failures_check(&failures);
}
