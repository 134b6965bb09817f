/* Row and column assign. The line is taken out as a vector, assigned to, and put back: all of it, or the few positions
 * that can change. */
#include "ops/assign.h"
#include "storage/format.h"
#include "storage/in_place.h"
#include "storage/part.h"

typedef struct {
    Target target;
    Container *u;
    Axis axis;
    GrB_Index line;
    Indices indices;
    IndexList list;
} Call;

static Entries empty_line(const Scope *scope, const Call *call) {
    const GrB_Index length = call->list.dimension;
    return (Entries){call->target.output->shape.type, LAYOUT_SPARSE, 1, length, .wide = needs_wide(scope, length)};
}

/* The smallest vector that has an entry wherever the line can change; or NULL, if the indices are fewer. */
static Container *find_bound(const Call *call) {
    const Target *target = &call->target;
    Container *const bounds[] = {target->options.complement ? NULL : target->mask,
                                 target->accum && call->indices.items == GrB_ALL ? call->u : NULL};
    Container *smallest = NULL;
    for (size_t i = 0; i < 2; i++)
        if (bounds[i] && container_size(bounds[i]) < (smallest ? container_size(smallest) : call->list.count))
            smallest = bounds[i];
    return smallest;
}

/* Their sparse pattern, if the line dwarfs it; or NULL. */
static GrB_Info find_changing(Scope *scope, Call *call, Store **changing) {
    const Target *target = &call->target;
    Container *bound = find_bound(call);
    const uint64_t count = bound ? container_size(bound) : call->list.count;
    bool are_few = false;
    *changing = NULL;
    if (count > 0 && !(target->options.replace && (target->mask || target->options.complement)) &&
        container_has_room(target->output, count))
        TRY(find_if_line_dwarfs(scope, target->output, call->axis, count, &are_few));
    if (!are_few) return GrB_SUCCESS;
    Entries e = empty_line(scope, call);
    if (bound) {
        TRY(container_read(scope, bound, changing));
        e = (*changing)->entries;
    } else {
        TRY(index_list_load(scope, "the indices", &call->list));
        TRY(fill_region(scope, &(Region){index_range(0, 1, 1), call->list}, &e));
    }
    TRY(conform_sparse(scope, &e));
    return store_new(scope, &e, changing);
}

/* The scope does not hold what it gives. */
static GrB_Info update_line(Scope *scope, Call *call, Store **changing, Store **updated) {
    Target target = call->target;
    const IndexList all = index_range(0, call->list.dimension, call->list.dimension);
    Entries e = empty_line(scope, call);
    TRY(find_changing(scope, call, changing));
    if (call->indices.items != GrB_ALL || !target_ignores_old(&target))
        TRY(part_line(scope, target.output, call->axis, call->line, &all, *changing ? &(*changing)->entries : NULL,
                      &e));
    TRY(container_scratch(scope, &e, &target.output));
    TRY(assign(scope, target, call->u, EVERY_INDEX, call->indices));
    TRY(container_read(scope, target.output, updated));
    retain(*changing);
    retain(*updated);
    return GrB_SUCCESS;
}

/* A dense line makes the matrix dense, unless that would not last, since more such lines are likely to follow. */
static bool keeps_line_dense(Container *C, const Entries *line) {
    const bool is_dense_now = container_is_dense(C);
    if (is_dense_now || C->format != CLGB_AUTO) return is_dense_now;
    return is_dense(line) && suits_dense(&C->shape, container_size(C) + line->ncols, SPARSE_BELOW);
}

static GrB_Info put_back(Scope *scope, const Call *call, const Store *changing, Store *updated) {
    Container *C = call->target.output;
    const GrB_Index nrows = C->shape.nrows;
    const GrB_Index ncols = C->shape.ncols;
    Entries e = updated->entries;
    if (!changing && keeps_line_dense(C, &e)) return write_dense_line(scope, C, call->axis, call->line, updated);
    TRY(lay_out_line(scope, &e, call->axis, call->line, nrows, ncols));
    Target target = {C, .options.structural = true};
    if (changing) {
        Entries positions = changing->entries;
        TRY(lay_out_line(scope, &positions, call->axis, call->line, nrows, ncols));
        TRY(container_scratch(scope, &positions, &target.mask));
        return target_write(scope, &target, &e, true);
    }
    Region region = {index_range(0, nrows, nrows), index_range(0, ncols, ncols)};
    *(call->axis == ROWS ? &region.rows : &region.cols) =
        index_range(call->line, 1, call->axis == ROWS ? nrows : ncols);
    return assign_placed(scope, target, &region, &e, false, false);
}

static GrB_Info check_call(Scope *scope, Call *call) {
    Container *C = call->target.output;
    TRY(container_use(scope, C, "the output"));
    TRY(check_line(C, call->axis == ROWS, call->line));
    TRY(container_use(scope, call->u, "the input"));
    TRY(index_list_open(call->indices, cols_of(C, call->axis == COLUMNS), "the indices", &call->list));
    if (call->target.mask) {
        TRY(container_use(scope, call->target.mask, "the mask"));
        TRY(check_dimensions(call->target.mask, false, "the mask", 1, call->list.dimension));
    }
    return check_dimensions(call->u, false, "the input", 1, call->list.count);
}

GrB_Info assign_line(Scope *scope, Target target, Container *u, Axis axis, GrB_Index line, Indices indices) {
    Call call = {target, u, axis, line, .indices = indices};
    Store *changing = NULL;
    Store *updated = NULL;
    TRY(check_call(scope, &call));
    Scope reading = scope_nested(scope); /* which lets go of the matrix, so that it can be written in place */
    const GrB_Info read = update_line(&reading, &call, &changing, &updated);
    GrB_Info info = scope_close(&reading, read);
    if (read != GrB_SUCCESS) return info;
    if (info == GrB_SUCCESS) info = put_back(scope, &call, changing, updated);
    release(changing);
    release(updated);
    return info;
}

GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index row,
                        const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc) {
    RETURN_SCOPED(C,
                  assign_line(&scope, TARGET(C, mask, accum, desc), CONTAINER(u), ROWS, row, INDEX_ARRAY(cols, ncols)));
}

GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *rows,
                        GrB_Index nrows, GrB_Index col, GrB_Descriptor desc) {
    RETURN_SCOPED(
        C, assign_line(&scope, TARGET(C, mask, accum, desc), CONTAINER(u), COLUMNS, col, INDEX_ARRAY(rows, nrows)));
}
