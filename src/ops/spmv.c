/* Chooses the form of kernels/ops/spmv.cl that suits the operands, and runs it. */
#include "ops/spmv.h"

#include "ops/spmv_packing.h"
#include "ops/spmv_plan.h"
#include "primitives/array.h"
#include "storage/convert.h"

#include "kernel_sources.h"

enum { WARP = 32, MAX_GROUP_TEAM = 128, DENSE_X_PER_ENTRY = 16 };

typedef struct {
    GrB_Semiring semiring;
    bool flipped;
    Entries a, x, mask_entries;
    Mask mask;
    const SpmvPlan *plan;
    const Packing *packing;
} Product;

/* With every x present and no mask, each non-empty row has a result, and the kernel tracks no presence. */
static bool is_complete(const Product *p) { return p->x.layout == LAYOUT_FULL && !p->mask.entries; }

/* x and the mask are made dense unless their size dwarfs the work, in which case the kernel searches them. */
static GrB_Info view_vector(Scope *scope, Store *vector, const Entries *a, Entries *view) {
    *view = vector->entries;
    if (view->ncols / DENSE_X_PER_ENTRY <= a->count) TRY(store_view(scope, vector, LAYOUT_BITMAP, view));
    return convert_width(scope, view, a->wide);
}

static GrB_Info rank_x(Scope *scope, const Packing *packing, Entries *x) {
    if (!x->iso) TRY(array_gather(scope, false, x->values, x->type->size, packing->order, packing->used, &x->values));
    return x->present ? array_gather(scope, false, x->present, 1, packing->order, packing->used, &x->present) : GrB_SUCCESS;
}

/* Who folds one chunk together: a warp, through shuffles; a work-group, through local memory; or one work-item. */
static const char *choose_team(clgb_Context context, size_t value_size, size_t *teams_per_group) {
    const size_t size = context->work_group;
    const bool fits = size <= MAX_GROUP_TEAM && 2 * size * (value_size + 8) <= context->info->local_memory_bytes;
    const bool whole_group = context->info->is_gpu && !context->has_warps && fits;
    *teams_per_group = context->has_warps ? size / WARP : whole_group ? 1 : size;
    return context->has_warps ? "TEAM_WARP" : whole_group ? "TEAM_GROUP" : "TEAM_SOLO";
}

static GrB_Info get_program(Scope *scope, const Product *p, size_t *teams_per_group, Program **program) {
    static const char *const column_forms[] = {"COLUMNS_PLAIN", "COLUMNS_WINDOWED", "COLUMNS_RANKED"};
    const clgb_Context context = scope->context;
    const GrB_BinaryOp multiply = p->semiring->multiply;
    const size_t size = multiply->ztype->size;
    const Tuning *tuning = context->tuning;
    Prelude prelude;
    TRY(prelude_open(scope, p->a.wide, &prelude));
    prelude_type(&prelude, "AValue", p->a.type);
    prelude_type(&prelude, "XValue", p->x.type);
    prelude_type(&prelude, "TValue", multiply->ztype);
    prelude_cast(&prelude, "cast_a", p->flipped ? multiply->ytype : multiply->xtype, p->a.type);
    prelude_cast(&prelude, "cast_x", p->flipped ? multiply->xtype : multiply->ytype, p->x.type);
    prelude_operator(&prelude, "multiply", multiply);
    prelude_operator(&prelude, "add", p->semiring->add->op);
    prelude_flag(&prelude, "FLIPPED", p->flipped);
    prelude_flag(&prelude, "A_IS_ISO", p->a.iso);
    prelude_flag(&prelude, "COMPLETE", is_complete(p));
    prelude_flag(&prelude, "X_IS_DENSE", is_dense(&p->x));
    prelude_define(&prelude, "COLUMNS", column_forms[p->packing ? p->packing->form : COLUMNS_PLAIN]);
    prelude_define(&prelude, "TEAM_KIND", choose_team(context, size, teams_per_group));
    const size_t stage_bytes = context->work_group * tuning->spmv_lane_entries * (size + 1);
    prelude_flag(&prelude, "STAGED", context->has_warps && stage_bytes <= context->info->local_memory_bytes / 2);
    text_printf(prelude.settings, "#define RUN %u\n#define HOT_BYTES %u\n", tuning->spmv_lane_entries, tuning->hot_bytes);
    return program_get(scope, kernel_ops_spmv, &prelude, program);
}

/* Gives a dense vector with a position for each row, or for each non-empty row if the plan is listed. */
static GrB_Info multiply_rows(Scope *scope, const Product *p, Entries *t) {
    const SpmvPlan *plan = p->plan;
    const GrB_Type type = p->semiring->multiply->ztype;
    const uint64_t positions = plan->listed ? plan->row_ends.count : p->a.nrows;
    Program *program;
    size_t teams_per_group;
    Buffer *carries;
    Buffer *carried = NULL;
    TRY(get_program(scope, p, &teams_per_group, &program));
    *t = (Entries){type, LAYOUT_BITMAP, 1, positions, COUNT_UNKNOWN, .wide = p->a.wide};
    TRY(buffer_new(scope, positions, type->size, &t->values));
    TRY(buffer_new(scope, plan->chunks, type->size, &carries));
    TRY(buffer_new(scope, plan->chunks, 1, &carried));
    if (!is_complete(p)) TRY((plan->has_row ? buffer_new_zeroed : buffer_new)(scope, positions, 1, &t->present));

    const KernelMask admitted = kernel_mask(&p->mask);
#define OUTPUT_ARGS BUF(t->values), BUF(t->present), BUF(carries), BUF(carried)
    TRY(launch(scope, program, "multiply_chunks", divide_up(plan->chunks, teams_per_group),
               ARGS(IDX(p->a.count), IDX(plan->chunk_entries), BUF(p->packing ? p->packing->cols : p->a.cols),
                    BUF(p->packing ? p->packing->windows : NULL), BUF(p->a.values), SELECTION_ARGS(plan->row_ends),
                    BUF(plan->row_ids), BUF(plan->listed ? NULL : plan->row_ids), OPERAND_ARGS(&p->x),
                    MASK_ARGS(admitted), OUTPUT_ARGS)));
    if (plan->chunks > 1)
        TRY(launch(scope, program, "add_carries", divide_up(plan->chunks, scope->context->work_group),
                   ARGS(IDX(plan->chunks), BUF(plan->links), OUTPUT_ARGS)));
    if (is_complete(p)) {
        t->count = plan->row_ends.count;
        t->present = plan->has_row;
        t->layout = t->present ? LAYOUT_BITMAP : LAYOUT_FULL;
    }
    return GrB_SUCCESS;
}

static GrB_Info ranks_to_rows(Scope *scope, const Product *p, Entries *t) {
    if (t->layout == LAYOUT_FULL) {
        t->layout = LAYOUT_SPARSE;
        t->cols = p->plan->row_ids;
    } else {
        TRY(convert_layout(scope, t, LAYOUT_SPARSE));
        TRY(array_gather(scope, t->wide, p->plan->row_ids, index_size(t->wide), t->cols, t->count, &t->cols));
    }
    t->ncols = p->a.nrows;
    return GrB_SUCCESS;
}

GrB_Info spmv(Scope *scope, GrB_Semiring semiring, bool flipped, Store *matrix, Store *x, const StoredMask *mask,
              Entries *result) {
    Product p = {semiring, flipped, .a = matrix->entries};
    TRY(spmv_plan(scope, matrix, &p.plan));
    TRY(view_vector(scope, x, &p.a, &p.x));
    if (mask->store) {
        TRY(view_vector(scope, mask->store, &p.a, &p.mask_entries));
        p.mask = (Mask){&p.mask_entries, mask->structural, mask->complement};
    }
    if (is_dense(&p.x)) p.packing = spmv_packing(scope, matrix);
    if (p.packing && p.packing->form == COLUMNS_RANKED) TRY(rank_x(scope, p.packing, &p.x));
    TRY(multiply_rows(scope, &p, result));
    if (p.plan->listed) TRY(ranks_to_rows(scope, &p, result));
    return convert_width(scope, result, needs_wide(scope, result->ncols));
}
