/* The product of a matrix's sliced COO form and a full vector. */
#include "ops/spmv/pull.h"
#include "ops/spmv/scoo_format.h"

#include "kernel_sources.h"

static GrB_Info rounds_program(Scope *scope, const Pull *pull, Program **program) {
    const clgb_Context context = scope->context;
    const Semiring semiring = pull->semiring;
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, semiring, pull->a.type, pull->x.type);
    prelude_flag(&prelude, "A_IS_ISO", pull->a.iso || !reads_operand(semiring.multiply, semiring.flipped));
    prelude_flag(&prelude, "X_IS_ISO", pull->x.iso);
    prelude_flag(&prelude, "BUILT_IN", semiring.multiply->formula);
    prelude_flag(&prelude, "OVERWRITES",
                 semiring.add->ztype == &type_BOOL && preference_of(semiring.add) != NO_PREFERENCE);
    prelude_number(&prelude, "ROUND", context->tuning->round_slots);
    prelude_number(&prelude, "MOST_PIECES", most_block_pieces(context, semiring.add->ztype->size));
    prelude.work_group = context->tuning->round_slots / SCOO_RUN;
    while (prelude.work_group > context->info->max_work_group) prelude.work_group /= 2;
    return program_get(scope, kernel_ops_spmv_scoo_product, &prelude, program);
}

GrB_Info spmv_scoo(Scope *scope, const Pull *pull, const Form *form) {
    const Scoo *scoo = form->layout;
    Buffer *const *buffers = scoo->buffers;
    const Buffer *holes;
    Buffer *sums;
    Program *program;
    TRY(holes_in_rounds(scope, pull->left_out, scoo, &holes));
    TRY(rounds_program(scope, pull, &program));
    TRY(buffer_new(scope, scoo->jobs * scoo->block_pieces, pull->semiring.add->ztype->size, &sums));
    TRY(launch(scope, program, "multiply_rounds", scoo->groups,
               ARGS(U32(scoo->block_pieces), U32(scoo->turn_bits), BUF(buffers[SCHEDULE]), BUF(buffers[ROUNDS]),
                    BUF(buffers[CODES]), BUF(buffers[PLACES]), BUF(form->values), BUF(pull->x.values), BUF(sums),
                    HOLES_ARGS(holes, exact_identity(pull->semiring)))));
    return fold_layers(scope, pull, &(Layers){scoo->plan, scoo->pieces, scoo->block_pieces, buffers[BLOCK_JOBS], sums});
}
