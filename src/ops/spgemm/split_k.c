/* A small product over a long inner dimension, such as a Gram matrix. Its rows are too few to keep the device busy, so
 * they are cut into pieces, each with a dense row of sums. */
#include "algebra/prelude.h"
#include "ops/spgemm/choice.h"
#include "ops/spgemm/product.h"
#include "primitives/failures.h"
#include "storage/convert.h"

#include "kernel_sources.h"

GrB_Info split_k(Scope *scope, const MatrixProduct *p, Entries *c) {
    const Entries *a = &p->a;
    const Entries *b = &p->b;
    const Tuning *tuning = scope->context->tuning;
    const uint64_t length = larger(split_length(tuning, b->ncols), a->count / tuning->most_split_pieces);
    const uint64_t chunks = divide_up(a->count, length);
    const uint64_t pieces = chunks + a->nrows;
    Prelude prelude;
    Program *program;
    Failures failures;
    Buffer *found;
    Buffer *sums;
    prelude_open(&prelude, a->wide);
    prelude_semiring(&prelude, p->semiring, a->type, b->type);
    TRY(program_get(scope, kernel_ops_spgemm_split_k, &prelude, &program));
    TRY(failures_open(scope, p->semiring.multiply, p->semiring.add, UINT64_MAX, &failures));
    TRY(bitmap_result_new(scope, p, c));
    TRY(buffer_new_zeroed(scope, pieces * b->ncols, 1, &found));
    TRY(buffer_new(scope, pieces * b->ncols, c->type->size, &sums));
    TRY(launch(scope, program, "fold_pieces", groups_for_items(scope, program, chunks),
               ARGS(IDX(a->count), U32(length), IDX(a->nrows), IDX(pieces), BUF(a->offsets), BUF(a->cols),
                    BUF(a->values), IDX(value_step(a)), BUF(b->offsets), BUF(b->cols), BUF(b->values),
                    IDX(value_step(b)), BUF(failures.status), BUF(found), BUF(sums))));
    TRY(launch(scope, program, "add_pieces", slot_count(c),
               ARGS(U32(length), IDX(b->ncols), IDX(pieces), BUF(a->offsets), BUF(found), BUF(sums),
                    BUF(failures.status), BUF(c->present), BUF(c->values))));
    return failures_check(&failures);
}
