/* The product with a diagonal matrix, which changes only values unless the diagonal has gaps. */
#include "algebra/prelude.h"
#include "ops/spgemm/product.h"
#include "ops/spmv/plan.h"
#include "primitives/failures.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

GrB_Info find_if_diagonal(Scope *scope, Store *matrix, bool *is_diagonal) {
    const Entries *d = &matrix->entries;
    *is_diagonal = d->layout == LAYOUT_CSR && d->nrows == d->ncols && d->count <= d->nrows &&
                   d->count > d->nrows / DENSE_FROM && matrix->pattern->is_diagonal != KNOWN_FALSE;
    if (!*is_diagonal || matrix->pattern->is_diagonal == KNOWN_TRUE) return GrB_SUCCESS;
    Program *program;
    Buffer *answer;
    Status strays;
    TRY(program_for_width(scope, kernel_ops_spgemm_diagonal, d->wide, &program));
    TRY(status_new(scope, tiles_of(d->nrows), &answer));
    TRY(launch(scope, program, "find_strays", tiles_of(d->nrows),
               ARGS(IDX(d->nrows), BUF(d->offsets), BUF(d->cols), BUF(answer))));
    TRY(status_read(answer, &strays));
    *is_diagonal = !strays.flags;
    matrix->pattern->is_diagonal = *is_diagonal ? KNOWN_TRUE : KNOWN_FALSE;
    return GrB_SUCCESS;
}

GrB_Info scale(Scope *scope, const MatrixProduct *p, bool rows, Entries *c) {
    const Operator *multiply = p->semiring.multiply;
    Entries d = rows ? p->a : p->b;
    const Entries *a = rows ? &p->b : &p->a;
    const SpmvPlan *plan = &(const SpmvPlan){0};
    Prelude prelude;
    Program *program;
    Failures failures;
    Buffer *found = NULL;
    if (rows && !a->rows) TRY(spmv_plan(scope, p->b_store, &plan));
    void *vector;
    TRY(caches_find(scope, &(rows ? p->a_store : p->b_store)->caches, CACHE_DIAGONAL_VECTOR, &vector));
    if (vector) d = ((const Store *)vector)->entries;
    TRY(convert_width(scope, &d, a->wide));
    /* A fold of each row has gaps only where there is nothing to scale. */
    const bool has_gaps = d.count < d.ncols && !(d.present && d.present == plan->has_row);
    prelude_open(&prelude, a->wide);
    prelude_semiring(&prelude, (Semiring){p->semiring.add, multiply, .flipped = rows}, a->type, d.type);
    TRY(program_get(scope, kernel_ops_spgemm_scaling, &prelude, &program));
    TRY(failures_open(scope, multiply, NULL, a->count, &failures));
    *c = *a;
    c->type = multiply->ztype;
    c->iso = false;
    TRY(buffer_new(scope, a->count, c->type->size, &c->values));
    if (has_gaps) TRY(buffer_new(scope, a->count, 1, &found));
    TRY(launch(scope, program, "scale", tiles_of(a->count),
               ARGS(IDX(a->count), BUF(rows ? a->rows : a->cols), BUF(plan->row_ends), BUF(plan->row_ids),
                    BUF(a->values), IDX(value_step(a)), BUF(found ? d.offsets : NULL), BUF(found ? d.present : NULL),
                    BUF(d.values), IDX(value_step(&d)), BUF(failures.status), BUF(found), BUF(c->values))));
    TRY(failures_check(&failures));
    return found ? keep_flagged(scope, c, found) : GrB_SUCCESS;
}
