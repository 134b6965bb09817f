#include "ops/spmv/dense.h"

#include "algebra/prelude.h"
#include "primitives/failures.h"
#include "storage/convert.h"

#include "kernel_sources.h"

/* A group folds one chunk of the inner index for a block of outputs, with several lanes for each output. */
typedef struct {
    uint64_t block, lanes, chunk;
} Shape;

/* Neighbouring work-items read neighbouring values: the lanes of an output along a row, or else the outputs. */
static Shape shape_for(clgb_Context context, bool transposed, uint64_t outputs, uint64_t inner) {
    const Tuning *tuning = context->tuning;
    const uint64_t slots = dense_slots(context);
    Shape shape = {smaller(slots, outputs), .lanes = 1};
    if (!is_serial(context)) {
        const uint64_t useful = divide_up(inner, (uint64_t)2 * tuning->batch);
        shape.lanes = smaller(transposed ? slots / shape.block : slots, useful);
        shape.block = smaller(slots / shape.lanes, outputs);
    }
    const uint64_t groups = (uint64_t)context->info->compute_units * tuning->teams_per_unit;
    const uint64_t steps = divide_up(inner / shape.lanes, divide_up(groups, divide_up(outputs, shape.block)));
    shape.chunk = shape.lanes * smaller(larger(steps, tuning->shortest_dense_run), tuning->longest_dense_run);
    return shape;
}

/* Gives a matrix with a row of sums for each chunk. */
static GrB_Info fold_chunks(Scope *scope, Semiring semiring, const Entries *a, bool transposed, const Entries *x,
                            const StoredMask *stored_mask, const Buffer *status, Entries *sums) {
    const uint64_t outputs = transposed ? a->ncols : a->nrows;
    const uint64_t inner = slot_count(x);
    const Shape shape = shape_for(scope->context, transposed, outputs, inner);
    const uint64_t chunks = divide_up(inner, shape.chunk);
    const bool is_full = !a->present && !x->present && !stored_mask->store;
    KernelMask mask;
    Prelude prelude;
    Program *program;
    TRY(view_mask(scope, stored_mask, a->wide, &mask));
    prelude_open(&prelude, a->wide);
    prelude_semiring(&prelude, semiring, a->type, x->type);
    prelude_number(&prelude, "SLOTS", dense_slots(scope->context));
    prelude_flag(&prelude, "TRANSPOSED", transposed);
    prelude_flag(&prelude, "PLAIN", is_full && !x->cols);
    if (is_serial(scope->context)) prelude.work_group = 1;
    TRY(program_get(scope, kernel_ops_spmv_dense, &prelude, &program));
    Entries made = {semiring.add->ztype,
                    is_full ? LAYOUT_FULL_MATRIX : LAYOUT_BITMAP_MATRIX,
                    chunks,
                    outputs,
                    is_full ? chunks * outputs : COUNT_UNKNOWN,
                    .wide = a->wide};
    TRY(buffer_new(scope, chunks * outputs, made.type->size, &made.values));
    if (!is_full) TRY(buffer_new(scope, chunks * outputs, 1, &made.present));
    TRY(launch(scope, program, "multiply_dense", divide_up(outputs, shape.block) * chunks,
               ARGS(IDX(outputs), IDX(inner), IDX(a->ncols), U32(shape.block), U32(shape.lanes), U32(shape.chunk),
                    BUF(a->present), BUF(a->values), IDX(value_step(a)), BUF(x->cols), BUF(x->present), BUF(x->values),
                    IDX(value_step(x)), MASK_ARGS(mask), BUF(status), BUF(made.present), BUF(made.values))));
    *sums = made;
    return GrB_SUCCESS;
}

GrB_Info dense_product(Scope *scope, Semiring semiring, Entries a, bool transposed, Entries x, const StoredMask *mask,
                       Entries *t) {
    const Operator first = first_of(semiring.add->ztype);
    Failures failures;
    TRY(failures_open(scope, semiring.multiply, semiring.add, slot_count(&a), &failures));
    TRY(convert_width(scope, &x, a.wide));
    TRY(fold_chunks(scope, semiring, &a, transposed, &x, mask, failures.status, t));
    while (t->nrows > 1) {
        Entries unread = full_vector(&type_BOOL, t->nrows, a.wide, t->values);
        unread.iso = true;
        TRY(fold_chunks(scope, (Semiring){semiring.add, &first, .flipped = false}, t, true, &unread, &(StoredMask){0},
                        failures.status, t));
    }
    TRY(failures_check(&failures));
    TRY(flatten(scope, t));
    return convert_width(scope, t, needs_wide(scope, t->ncols));
}
