/* Brings the operands into form, and chooses between the two product kernels. */
#include "ops/spmv.h"

#include "ops/product.h"
#include "primitives/array.h"
#include "storage/convert.h"

enum { DENSE_POSITIONS_PER_ENTRY = 16 };

GrB_Info product_prelude(Scope *scope, const Product *p, Prelude *prelude) {
    const GrB_BinaryOp multiply = p->semiring->multiply;
    TRY(prelude_open(scope, p->a.wide, prelude));
    prelude_type(prelude, "AValue", p->a.type);
    prelude_type(prelude, "XValue", p->x.type);
    prelude_type(prelude, "TValue", multiply->ztype);
    prelude_cast(prelude, "cast_a", p->flipped ? multiply->ytype : multiply->xtype, p->a.type);
    prelude_cast(prelude, "cast_x", p->flipped ? multiply->xtype : multiply->ytype, p->x.type);
    prelude_operator(prelude, "multiply", multiply);
    prelude_operator(prelude, "add", p->semiring->add->op);
    prelude_flag(prelude, "FLIPPED", p->flipped);
    prelude_flag(prelude, "A_IS_ISO", p->a.iso);
    return GrB_SUCCESS;
}

/* x and the mask are made dense unless their size dwarfs the work, in which case the kernel searches them. */
static GrB_Info view_vector(Scope *scope, Store *vector, const Entries *a, Entries *view) {
    *view = vector->entries;
    if (view->ncols / DENSE_POSITIONS_PER_ENTRY <= a->count) TRY(store_view(scope, vector, LAYOUT_BITMAP, view));
    return convert_width(scope, view, a->wide);
}

static GrB_Info multiply_rows(Scope *scope, const Product *p, Store *matrix, Entries *t) {
    const SpmvPlan *plan = p->plan;
    const uint64_t positions = plan->listed ? plan->row_ends.count : p->a.nrows;
    *t = (Entries){p->semiring->multiply->ztype, LAYOUT_BITMAP, 1, positions, COUNT_UNKNOWN, .wide = p->a.wide};
    TRY(buffer_new(scope, positions, t->type->size, &t->values));
    if (!is_complete(p)) {
        TRY((plan->has_row ? buffer_new_zeroed : buffer_new)(scope, positions, 1, &t->present));
        return multiply_chunks(scope, p, t);
    }
    const Slices *slices = slices_if_reused(scope, matrix);
    TRY(slices ? multiply_slices(scope, p, slices, t) : multiply_chunks(scope, p, t));
    t->count = plan->row_ends.count;
    t->present = plan->has_row;
    t->layout = t->present ? LAYOUT_BITMAP : LAYOUT_FULL;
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
    Entries mask_entries;
    TRY(spmv_plan(scope, matrix, &p.plan));
    TRY(view_vector(scope, x, &p.a, &p.x));
    if (mask->store) {
        TRY(view_vector(scope, mask->store, &p.a, &mask_entries));
        p.mask = (Mask){&mask_entries, mask->structural, mask->complement};
    }
    TRY(multiply_rows(scope, &p, matrix, result));
    if (p.plan->listed) TRY(ranks_to_rows(scope, &p, result));
    return convert_width(scope, result, needs_wide(scope, result->ncols));
}
