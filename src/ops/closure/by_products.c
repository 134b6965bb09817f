/* Bellman-Ford, from only the vertices whose value has just improved. */
#include "ops/closure/closure.h"

static GrB_BinaryOp differing(GrB_Type type) {
#define IF_TYPE(unused, T, ctype)                                                                                      \
    if (type == GrB_##T) return GrB_NE_##T;
    CLGB_BUILTIN_TYPES(IF_TYPE, )
    return NULL;
}

static GrB_Info scratch_vector(Scope *scope, GrB_Vector like, GrB_Type type, GrB_Vector *vector) {
    const Entries none = no_entries(&((const Container *)like)->shape, type);
    return container_scratch(scope, &none, (Container **)vector);
}

GrB_Info close_by_products(Scope *scope, GrB_Semiring semiring, GrB_Matrix A, bool transposed, GrB_Vector w) {
    const GrB_Type type = ((const Container *)w)->shape.type;
    const GrB_BinaryOp add = (GrB_BinaryOp)semiring->add->op;
    GrB_Vector frontier;
    GrB_Vector best;
    GrB_Vector stale;
    GrB_Vector is_nan;
    TRY(scratch_vector(scope, w, type, &frontier));
    TRY(scratch_vector(scope, w, type, &best));
    TRY(scratch_vector(scope, w, GrB_BOOL, &stale));
    TRY(scratch_vector(scope, w, GrB_BOOL, &is_nan));
    for (GrB_Index round = 0, improved = 1; improved > 0; round++) {
        GrB_Index reached;
        TRY(GrB_Vector_nvals(&reached, w));
        if (round > reached) return NEVER_SETTLES();
        TRY(GrB_vxm(frontier, NULL, NULL, semiring, round ? frontier : w, A, transposed ? GrB_DESC_T1 : NULL));
        /* An entry is stale where w has one already, and the better of the two is that, or is still NaN. */
        TRY(GrB_Vector_eWiseMult_BinaryOp(best, NULL, NULL, add, frontier, w, NULL));
        TRY(GrB_Vector_eWiseMult_BinaryOp(stale, NULL, NULL, differing(type), best, w, NULL));
        TRY(GrB_Vector_eWiseMult_BinaryOp(is_nan, NULL, NULL, differing(type), best, best, NULL));
        TRY(GrB_Vector_eWiseMult_BinaryOp(stale, NULL, NULL, GrB_LE_BOOL, stale, is_nan, NULL));
        TRY(GrB_Vector_assign(frontier, stale, NULL, frontier, GrB_ALL, 0, GrB_DESC_RC));
        TRY(GrB_Vector_assign(w, NULL, add, frontier, GrB_ALL, 0, NULL));
        TRY(GrB_Vector_nvals(&improved, frontier));
    }
    return GrB_SUCCESS;
}
