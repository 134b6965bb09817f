/* The general product: any mask, any x, straight from the matrix's own arrays. */
#include "ops/product.h"

#include "kernel_sources.h"

enum { WARP = 32, MAX_GROUP_TEAM = 128, RUN = 8 };

/* Who folds one chunk together: a warp, through shuffles; a work-group, through local memory; or one work-item. */
static size_t choose_team(clgb_Context context, size_t value_size, Prelude *prelude) {
    const size_t size = context->work_group;
    const uint64_t room = context->info->local_memory_bytes / 2;
    const bool warps = has_warps(context, size);
    const bool whole_group = context->info->is_gpu && size <= MAX_GROUP_TEAM && size * (value_size + 8) <= room;
    prelude_define(prelude, "TEAM_KIND", warps ? "TEAM_WARP" : whole_group ? "TEAM_GROUP" : "TEAM_SOLO");
    prelude_flag(prelude, "STAGED", warps && size * RUN * (value_size + 1) <= room);
    return warps ? WARP : whole_group ? size : 1;
}

GrB_Info multiply_chunks(Scope *scope, const Product *p, const Entries *t) {
    const SpmvPlan *plan = p->plan;
    const size_t group = scope->context->work_group;
    Prelude prelude;
    Program *program;
    Buffer *carries;
    Buffer *carried;
    Faults faults;
    TRY(faults_open(scope, p->ring.multiply, p->ring.add, p->a.count, &faults));
    TRY(prelude_open(scope, p->a.wide, &prelude));
    product_prelude(&prelude, p);
    prelude_flag(&prelude, "COMPLETE", is_complete(p));
    prelude_flag(&prelude, "X_IS_DENSE", is_dense(&p->x));
    text_printf(prelude.settings, "#define CARRY_PART %d\n", plan->has_giant_row ? CARRY_PART : 0);
    const size_t team = choose_team(scope->context, t->type->size, &prelude);
    if (is_serial(scope->context)) prelude.work_group = 1;
    TRY(program_get(scope, is_serial(scope->context) ? kernel_ops_spmv_serial : kernel_ops_spmv_chunked, &prelude,
                    &program));
    TRY(buffer_new(scope, plan->chunks, t->type->size, &carries));
    TRY(buffer_new(scope, plan->chunks, 1, &carried));

    const KernelMask admitted = kernel_mask(&p->mask);
#define OUTPUT_ARGS BUF(t->values), BUF(t->present), BUF(carries), BUF(carried), BUF(faults.status)
    TRY(launch(scope, program, "multiply_chunks", divide_up(plan->chunks, group / team),
               ARGS(IDX(p->a.count), IDX(plan->chunk_entries), BUF(p->a.cols), BUF(p->a.values),
                    SELECTION_ARGS(plan->row_ends), BUF(plan->row_ids), BUF(row_targets(plan)), OPERAND_ARGS(&p->x),
                    MASK_ARGS(admitted), OUTPUT_ARGS)));
    if (plan->has_giant_row)
        TRY(launch(scope, program, "fold_carry_parts", divide_up(plan->chunks / CARRY_PART, group),
                   ARGS(IDX(plan->chunks), IDX(plan->chunk_entries), SELECTION_ARGS(plan->row_ends), BUF(carries),
                        BUF(carried), BUF(faults.status))));
    if (plan->chunks > 1)
        TRY(launch(scope, program, "add_carries", divide_up(plan->chunks, group),
                   ARGS(IDX(plan->chunks), BUF(plan->links), OUTPUT_ARGS)));
    return faults_check(&faults);
}
