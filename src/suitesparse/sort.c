/* Ordering each row by its values: sort and top_k. */
#include "algebra/prelude.h"
#include "ops/write.h"
#include "primitives/array.h"
#include "primitives/failures.h"
#include "primitives/host.h"
#include "storage/convert.h"
#include "storage/filter.h"
#include "storage/transpose.h"
#include "storage/tuples.h"
#include "storage/view.h"

#include "kernel_sources.h"

typedef struct {
    Entries entries; /* listed, and as they were */
    Buffer *rows;    /* of each entry; NULL for a vector */
    Buffer *values;  /* in order */
    Buffer *places;  /* where each of those was; NULL if none has moved */
} Ordered;

#define ROWS_ARGS(o) IDX((o)->entries.count), BUF((o)->rows), BUF((o)->entries.offsets)

static GrB_Info check_order(const Operator *op, GrB_Type type) {
    REQUIRE(op, "the operator");
    if (op->positional || op->ztype != &type_BOOL || op->xtype != op->ytype)
        return FAIL(GrB_DOMAIN_MISMATCH, "the operator must compare two values of one type, and give a bool");
    return check_cast(op->xtype, type, "the input");
}

static GrB_Info order_on_device(Scope *scope, const Operator *op, uint64_t longest, Ordered *o) {
    const Entries *e = &o->entries;
    Prelude prelude;
    Program *program;
    Failures failures;
    prelude_open(&prelude, e->wide);
    prelude_type(&prelude, "Item", e->type);
    prelude_type(&prelude, "Operand", op->xtype);
    prelude_cast(&prelude, "to_operand", op->xtype, e->type);
    prelude_flag(&prelude, "HAS_NAN", op->formula && op->xtype->class == CLASS_FLOAT);
    prelude_operator(&prelude, "before", op);
    TRY(program_get(scope, kernel_suitesparse_merge_runs, &prelude, &program));
    TRY(failures_open(scope, op, NULL, e->count, &failures));
    Buffer *values[2] = {0};
    Buffer *places[2] = {0};
    for (uint64_t width = 1, side = 0; width < longest; width *= 2, side ^= 1) {
        if (!values[side]) {
            TRY(buffer_new(scope, e->count, e->type->size, &values[side]));
            TRY(buffer_new(scope, e->count, index_size(e->wide), &places[side]));
        }
        TRY(launch(scope, program, "merge_runs", tiles_of(e->count),
                   ARGS(ROWS_ARGS(o), IDX(width), BUF(o->values), BUF(o->places), BUF(failures.status),
                        BUF(values[side]), BUF(places[side]))));
        o->values = values[side];
        o->places = places[side];
    }
    return failures_check(&failures);
}

typedef struct {
    const Operator *op;
    const char *operands;
    const GrB_Index *rows;
} HostOrder;

/* qsort passes nothing to a comparison but its items, so each one carries the rest. */
typedef struct {
    const HostOrder *order;
    GrB_Index place;
} HostItem;

static bool is_before(const HostOrder *order, GrB_Index x, GrB_Index y) {
    const size_t size = order->op->xtype->size;
    bool answer;
    order->op->host.binary(&answer, order->operands + x * size, order->operands + y * size);
    return answer;
}

static int compare_on_host(const void *left, const void *right) {
    const HostOrder *order = ((const HostItem *)left)->order;
    const GrB_Index x = ((const HostItem *)left)->place;
    const GrB_Index y = ((const HostItem *)right)->place;
    const int by_value = order->rows[x] == order->rows[y] ? is_before(order, y, x) - is_before(order, x, y) : 0;
    return by_value ? by_value : (x > y) - (x < y);
}

/* For an operator that is only a function pointer. */
static GrB_Info order_on_host(Scope *scope, const Operator *op, Ordered *o) {
    Entries e = o->entries;
    char *operands = operand_array(scope, e.count, op->xtype->size);
    GrB_Index *indices = scope_array(scope, e.count, sizeof *indices);
    HostItem *items = scope_array(scope, e.count, sizeof *items);
    if (!operands || !indices || !items) return GrB_OUT_OF_MEMORY;
    TRY(download_values(scope, &e, op->xtype, operands));
    if (o->rows) TRY(download_indices(scope, &e, o->rows, e.count, indices));
    const HostOrder order = {op, operands, indices};
    const uint64_t start = trace_start();
    for (GrB_Index p = 0; p < e.count; p++) items[p] = (HostItem){&order, p};
    qsort(items, e.count, sizeof *items, compare_on_host);
    for (GrB_Index p = 0; p < e.count; p++) indices[p] = items[p].place;
    trace_host(op, start, e.count);
    TRY(buffer_from_host(scope, indices, e.count, sizeof *indices, &o->places));
    TRY(array_cast(scope, index_type(e.wide), &type_UINT64, e.count, &o->places));
    return array_gather(scope, e.wide, o->values, o->entries.type->size, o->places, e.count, &o->values);
}

static GrB_Info order_rows(Scope *scope, const Operator *op, Container *A, bool transposed, Ordered *o) {
    Store *store;
    Entries listed;
    TRY(read_operand(scope, A, transposed, &store));
    TRY(store_view(scope, store, is_vector(&A->shape) ? LAYOUT_SPARSE : LAYOUT_COO, &listed));
    *o = (Ordered){is_vector(&listed) ? listed : store->entries, listed.rows, listed.values, NULL};
    uint64_t longest = listed.count;
    if (listed.iso || listed.count < 2) return GrB_SUCCESS;
    if (runs_on_host(op)) return order_on_host(scope, op, o);
    if (!is_vector(&listed)) TRY(bound_row_length(scope, store, &longest));
    return order_on_device(scope, op, longest, o);
}

static GrB_Info launch_ranks(Scope *scope, const Ordered *o, const char *kernel, const Arg *args, size_t count) {
    Program *program;
    TRY(program_for_width(scope, kernel_suitesparse_ranks, o->entries.wide, &program));
    return launch(scope, program, kernel, tiles_of(o->entries.count), args, count);
}

static GrB_Info check_sorted(Scope *scope, const Container *output, const char *what, GrB_Type type,
                             const Container *A) {
    if (!output) return GrB_SUCCESS;
    TRY(container_use(scope, output, what));
    TRY(check_cast(output->shape.type, type, what));
    return check_dimensions(output, false, what, A->shape.nrows, A->shape.ncols);
}

static GrB_Info sort(Scope *scope, Container *C, Container *P, const Operator *op, Container *A, GrB_Descriptor desc) {
    TRY(container_use(scope, A, "the input"));
    REQUIRE(C || P, "each output");
    if (C == P) return FAIL(GrB_NOT_IMPLEMENTED, "the values and the indices cannot go to one object");
    TRY(check_order(op, A->shape.type));
    TRY(check_sorted(scope, C, "the output of values", A->shape.type, A));
    TRY(check_sorted(scope, P, "the output of indices", &type_INT64, A));
    const bool by_col = options_of(desc).transpose_first && !is_vector(&A->shape);
    Ordered o;
    TRY(order_rows(scope, op, A, by_col, &o));
    Entries values = o.entries;
    values.values = o.values;
    TRY(buffer_new(scope, values.count, index_size(values.wide), &values.cols));
    TRY(launch_ranks(scope, &o, "rank_in_row", ARGS(ROWS_ARGS(&o), BUF(values.cols))));
    Entries indices = values;
    indices.type = index_type(values.wide);
    indices.iso = false;
    indices.values = o.entries.cols;
    if (P && o.places)
        TRY(array_gather(scope, values.wide, o.entries.cols, indices.type->size, o.places, values.count,
                         &indices.values));
    if (C && by_col) TRY(transpose_entries(scope, &values));
    if (P && by_col) TRY(transpose_entries(scope, &indices));
    if (C) TRY(convert_type(scope, &values, C->shape.type));
    if (P) TRY(convert_type(scope, &indices, P->shape.type));
    return containers_replace(scope, (NewContents[]){{C, values, NULL}, {P, indices, NULL}}, 2);
}

static GrB_Info top_k(Scope *scope, Target target, const Operator *op, Container *A, GrB_Index k) {
    const bool transposed = target.options.transpose_first;
    TRY(container_use(scope, A, "the input"));
    TRY(check_order(op, A->shape.type));
    TRY(target_check(scope, &target, A->shape.type, rows_of(A, transposed), cols_of(A, transposed)));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);
    Ordered o;
    Buffer *flags;
    TRY(order_rows(scope, op, A, transposed, &o));
    Entries e = o.entries;
    TRY(buffer_new_zeroed(scope, e.count, 1, &flags));
    TRY(launch_ranks(scope, &o, "flag_leading",
                     ARGS(ROWS_ARGS(&o), IDX(smaller(k, e.count)), BUF(o.places), BUF(flags))));
    if (e.count > 0) TRY(keep_flagged(scope, &e, flags));
    return target_write(scope, &target, &e, false);
}

GrB_Info GxB_Vector_sort(GrB_Vector C, GrB_Vector P, GrB_BinaryOp op, GrB_Vector A, GrB_Descriptor desc) {
    RETURN_SCOPED(C ? C : P, sort(&scope, WRITTEN(C), WRITTEN(P), OPERATOR(op), CONTAINER(A), desc));
}

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
    RETURN_SCOPED(C ? C : P, sort(&scope, WRITTEN(C), WRITTEN(P), OPERATOR(op), CONTAINER(A), desc));
}

GrB_Info clgb_Matrix_top_k(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                           GrB_Index k, GrB_Descriptor desc) {
    RETURN_SCOPED(C, top_k(&scope, TARGET(C, mask, accum, desc), OPERATOR(op), CONTAINER(A), k));
}
