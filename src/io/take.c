/* An object's entries, moved out as OpenCL buffers. */
#include "runtime/foreign.h"
#include "storage/container.h"
#include "storage/convert.h"
#include "storage/format.h"

#include <clgraphblas_opencl.h>

/* Empties the object, and leaves `e` with arrays that nothing else will use. Of the store's two references, one is the
 * object's and one the scope's. */
static GrB_Info detach(Scope *scope, Container *container, const Store *store, Entries *e) {
    TRY(spell_out_values(scope, e));
    TRY(force_entries(e));
    const bool is_shared = references_to(store) > 2 || store != container->store;
    for (Array array = 0; array < ARRAYS; array++) {
        const Buffer *buffer = *array_of(e, array);
        if (buffer && (is_shared || references_to(buffer) > 1)) TRY(copy_array(scope, e, array));
    }
    return container_clear(scope, container);
}

static GrB_Info take_matrix(Scope *scope, clgb_Csr *csr, Container *A) {
    REQUIRE(csr, "the output");
    *csr = (clgb_Csr){0};
    Store *store;
    TRY(container_use(scope, A, "the matrix"));
    TRY(container_read(scope, A, &store));
    Entries e = store->entries;
    TRY(convert_layout(scope, &e, LAYOUT_CSR));
    TRY(detach(scope, A, store, &e));
    *csr = (clgb_Csr){e.type,
                      index_type(e.wide),
                      e.nrows,
                      e.ncols,
                      e.count,
                      buffer_hand_over(e.offsets),
                      buffer_hand_over(e.cols),
                      buffer_hand_over(e.values)};
    return GrB_SUCCESS;
}

static GrB_Info take_vector(Scope *scope, cl_mem *values, cl_mem *present, Container *v) {
    REQUIRE(values, "the output");
    *values = NULL;
    if (present) *present = NULL;
    Store *store;
    TRY(container_use(scope, v, "the vector"));
    TRY(container_read(scope, v, &store));
    Entries e = store->entries;
    TRY(count_entries(scope, &e));
    if (!present && e.count < e.ncols)
        return FAIL(GrB_INVALID_VALUE,
                    "only %" PRIu64 " of the %" PRIu64 " positions have an entry; ask for `present` too", e.count,
                    e.ncols);
    TRY(convert_layout(scope, &e, LAYOUT_BITMAP));
    TRY(detach(scope, v, store, &e));
    *values = buffer_hand_over(e.values);
    if (present) *present = buffer_hand_over(e.present);
    return GrB_SUCCESS;
}

GrB_Info clgb_Matrix_take(clgb_Csr *csr, GrB_Matrix A) { RETURN_SCOPED(A, take_matrix(&scope, csr, WRITTEN(A))); }

GrB_Info clgb_Vector_take(cl_mem *values, cl_mem *present, GrB_Vector v) {
    RETURN_SCOPED(v, take_vector(&scope, values, present, WRITTEN(v)));
}
