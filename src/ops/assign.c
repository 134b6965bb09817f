#include "ops/assign.h"

#include "ops/frame.h"
#include "storage/convert.h"
#include "storage/element.h"
#include "storage/filter.h"
#include "storage/format.h"
#include "storage/in_place.h"
#include "storage/part.h"
#include "storage/scalar.h"
#include "storage/view.h"

static const char *cols_name(const Container *C) { return is_vector(&C->shape) ? "the indices" : "the column indices"; }

static GrB_Info region_open(Scope *scope, const Container *C, Indices rows, Indices cols, Region *region) {
    TRY(container_use(scope, C, "the output"));
    TRY(index_list_open(rows, C->shape.nrows, "the row indices", &region->rows));
    return index_list_open(cols, C->shape.ncols, cols_name(C), &region->cols);
}

static GrB_Info region_load(Scope *scope, const Container *C, Region *region) {
    return index_lists_load(scope, &region->rows, cols_name(C), &region->cols);
}

static GrB_Info check_output(Scope *scope, Target *target, GrB_Type type) {
    return target_check(scope, target, type, target->output->shape.nrows, target->output->shape.ncols);
}

static bool is_everything(const Region *region) { return is_whole(&region->rows) && is_whole(&region->cols); }

static GrB_Info place(Scope *scope, Entries *e, const Region *region) {
    if (is_dense_matrix(e) && !is_everything(region)) TRY(conform_sparse(scope, e));
    TRY(place_lines(scope, e, ROWS, &region->rows));
    return place_lines(scope, e, COLUMNS, &region->cols);
}

/* Takes a small region's entries out, assigns to those, and puts them back. */
static GrB_Info reassign_placed(Scope *scope, Target target, const Region *region, const Entries *placed, bool masked) {
    Container *output = target.output;
    Entries old;
    Store *updated;
    TRY(part_extract(scope, output, &(LookUp){.rows = region->rows, .cols = region->cols}, &old));
    TRY(conform_sparse(scope, &old));
    TRY(place(scope, &old, region));
    TRY(container_scratch(scope, &old, &target.output));
    TRY(target_write(scope, &target, placed, masked));
    TRY(container_read(scope, target.output, &updated));
    Entries new = updated->entries;
    TRY(conform_sparse(scope, &new));
    return replace_part(scope, output, old, new);
}

GrB_Info assign_placed(Scope *scope, Target target, const Region *region, const Entries *placed, bool covers,
                       bool masked) {
    target.overlays |= covers && (!is_everything(region) || (masked && !target.options.replace));
    if (target.accum || target.overlays || is_everything(region)) return target_write(scope, &target, placed, masked);
    const uint64_t in_region = guess_region(target.output, region->rows.count, region->cols.count);
    if ((!target.mask || !target.options.replace) && container_has_room(target.output, in_region + slot_count(placed)))
        return reassign_placed(scope, target, region, placed, masked);
    Store *lead;
    Store *old;
    Container *updated;
    TRY(target_lead(scope, &target, container_size(target.output), &lead));
    TRY(read_operand_within(scope, target.output, false, lead, &old));
    TRY(store_sparse_view(scope, &old));
    Entries kept = old->entries;
    TRY(keep_region(scope, &kept, &region->rows, &region->cols, true));
    TRY(container_scratch(scope, &kept, &updated));
    TRY(target_write(scope, &(Target){updated, .overlays = true}, placed, true));
    TRY(container_read_stored(scope, updated, &old));
    return target_write(scope, &target, &old->entries, false);
}

/* The positions of an input of this size that a small mask lets through; or NULL. */
static GrB_Info find_lead(Scope *scope, const Target *target, const Region *region, uint64_t size, Store **lead) {
    TRY(target_lead(scope, target, size, lead));
    if (!*lead || is_everything(region)) return GrB_SUCCESS;
    Entries positions = (*lead)->entries;
    TRY(trace_lines_back(scope, &positions, ROWS, &region->rows));
    TRY(trace_lines_back(scope, &positions, COLUMNS, &region->cols));
    return store_new(scope, &positions, lead);
}

/* The mask's list, where an assignment works in its slots. */
typedef struct {
    Entries list;   /* it has no entries where there is no frame */
    uint64_t count; /* of those that are flagged, if that is known */
} Frame;

/* `input_size` is 0 for a scalar. A mask that has been counted keeps its flags even if the result cannot, for the sake
 * of the next calls. */
static GrB_Info find_frame(Scope *scope, const Target *target, const Region *region, uint64_t input_size,
                           Frame *frame) {
    Container *mask = target->mask;
    Snapshot now;
    if (!mask || target->options.complement || !is_everything(region)) return GrB_SUCCESS;
    const bool leads = target->options.structural && dwarfs(scope->context, input_size, container_size(mask)) &&
                       container_is_short_list(mask);
    if (!leads && !container_is_flagged(mask)) return GrB_SUCCESS;
    TRY(container_read_flagged(scope, mask, &now, &frame->list));
    frame->count = now.count;
    const bool is_counted = is_flagged(&frame->list) && now.count != COUNT_UNKNOWN && target->options.structural;
    if (!is_listed(&frame->list) || !(is_counted || target_takes_flags(target, &frame->list))) frame->list.count = 0;
    return GrB_SUCCESS;
}

static GrB_Info assign_in_frame(Scope *scope, Target target, const Frame *frame, const Entries *values) {
    Entries e = with_slot_values(&frame->list, values);
    if (e.count > 0) TRY(flag_admitted(scope, &target, &e));
    if (e.present == frame->list.present && !target_takes_flags(&target, &e))
        TRY(compact_flagged(scope, &e, frame->count));
    target.overlays |= values->layout == LAYOUT_FULL && !target.options.replace;
    return target_write(scope, &target, &e, true);
}

GrB_Info assign(Scope *scope, Target target, Container *A, Indices rows, Indices cols) {
    Region region;
    TRY(container_use(scope, A, "the input"));
    TRY(region_open(scope, target.output, rows, cols, &region));
    const bool transposed = target.options.transpose_first && !is_vector(&A->shape);
    TRY(check_output(scope, &target, A->shape.type));
    TRY(check_dimensions(A, transposed, "the input", region.rows.count, region.cols.count));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Store *lead;
    Store *input;
    StoredMask mask = {0};
    Frame frame = {0};
    TRY(region_load(scope, target.output, &region));
    if (!transposed) TRY(find_frame(scope, &target, &region, container_size(A), &frame));
    if (frame.list.count > 0) {
        Entries values;
        TRY(values_in_frame(scope, A, &frame.list, &values));
        return assign_in_frame(scope, target, &frame, &values);
    }
    TRY(find_lead(scope, &target, &region, container_size(A), &lead));
    TRY(read_operand_within(scope, A, transposed, lead, &input));
    Entries e = input->entries;
    const bool covers = kernel_layout(&e) == LAYOUT_FULL;
    TRY(place(scope, &e, &region));
    if (!is_listed(&e)) TRY(target_mask_within(scope, &target, NULL, &mask));
    const bool mask_first = mask_lists_result(&mask);
    if (mask_first) TRY(keep_admitted(scope, &e, &mask));
    return assign_placed(scope, target, &region, &e, covers, mask_first);
}

GrB_Info fill_region(Scope *scope, const Region *region, Entries *e) {
    Region sorted;
    Sequence unused;
    TRY(index_list_sort(scope, &region->rows, &sorted.rows, &unused));
    TRY(index_list_sort(scope, &region->cols, &sorted.cols, &unused));
    e->nrows = region->rows.count;
    e->ncols = e->count = region->cols.count;
    e->wide = needs_wide(scope, larger(e->nrows, e->ncols));
    if (is_vector(e)) {
        e->layout = LAYOUT_FULL;
    } else if (is_everything(region) && suits_dense(e, UINT64_MAX, 1)) {
        e->layout = LAYOUT_FULL_MATRIX;
        e->count = slot_count(e);
        e->wide = needs_wide(scope, e->count);
    } else {
        TRY(every_position(scope, &(Entries){.layout = LAYOUT_COO, e->nrows, e->ncols, .wide = e->wide}, e));
    }
    e->iso = true;
    return place(scope, e, &sorted);
}

/* The same, but only those that the mask lists, so that the size of the region does not matter. */
static GrB_Info fill_mask(Scope *scope, const Region *region, const StoredMask *mask, bool heeds_values, Entries *e) {
    *e = mask->store->entries;
    if (heeds_values && !mask->structural) TRY(keep_admitted(scope, e, mask));
    e->iso = true;
    return keep_region(scope, e, &region->rows, &region->cols, false);
}

/* `value` is a vector of size 1. */
static GrB_Info assign_value(Scope *scope, Target target, const Region *region, const Entries *value) {
    Frame frame = {0};
    if (value->count > 0) TRY(find_frame(scope, &target, region, 0, &frame));
    if (frame.list.count > 0) {
        Entries values = full_vector(value->type, frame.list.count, frame.list.wide, value->values);
        values.iso = true;
        return assign_in_frame(scope, target, &frame, &values);
    }
    StoredMask mask = {0};
    const double positions = (double)region->rows.count * (double)region->cols.count;
    if (target.mask && (double)container_size(target.mask) <= positions)
        TRY(target_mask_within(scope, &target, NULL, &mask));
    const bool by_mask = mask_lists_result(&mask);
    /* A write in place heeds the mask's values by itself. */
    const bool masked = by_mask && (mask.structural || target.options.replace || !container_is_dense(target.output));
    Entries e = target.output->shape;
    if (value->count > 0 && region->rows.count > 0 && region->cols.count > 0)
        TRY(by_mask ? fill_mask(scope, region, &mask, masked, &e) : fill_region(scope, region, &e));
    e.type = value->type;
    e.values = value->values;
    if (e.count == 0) e = no_entries(&e, e.type);
    return assign_placed(scope, target, region, &e, value->count > 0, masked);
}

GrB_Info assign_scalar(Scope *scope, Target target, ScalarArgument scalar, Indices rows, Indices cols) {
    Region region;
    Entries value;
    TRY(region_open(scope, target.output, rows, cols, &region));
    const GrB_Type output = target.output->shape.type;
    const GrB_Type type = scalar.scalar ? scalar.scalar->type : scalar.type ? scalar.type : output;
    TRY(check_output(scope, &target, type));
    TRY(scalar_argument(scope, scalar, target.accum ? type : output, "the scalar", &value));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    TRY(region_load(scope, target.output, &region));
    const bool is_one = region.rows.count == 1 && region.cols.count == 1;
    if (is_one && !target.mask && !target.accum && !scalar.scalar)
        return element_set(scope, target.output, scalar.type, scalar.value, region.rows.given.first,
                           region.cols.given.first);
    TRY(assign_value(scope, target, &region, &value));
    if (!target.accum) note_given_values(target.output);
    return GrB_SUCCESS;
}

GrB_Info GrB_Vector_assign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                           GrB_Index count, GrB_Descriptor desc) {
    RETURN_SCOPED(w,
                  assign(&scope, TARGET(w, mask, accum, desc), CONTAINER(u), EVERY_INDEX, INDEX_ARRAY(indices, count)));
}

GrB_Info GrB_Matrix_assign(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                           GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc) {
    RETURN_SCOPED(C, assign(&scope, TARGET(C, mask, accum, desc), CONTAINER(A), INDEX_ARRAY(rows, nrows),
                            INDEX_ARRAY(cols, ncols)));
}

#define WITH_SCALAR(P, T, argument, ...)                                                                               \
    GrB_Info P##_Vector_assign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, argument s,                      \
                                   const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc) {                   \
        RETURN_SCOPED(w, assign_scalar(&scope, TARGET(w, mask, accum, desc), (ScalarArgument){__VA_ARGS__},            \
                                       EVERY_INDEX, INDEX_ARRAY(indices, count)));                                     \
    }                                                                                                                  \
    GrB_Info P##_Matrix_assign_##T(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, argument s,                      \
                                   const GrB_Index *rows, GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols,     \
                                   GrB_Descriptor desc) {                                                              \
        RETURN_SCOPED(C, assign_scalar(&scope, TARGET(C, mask, accum, desc), (ScalarArgument){__VA_ARGS__},            \
                                       INDEX_ARRAY(rows, nrows), INDEX_ARRAY(cols, ncols)));                           \
    }
#define WITH_VALUE(P, T, argument, ADDRESS) WITH_SCALAR(P, T, argument, NULL, P##_##T, ADDRESS s)
FOR_VALUE_ARGUMENTS(WITH_VALUE)
WITH_SCALAR(GrB, Scalar, GrB_Scalar, .scalar = s)
