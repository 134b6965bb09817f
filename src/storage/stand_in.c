/* SuiteSparse's programs cast a vector to an n x 1 matrix, a scalar to either, and such a matrix to a vector. Here each
 * is stored in its own way, so the call works on a stand-in of the kind that it expects. If that is the call's output,
 * its entries go back as the last step. */
#include "storage/container.h"
#include "storage/convert.h"
#include "storage/lines.h"
#include "storage/scalar.h"

typedef struct {
    Epilogue epilogue;
    Object *original;
    Container *container;
} StandIn;

GrB_Info vector_as_column(Scope *scope, Entries *e) {
    const GrB_Index size = e->ncols;
    if (is_dense(e)) return unflatten(scope, e, &(Entries){.layout = LAYOUT_COO, size, 1, .count = 0});
    return lay_out_line(scope, e, COLUMNS, 0, size, 1);
}

GrB_Info column_as_vector(Scope *scope, Entries *e) {
    if (e->ncols == 1) return flatten(scope, e);
    return FAIL(GrB_INVALID_OBJECT, "a matrix of %" PRIu64 " columns cannot be a vector", e->ncols);
}

static GrB_Info read_original(Scope *scope, Object *object, Entries *e) {
    Store *store;
    if (object->rank == RANK_SCALAR) {
        TRY(scalar_use(scope, (GrB_Scalar)object));
        if (!scope->context) TRY(scope_use_current(scope));
        TRY(scalar_read(scope, (GrB_Scalar)object, &store));
    } else {
        TRY(container_use(scope, (Container *)object, "an object"));
        TRY(container_read_stored(scope, (Container *)object, &store));
    }
    *e = store->entries;
    return GrB_SUCCESS;
}

static GrB_Info change_rank(Scope *scope, Entries *e, Rank rank) {
    if (is_vector(e) != (rank == RANK_MATRIX)) return GrB_SUCCESS;
    return is_vector(e) ? vector_as_column(scope, e) : column_as_vector(scope, e);
}

static GrB_Info write_back(Scope *scope, Epilogue *epilogue) {
    const StandIn *stand_in = (StandIn *)epilogue;
    Store *store;
    TRY(container_read_stored(scope, stand_in->container, &store));
    Entries e = store->entries;
    TRY(change_rank(scope, &e, stand_in->original->rank));
    if (stand_in->original->rank != RANK_SCALAR) return container_reshape(scope, (Container *)stand_in->original, &e);
    if (e.ncols != 1) return FAIL(GrB_INVALID_OBJECT, "a scalar cannot have %" PRIu64 " positions", e.ncols);
    return scalar_write(scope, (GrB_Scalar)stand_in->original, NULL, &e);
}

static GrB_Info stand_in_new(Scope *scope, Object *object, Rank rank, bool is_output, Container **result) {
    Entries e;
    if (object->rank == RANK_NONE) return FAIL(GrB_INVALID_OBJECT, "an object is no matrix, vector or scalar");
    TRY(read_original(scope, object, &e));
    TRY(change_rank(scope, &e, rank));
    TRY(container_scratch(scope, &e, result));
    if (object->rank != RANK_SCALAR) (*result)->packing = packing_of((Container *)object);
    if (!is_output) return GrB_SUCCESS;
    StandIn *stand_in = scope_array(scope, 1, sizeof *stand_in);
    if (!stand_in) return GrB_OUT_OF_MEMORY;
    *stand_in = (StandIn){{write_back, scope->epilogue}, object, *result};
    scope->epilogue = &stand_in->epilogue;
    return GrB_SUCCESS;
}

Container *container_as(Scope *scope, void *handle, Rank rank, bool is_output) {
    Object *object = handle;
    if (!object || object->rank == rank) return handle;
    Container *container = NULL;
    if (scope->refusal == GrB_SUCCESS) scope->refusal = stand_in_new(scope, object, rank, is_output, &container);
    return container;
}

void shape_as_matrix(const Object *object, GrB_Type *type, GrB_Index *nrows, GrB_Index *ncols) {
    const Entries *shape = object->rank == RANK_SCALAR ? NULL : &((const Container *)object)->shape;
    *type = shape ? shape->type : ((const struct clgb_Scalar_opaque *)object)->type;
    *nrows = !shape ? 1 : is_vector(shape) ? shape->ncols : shape->nrows;
    *ncols = !shape || is_vector(shape) ? 1 : shape->ncols;
}
