#include "arguments.h"

GrB_Descriptor descriptor;

Write write_to(World *w, GrB_Index nrows, GrB_Index ncols, const GrB_Index *mask_size) {
    static Object no_mask;
    Write t = {operand(w, nrows, ncols), &no_mask, .desc = descriptor};
    if (one_in(&w->random, 2)) t.mask = mask_size ? operand(w, *mask_size, AS_VECTOR) : operand(w, nrows, ncols);
    if (one_in(&w->random, 3)) t.accum = w->palette.accum.binary;
    const bool has_mask = t.mask->domain != NULL;
    /* SuiteSparse skips its checks when a mask admits nothing. */
    const bool complement = !w->is_faulty && one_in(&w->random, has_mask ? 2 : 30);
    const bool structural = one_in(&w->random, 2);
    const bool replace = one_in(&w->random, 2);
    t.admits_unlisted = has_mask == complement;
    const GrB_Desc_Value unset = 0; /* GrB_DEFAULT, which SuiteSparse 7 lacks */
    GrB_Descriptor_set(descriptor, GrB_OUTP, replace ? GrB_REPLACE : unset);
    GrB_Descriptor_set(descriptor, GrB_MASK, unset);
    if (complement) GrB_Descriptor_set(descriptor, GrB_MASK, GrB_COMP);
    if (structural) GrB_Descriptor_set(descriptor, GrB_MASK, GrB_STRUCTURE);
    for (size_t i = 0; i < 2; i++) {
        t.transposes[i] = one_in(&w->random, 3);
        GrB_Descriptor_set(descriptor, i ? GrB_INP1 : GrB_INP0, t.transposes[i] ? GrB_TRAN : unset);
    }
    printf(" %" PRIu64 "x%" PRId64 " <%s%s%s%s%s%s> %s", nrows, (int64_t)ncols, complement ? "!" : "",
           has_mask ? "M" : "", structural ? "s" : "", replace ? "r" : "", t.transposes[0] ? "T0" : "",
           t.transposes[1] ? "T1" : "", t.accum ? w->palette.accum.name : "-");
    return t;
}

Object *input(World *w, const Write *t, size_t which, GrB_Index nrows, GrB_Index ncols) {
    return ncols != AS_VECTOR && t->transposes[which] ? operand(w, ncols, nrows) : operand(w, nrows, ncols);
}

const Algebra *chosen(const Algebra *algebra) {
    printf(" %s", algebra->name);
    return algebra;
}

GrB_Index cols_or_vector(World *w) { return one_in(&w->random, 2) ? AS_VECTOR : random_size(w); }

GrB_Info any_index_error(GrB_Info info) { return info == GrB_INVALID_INDEX ? GrB_INDEX_OUT_OF_BOUNDS : info; }

void finish(World *w, GrB_Info info, Object *output, Exactness exactness) {
    printf(" -> %d", info);
    report(w, output, exactness, info != GrB_SUCCESS);
}

GrB_Scalar scalar_new(World *w, bool may_be_empty) {
    GrB_Scalar scalar;
    GrB_Scalar_new(&scalar, w->palette.usual.type);
    const double value = random_value(w);
    if (may_be_empty ? !one_in(&w->random, 4) : !spoil(w)) GrB_Scalar_setElement_FP64(scalar, value);
    return scalar;
}

void print_scalar(GrB_Scalar scalar, Exactness exactness) {
    double value = 0;
    printf(" scalar %d", GrB_Scalar_extractElement_FP64(&value, scalar));
    if (exactness != ARBITRARY) printf("%c%.17g", exactness == EXACT ? '=' : '~', isnan(value) ? NAN : value + 0);
}

void choose_indices(World *w, GrB_Index size, bool may_be_huge, Indices *list) {
    const uint64_t kind = random_below(&w->random, 4);
    list->items = list->storage;
    list->length = size == 0 ? 0 : w->sizes[random_below(&w->random, 2)];
    if (kind == 0 && (size != HUGE_SIZE || may_be_huge)) {
        list->items = GrB_ALL;
        list->count = list->length = size;
    } else if (kind == 1 && list->length > 0 && list->length <= size) {
        const GrB_Index stride = 1 + random_below(&w->random, size / list->length < 3 ? size / list->length : 3);
        const GrB_Index span = (list->length - 1) * stride;
        const GrB_Index low = size == HUGE_SIZE ? 0 : random_below(&w->random, size - span);
        const bool backwards = one_in(&w->random, 3);
        memcpy(list->storage, (GrB_Index[]){backwards ? low + span : low, backwards ? low : low + span, stride},
               3 * sizeof(GrB_Index));
        list->count = backwards ? GxB_BACKWARDS : stride == 1 ? GxB_RANGE : GxB_STRIDE;
    } else {
        list->count = list->length;
        for (GrB_Index k = 0; k < list->length; k++) list->storage[k] = random_index(w, size);
        if (list->length > 0 && spoil(w)) list->storage[0] = size;
    }
    printf(" list%" PRIu64 "/%" PRIu64, kind, list->length);
}

GrB_Index choose_line(World *w, GrB_Index size) { return spoil(w) ? size : random_index(w, size); }

bool is_empty(const Object *o) {
    GrB_Index count = 1;
    if (o->domain) o->vector ? GrB_Vector_nvals(&count, o->vector) : GrB_Matrix_nvals(&count, o->matrix);
    return count == 0;
}
