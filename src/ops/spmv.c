/* Brings the operands into form, and chooses between the product kernels. */
#include "ops/spmv.h"

#include "ops/product.h"
#include "primitives/array.h"
#include "storage/convert.h"

enum { DENSE_POSITIONS_PER_ENTRY = 16 };

void product_prelude(Prelude *prelude, const Product *p) {
    prelude_ring(prelude, p->ring, p->a.type, p->x.type);
    prelude_flag(prelude, "A_IS_ISO", p->a.iso);
}

/* x and the mask are made dense unless their size dwarfs the work, in which case the kernel searches them. */
static GrB_Info view_vector(Scope *scope, Store *vector, const Entries *a, Entries *view) {
    *view = vector->entries;
    if (view->ncols / DENSE_POSITIONS_PER_ENTRY <= a->count) TRY(store_view(scope, vector, LAYOUT_BITMAP, view));
    return convert_width(scope, view, a->wide);
}

static GrB_Info multiply(Scope *scope, const Product *p, Store *matrix, uint32_t products_ahead, Entries *t) {
    const SpmvPlan *plan = p->plan;
    const uint64_t positions = plan->listed ? plan->row_ends.count : p->a.nrows;
    *t = (Entries){p->ring.multiply->ztype, LAYOUT_BITMAP, 1, positions, COUNT_UNKNOWN, .wide = p->a.wide};
    TRY(buffer_new(scope, positions, t->type->size, &t->values));
    if (!is_complete(p)) {
        TRY((plan->has_row ? buffer_new_zeroed : buffer_new)(scope, positions, 1, &t->present));
        return multiply_chunks(scope, p, t);
    }
    /* Slices make x quick for neighbouring work-items to read, and forget where entries are. */
    const Operator *op = p->ring.multiply;
    const bool gains =
        !is_serial(scope->context) && !op->positional && op->xtype != &type_IGNORED && op->ytype != &type_IGNORED;
    const Slices *slices =
        gains && !ring_is_guarded(p->ring) ? slices_if_reused(scope, matrix, p->x.type, products_ahead) : NULL;
    if (slices && slices->panels > 1 && picks_by_order(p->ring.add)) slices = NULL; /* panels reorder a row */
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

static bool suits_one_launch(const Scope *scope, const Product *p, const Operator *accum) {
    return p->plan->has_short_rows && p->a.count + p->a.nrows <= scope->context->tuning->small_product &&
           !p->plan->listed && !p->a.wide && is_dense(&p->x) && (!p->mask.entries || is_dense(p->mask.entries)) &&
           !ring_is_guarded(p->ring) && !is_guarded(accum);
}

static GrB_Info spmv_in_one_launch(Scope *scope, const Target *target, const Product *p) {
    Rule rule;
    Store *old;
    Entries over;
    Entries result;
    TRY(target_rule(scope, target, &rule, &old));
    TRY(store_dense_view(scope, old, &over));
    TRY(multiply_and_write(scope, p, &rule, &over, &result));
    return container_write(scope, target->output, &result);
}

GrB_Info spmv(Scope *scope, const Target *target, Ring ring, Store *matrix, Store *x) {
    Entries result = no_entries(&target->output->shape, ring.add->ztype);
    if (matrix->entries.count == 0 || x->entries.count == 0) return target_write(scope, target, &result, true);
    Product p = {ring, .a = matrix->entries};
    StoredMask mask;
    Entries mask_entries;
    TRY(target_mask(scope, target, &mask));
    if (ring_runs_on_host(ring)) {
        TRY(multiply_listed(scope, ring, matrix->entries, x->entries, &mask, &result));
        return target_write(scope, target, &result, true);
    }
    TRY(spmv_plan(scope, matrix, &p.plan));
    TRY(view_vector(scope, x, &p.a, &p.x));
    if (mask.store) {
        TRY(view_vector(scope, mask.store, &p.a, &mask_entries));
        p.mask = (Mask){&mask_entries, mask.structural, mask.complement};
    }
    if (suits_one_launch(scope, &p, target->accum)) return spmv_in_one_launch(scope, target, &p);
    TRY(multiply(scope, &p, matrix, target->options.products_ahead, &result));
    if (p.plan->listed) TRY(ranks_to_rows(scope, &p, &result));
    TRY(convert_width(scope, &result, needs_wide(scope, result.ncols)));
    return target_write(scope, target, &result, true);
}
