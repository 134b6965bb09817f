#include "ops/closure/closure.h"

#include "algebra/descriptor.h"
#include "storage/format.h"
#include "storage/view.h"

static GrB_Info check_algebra(GrB_Semiring semiring, const Container *w, const Container *A) {
    REQUIRE(semiring, "the semiring");
    const Operator *add = semiring->add->op;
    if (preference_of(add) == NO_PREFERENCE)
        return FAIL(GrB_DOMAIN_MISMATCH, "the monoid must be a predefined min, max, or, or and");
    if (add->ztype != w->shape.type)
        return FAIL(GrB_DOMAIN_MISMATCH, "the vector has type %s, and the monoid %s", w->shape.type->name,
                    add->ztype->name);
    TRY(check_cast(semiring->multiply->xtype, w->shape.type, "the vector"));
    return check_cast(semiring->multiply->ytype, A->shape.type, "the matrix");
}

/* It keeps arrays by the vertices, which must not dwarf the matrix. */
static bool suits_near_far(const Scope *scope, Semiring semiring, Container *A) {
    const uint64_t size = container_size(A);
    return !semiring_is_guarded(semiring) && !needs_wide(scope, larger(size, A->shape.nrows)) &&
           matrix_layout_for(A->shape.nrows, size) == LAYOUT_CSR &&
           (semiring.add->ztype->size < sizeof(uint64_t) || scope->context->info->has_int64_atomics);
}

static GrB_Info closure(Scope *scope, Container *w, GrB_Semiring given, Container *A, Options options) {
    TRY(container_use(scope, w, "the vector"));
    TRY(container_use(scope, A, "the matrix"));
    TRY(check_algebra(given, w, A));
    TRY(check_dimensions(A, false, "the matrix", w->shape.ncols, w->shape.ncols));
    const Semiring semiring = {given->add->op, given->multiply, .flipped = true};
    Store *store;
    TRY(container_read(scope, w, &store));
    if (store->entries.count == 0) return GrB_SUCCESS;
    if (suits_near_far(scope, semiring, A)) {
        Store *matrix;
        Entries a;
        Entries result;
        TRY(read_operand(scope, A, options.transpose_second, &matrix));
        if (matrix->entries.count == 0) return GrB_SUCCESS;
        TRY(store_view(scope, matrix, LAYOUT_CSR, &a));
        TRY(close_near_far(scope, semiring, &a, store, &result));
        return container_write(scope, w, &result);
    }
    Container *growing;
    TRY(container_scratch(scope, &store->entries, &growing));
    TRY(close_by_products(scope, given, (GrB_Matrix)A, options.transpose_second, (GrB_Vector)growing));
    TRY(container_read(scope, growing, &store));
    return container_write(scope, w, &store->entries);
}

GrB_Info clgb_Vector_closure(GrB_Vector w, GrB_Semiring semiring, GrB_Matrix A, GrB_Descriptor desc) {
    RETURN_SCOPED(w, closure(&scope, WRITTEN(w), semiring, CONTAINER(A), options_of(desc)));
}
