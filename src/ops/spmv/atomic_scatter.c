#include "ops/spmv/atomic_scatter.h"

#include "algebra/prelude.h"
#include "storage/convert.h"
#include "storage/view.h"

#include "kernel_sources.h"

bool can_scatter(clgb_Context context, Semiring semiring) {
    const GrB_Type sum = semiring.add->ztype;
    const bool has_atomics =
        sum->size == sizeof(uint32_t) || (sum->size == sizeof(uint64_t) && context->info->has_int64_atomics);
    return has_atomics && is_integer(sum) && preference_of(semiring.add) != NO_PREFERENCE && has_identity(semiring) &&
           !semiring_is_guarded(semiring);
}

void describe_picking(Prelude *prelude, clgb_Context context, size_t sum_size) {
    prelude_type(prelude, "Bits", index_type(sum_size == sizeof(uint64_t)));
    prelude_number(prelude, "SUM_BITS", 8 * sum_size);
    prelude_flag(prelude, "PLAIN_LOADS", has_plain_loads(context));
}

GrB_Info atomic_scatter(Scope *scope, Semiring semiring, Entries a, Store *x, Entries *t) {
    const size_t size = t->type->size;
    const uint64_t identity = exact_identity(semiring).words[0];
    Entries dense;
    Prelude prelude;
    Program *program;
    TRY(store_dense_view(scope, x, &dense));
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &dense, NULL}, 0));
    prelude_open(&prelude, a.wide);
    prelude_semiring(&prelude, semiring, a.type, dense.type);
    describe_picking(&prelude, scope->context, size);
    TRY(program_get(scope, kernel_ops_spmv_atomic_scatter, &prelude, &program));
    *t = (Entries){t->type, LAYOUT_BITMAP, 1, t->ncols, COUNT_UNKNOWN, .wide = a.wide};
    TRY(buffer_new(scope, t->ncols, 1, &t->present));
    TRY(buffer_new(scope, t->ncols, size, &t->values));
    TRY(launch(scope, program, "clear_sums", tiles_of(t->ncols),
               ARGS(IDX(t->ncols), U64(identity), BUF(t->present), BUF(t->values))));
    return launch(
        scope, program, "scatter_terms", tiles_of(a.count),
        ARGS(IDX(a.nrows), OPERAND_ARGS(&a), OPERAND_ARGS(&dense), U64(identity), BUF(t->present), BUF(t->values)));
}
