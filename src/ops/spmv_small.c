/* The product of a matrix so small that launches are most of the cost. */
#include "ops/product.h"

#include "kernel_sources.h"

GrB_Info multiply_and_write(Scope *scope, const Product *p, const Rule *rule, const Entries *old, Entries *result) {
    const GrB_Index nrows = p->a.nrows;
    const Entries product = no_entries(old, p->ring.add->ztype);
    Prelude prelude;
    Program *program;
    TRY(rule_prelude(scope, rule, old, &product, &p->mask, &prelude));
    product_prelude(&prelude, p);
    TRY(program_get(scope, kernel_ops_spmv_small, &prelude, &program));

    const bool keeps_full =
        old->layout == LAYOUT_FULL && rule->keeps_admitted && (!p->mask.entries || rule->keeps_shut_out);
    const bool full = keeps_full || (is_complete(p) && !p->plan->has_row);
    *result = (Entries){rule->result_type, full ? LAYOUT_FULL : LAYOUT_BITMAP, 1, nrows,
                        .count = full ? nrows : COUNT_UNKNOWN};
    TRY(buffer_new(scope, nrows, result->type->size, &result->values));
    if (!full) TRY(buffer_new(scope, nrows, 1, &result->present));
    const KernelMask admitted = kernel_mask(&p->mask);
    const Exchange none = {0};
    return launch(scope, program, "multiply_and_write", divide_up(nrows, scope->context->work_group),
                  ARGS(IDX(nrows), BUF(p->a.offsets), BUF(p->a.cols), BUF(p->a.values), OPERAND_ARGS(&p->x),
                       OPERAND_ARGS(old), MASK_ARGS(admitted), RULE_ARGS(rule, none, NULL), BUF(result->present),
                       BUF(result->values)));
}
