#include "ops/spmv/row_lengths.h"

#include "algebra/prelude.h"
#include "storage/format.h"

#include "kernel_sources.h"

bool counts_terms(Semiring semiring) {
    return semiring.add->formula == &formula_PLUS && semiring.multiply->formula == &formula_PAIR;
}

/* They are counted at once, since later products take a form only for a vector that is known to be full. */
GrB_Info row_lengths(Scope *scope, const Entries *a, Entries *t) {
    Prelude prelude;
    Program *program;
    *t = (Entries){t->type, LAYOUT_BITMAP, 1, a->nrows, COUNT_UNKNOWN, .wide = a->wide};
    prelude_open(&prelude, a->wide);
    prelude_type(&prelude, "Result", t->type);
    prelude_cast(&prelude, "length_to_result", t->type, index_type(a->wide));
    TRY(program_get(scope, kernel_ops_spmv_row_lengths, &prelude, &program));
    TRY(buffer_new(scope, a->nrows, 1, &t->present));
    TRY(buffer_new(scope, a->nrows, t->type->size, &t->values));
    TRY(launch(scope, program, "row_lengths", tiles_of(a->nrows),
               ARGS(IDX(a->nrows), BUF(a->offsets), BUF(t->present), BUF(t->values))));
    TRY(count_entries(scope, t));
    return conform(scope, t, CLGB_DENSE);
}
